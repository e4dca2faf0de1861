"""The views that `evalsuite sql` queries. They are filled for one query, so no user's text is copied to disk."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import repeat
from typing import Any, NamedTuple

from pydantic_core import to_json

from evalsuite.catalog.catalog import Catalog
from evalsuite.formats.tables.sql import read_only, with_strict_names
from evalsuite.model.case import Case
from evalsuite.model.clock import in_utc
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.ids import names_a_page, reads_like_text
from evalsuite.model.progress import tracked
from evalsuite.model.run import Listed
from evalsuite.query.results import Rows

MOST_ROWS = 1_000_000

_FROM_THE_FILES = ("input", "expected", "native", "metadata", "corpus_commit", "generator", "generation")
# The rows of a query may be posted if it reads only these columns, and those of ids where none reads like text.
_SAFE = {
    "cases": "class origin date adjudicated targeted scored retired fingerprint corpus_commit generation",
    "sources": "start_line end_line",
    "classes": "class description critical sampleable pinned fidelity absence",
    "decisions": "id action at author cause class",
    "decision_cases": "decision_id",
    "runs": "name series at model judge corpus_commit",
    "results": "run series passed passes failures errors fingerprint",
    "metrics": "run series metric value",
}
_LABELS = ("id", "parent", "case_id", "generator", "path")


@dataclass(frozen=True)
class _Suite:
    catalog: Catalog
    runs: Callable[[], Sequence[Listed]]
    columns: set[str]  # those that the query reads


class SqlView(NamedTuple):
    columns: str
    rows: Callable[[_Suite], Iterable[Sequence[Any]]]


def _stored(case: Case) -> list[Any]:
    values = (getattr(case, field) for field in _FROM_THE_FILES)
    return [one if one is None or type(one) in (str, float) else to_json(one).decode() for one in values]


def _cases(suite: _Suite) -> Iterable[Sequence[Any]]:
    catalog = suite.catalog
    for e in catalog.entries:
        rest = (
            _stored(catalog.read([e])[0])
            if suite.columns.intersection(_FROM_THE_FILES)
            else [None] * len(_FROM_THE_FILES)
        )
        adjudicated, scored = e.adjudicated if e.origin == "sampled" else None, e.is_real and not e.targeted
        state = adjudicated, e.targeted, scored, catalog.is_retired(e)
        yield e.id, e.class_, e.origin, e.date, *state, e.parent, e.cluster, e.fingerprint, *rest


def _sources(suite: _Suite) -> Iterable[Sequence[Any]]:
    cases = suite.catalog.read(entry for entry in suite.catalog.entries if entry.has_sources)
    return ((case.id, s.path, s.start_line, s.end_line, s.quote) for case in cases for s in case.sources)


def _classes(suite: _Suite) -> Iterable[Sequence[Any]]:
    classes = suite.catalog.classes
    for name in sorted({*classes.declared, *(entry.class_ for entry in suite.catalog.entries)}):
        info = classes.info(name)
        yield name, info.description, info.critical, info.sampleable, info.pinned, info.fidelity, info.absence


def _decisions(suite: _Suite) -> Iterable[Sequence[Any]]:
    for d in suite.catalog.history.decisions:
        name = getattr(d, "class_", None)
        yield d.id, d.action, _time(d.at), d.by, d.reason, d.cause, name and suite.catalog.classes.name(name)


def _runs(suite: _Suite) -> Iterable[Sequence[Any]]:
    return ((h.name, h.series, _time(h.at), h.model, h.judge, h.corpus_commit) for h, _ in suite.runs())


def _results(suite: _Suite) -> Iterable[Sequence[Any]]:
    for header, load in tracked(suite.runs(), "Reading runs"):
        run = load()
        counts = (column.tolist() for column in (run.passes, run.failures, run.errors))
        fingerprints, is_verdict = run.labels.get("fingerprint") or repeat(None), run.metric.kind == "pass_fail"
        for case_id, passes, failures, errors, fingerprint in zip(run.ids, *counts, fingerprints, strict=False):
            mean = passes / (passes + failures) if passes + failures else None
            verdicts = (mean, passes, failures) if is_verdict else (None, None, None)
            yield header.name, header.series, case_id, *verdicts, errors, fingerprint


def _metrics(suite: _Suite) -> Iterable[Sequence[Any]]:
    for header, load in tracked(suite.runs(), "Reading runs"):
        if measured := (run := load()).measured:
            ids = [run.ids[case] for case in measured.cases.tolist()]
            for name, values in measured.metrics.items():  # SQLite takes NaN for null
                yield from zip(
                    repeat(header.name), repeat(header.series), ids, repeat(name), values.tolist(), strict=False
                )


def _time(moment: datetime) -> str:
    return f"{in_utc(moment):%Y-%m-%d %H:%M:%S}"


VIEWS = {
    "cases": SqlView(
        "id text primary key, class text, origin text, date text, adjudicated int, targeted int, scored int, "
        "retired int, parent text, cluster text, fingerprint text, input text, expected text, native text, "
        "metadata text, corpus_commit text, generator text, generation int",
        _cases,
    ),
    "tags": SqlView(
        "case_id text, tag text",
        lambda suite: ((e.id, tag) for e in suite.catalog.entries if e.tags for tag in e.tags.split("\n")),
    ),
    "sources": SqlView("case_id text, path text, start_line int, end_line int, quote text", _sources),
    "classes": SqlView(
        "class text, description text, critical int, sampleable int, pinned int, fidelity text, absence text", _classes
    ),
    "decisions": SqlView("id text, action text, at text, author text, reason text, cause text, class text", _decisions),
    "decision_cases": SqlView(
        "decision_id text, case_id text",
        lambda suite: ((d.id, one) for d in suite.catalog.history.decisions for one in getattr(d, "cases", ())),
    ),
    "runs": SqlView("name text, series text, at text, model text, judge text, corpus_commit text", _runs),
    "results": SqlView(
        "run text, series text, case_id text, passed real, passes int, failures int, errors int, fingerprint text",
        _results,
    ),
    "metrics": SqlView("run text, series text, case_id text, metric text, value real", _metrics),
}


def _column_names(view: SqlView) -> list[str]:
    return [column.split()[0] for column in view.columns.split(", ")]


def list_views() -> Rows:
    """The views and their columns."""
    return Rows.of(["view", "columns"], [(name, ", ".join(_column_names(view))) for name, view in VIEWS.items()])


def query(sql: str, catalog: Catalog, runs: Callable[[], Sequence[Listed]]) -> Rows:
    """Run one read-only statement over the views."""
    sql = with_strict_names(sql)
    with closing(sqlite3.connect(":memory:")) as db:
        for name, view in VIEWS.items():
            db.execute(f"create table {name} ({view.columns})")
        try:
            with read_only(db) as reported:
                db.execute(f"explain {sql}").fetchall()
            read = _with_joined(reported, sql)
            for name in read:
                marks = ", ".join("?" * len(_column_names(VIEWS[name])))
                db.executemany(
                    f"insert into {name} values ({marks})", VIEWS[name].rows(_Suite(catalog, runs, read[name]))
                )
            with read_only(db):
                cursor = db.execute(sql)
                rows = cursor.fetchmany(MOST_ROWS + 1)
        except ValueError as error:
            raise EvalsuiteError(f"The query failed: {error}.{_advice(str(error))}") from None
        if len(rows) > MOST_ROWS:
            raise EvalsuiteError(f"The query gives more than the limit of {MOST_ROWS:,} rows.")
        result = Rows.of([column[0] for column in cursor.description or ()], rows)
        result.private = not all(_is_safe(db, name, column) for name in read for column in read[name])
    return result


def _is_safe(db: sqlite3.Connection, view: str, column: str) -> bool:
    if column not in _column_names(VIEWS[view]) or column in _SAFE.get(view, "").split():  # count(*) reads none
        return True
    if column not in _LABELS:
        return False
    labels = db.execute(f"select distinct {column} from {view} where {column} is not null")
    return not any(reads_like_text(label) and not names_a_page(label) for (label,) in labels)


def _with_joined(read: dict[str, set[str]], sql: str) -> dict[str, set[str]]:
    """SQLite does not report what only USING or NATURAL reads, so whatever the query names counts as read."""
    words = set(re.findall(r"\w+", sql.lower()))
    return {
        name: read.get(name, set()) | {one for one in _column_names(view) if one in words or "natural" in words}
        for name, view in VIEWS.items()
        if name in words
    }


def _advice(cause: str) -> str:
    kind, _, name = cause.partition(": ")
    if kind not in ("no such table", "no such column"):
        return ""
    known = VIEWS if kind == "no such table" else {one for view in VIEWS.values() for one in _column_names(view)}
    text = " Text goes in 'single quotes'." if kind == "no such column" else ""
    return suggestion(name.rpartition(".")[2], set(known) - {name}) or f"{text} `evalsuite sql` lists the views."
