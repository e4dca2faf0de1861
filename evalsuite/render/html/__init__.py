"""The report: one HTML file that needs no network. Imported only when one is written."""

from base64 import b64encode
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from evalsuite.model.results.report import Contents
from evalsuite.render import audit, check, document, gap, log, quality, release, stale
from evalsuite.render.html import charts, overview, words


def as_html(contents: Contents) -> str:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=words.printable,
    )
    environment.filters |= words.FILTERS
    environment.globals |= {"charts": charts, "words": words, "percent": document.percent}
    describers = (audit, check, gap, log, quality, release, stale)
    environment.globals["render"] = {module.__name__.rpartition(".")[2]: module for module in describers}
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
    return files(__name__).joinpath("templates", name).read_text("utf-8")


def _policy(style: str, script: str) -> str:
    """Only this very style and script apply, and nothing is fetched, whatever a case holds."""
    style_hash, script_hash = (b64encode(sha256(text.encode()).digest()).decode() for text in (style, script))
    return (
        f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
