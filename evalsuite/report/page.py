"""The report: one HTML file that needs no network. Imported only when one is written."""

from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined

from evalsuite import web
from evalsuite.lifecycle.audit import description as audit
from evalsuite.lifecycle.expectations.check import description as check
from evalsuite.lifecycle.expectations.stale import description as stale
from evalsuite.quality import description as quality
from evalsuite.release.answers.description import input_lines, marked
from evalsuite.release.compare import description as release
from evalsuite.release.compare import metric_tables
from evalsuite.release.compare.flips import has_answers, has_same_answer
from evalsuite.release.gap import description as gap
from evalsuite.release.runs import figures
from evalsuite.render import decisions as log
from evalsuite.render import document
from evalsuite.report import charts, decision_log, overview, words
from evalsuite.report.results import Contents
from evalsuite.text.chat import shown_input


def as_html(contents: Contents) -> str:
    """The whole report as one page."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=words.printable,
    )
    environment.filters |= words.FILTERS
    environment.tests |= {"answered": has_answers, "same_answer": has_same_answer}
    environment.globals |= {
        "charts": charts,
        "decision_log": decision_log,
        "words": words,
        "figures": figures,
        "marked": marked,
        "question_of": shown_input,
        "input_lines": input_lines,
        "percent": document.percent,
    }
    environment.globals["render"] = {
        "audit": audit,
        "check": check,
        "gap": gap,
        "log": log,
        "metrics": metric_tables,
        "quality": quality,
        "release": release,
        "stale": stale,
    }
    return environment.get_template("page.html").render(
        vars(contents),
        statuses={status.part: status for status in overview.statuses(contents)},
        version=version("evalsuite"),
        **web.embedded(__package__, ("page.css", "charts.css", "media.css"), ("page.js",)),
    )
