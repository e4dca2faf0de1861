"""The report: one HTML file that needs no network. Imported only when one is written."""

from base64 import b64encode
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from evalsuite.lifecycle.audit import description as audit
from evalsuite.lifecycle.expectations.check import description as check
from evalsuite.lifecycle.expectations.stale import description as stale
from evalsuite.quality import description as quality
from evalsuite.release.compare import description as release
from evalsuite.release.gap import description as gap
from evalsuite.render import decisions as log
from evalsuite.render import document
from evalsuite.report import charts, overview, words
from evalsuite.report.results import Contents


def as_html(contents: Contents) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=words.printable,
    )
    environment.filters |= words.FILTERS
    environment.globals |= {"charts": charts, "words": words, "percent": document.percent}
    environment.globals["render"] = {
        "audit": audit,
        "check": check,
        "gap": gap,
        "log": log,
        "quality": quality,
        "release": release,
        "stale": stale,
    }
    style, script = _read("page.css") + _read("charts.css") + _read("media.css"), _read("page.js")
    return environment.get_template("page.html").render(
        vars(contents),
        statuses={status.part: status for status in overview.statuses(contents)},
        version=version("evalsuite"),
        style=Markup(style),
        script=Markup(script),
        policy=_policy(style, script),
    )


def _read(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text("utf-8")


def _policy(style: str, script: str) -> str:
    """Only this very style and script apply, and nothing is fetched, whatever a case holds."""
    style_hash, script_hash = (b64encode(sha256(text.encode()).digest()).decode() for text in (style, script))
    return (
        f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
