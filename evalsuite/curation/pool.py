"""Real questions that await a label: the suite's unadjudicated cases, or the rows of traffic files."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from evalsuite.catalog.catalog import Catalog
from evalsuite.formats.cases.case_rows import Layout, Sheet, read_sheets
from evalsuite.formats.tables.memory import Input
from evalsuite.formats.tables.table import column_key
from evalsuite.model.case import UNSORTED, Case, Entry, Source, hashed_id, input_digest
from evalsuite.model.decisions import Labelling
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.wording import counted
from evalsuite.text.stand_ins import known_id

_UNREAD = ("corpus_commit", "metadata", "adjudicated", "generation", "expected_from", "unlinked")
_SOURCE_FIELDS = ("sources", "path", "quote")
_CARRIED = ("input", "expected", "date", "cluster", "tags", "targeted")
_TRACE_COLUMNS = ("traceurl", "tracelink", "trace")
_NO_TEXT = "whose text is not stored"


@dataclass
class Pool:
    """The cases to draw from, and what was left out."""

    in_suite: bool
    cases: list[Case] = field(default_factory=list)  # a question without an id is here as often as it was asked
    left_out: Counter[str] = field(default_factory=Counter)  # by why
    notes: list[str] = field(default_factory=list)
    traces: dict[str, str] = field(default_factory=dict)  # links, by case
    unread: list[str] = field(default_factory=list)  # columns

    def required(self, what: str, advice: str = "") -> "Pool":
        """The pool, or an error that says `what` if it is empty."""
        if self.cases:
            return self
        why = ", ".join(f"{number:,} {reason}" for reason, number in self.left_out.items())
        raise EvalsuiteError(f"{what}{f' (left out: {why})' if why else ''}.{advice}")


def _skipped(catalog: Catalog) -> set[str]:
    return {case_id for labelling in catalog.history.of(Labelling) for case_id in labelling.skipped}


def was_aimed_at(catalog: Catalog, entry: Entry) -> bool:
    """Whether only a draw made it targeted. It stays in the pool of fair draws, which would else lack its class."""
    if not (entry.targeted and entry.id in catalog.history.labelled):
        return False
    changes = catalog.history.changes.get(entry.id, ())
    by = [decision.action for decision, change in changes if "targeted" in change.after]
    return by[-1] == "label" if by else not _was_in_the_suite(catalog, entry)


def _was_in_the_suite(catalog: Catalog, entry: Entry) -> bool:
    """Before it was labelled."""
    return any(decision.action == "label" for decision, _ in catalog.history.changes.get(entry.id, ()))


def unadjudicated(catalog: Catalog, fair: bool) -> Pool:
    """The suite's real cases that nobody has settled."""
    pool, skipped = Pool(in_suite=True), _skipped(catalog)
    aimed = (e for e in catalog.entries if fair and was_aimed_at(catalog, e) and _was_in_the_suite(catalog, e))
    waiting = (e for e in catalog.entries if e.origin == "sampled" and not (e.adjudicated or e.parent))
    for case in (*catalog.read(waiting), *(case.with_fields({"targeted": False}) for case in catalog.read(aimed))):
        if case.id in skipped:
            pool.left_out["skipped by labellers"] += 1
        elif case.input is None:
            pool.left_out[_NO_TEXT] += 1
        else:
            pool.cases.append(case)
    return pool.required("The suite has no unadjudicated case to draw", " Name a traffic file to draw from.")


def read_traffic(catalog: Catalog, paths: Sequence[Input], layout: Layout, fair: bool = False) -> Pool:
    """The rows of traffic files that the suite lacks, with the ids that an import would give them."""
    # What the bot said is an `expected` to the reader, and an answer to the user.
    fields = {"expected" if name == "answer" else name: column for name, column in layout.mapping.items()}
    try:
        sheets = _read(paths, replace(layout, mapping=dict.fromkeys(_UNREAD, "") | fields, traffic=True))
    except BadInput as error:
        about_columns = any("column" in problem for problem in error.problems)
        advice = "If a column means something else, leave it unread with --map FIELD=" if about_columns else ""
        raise BadInput(error.problems, advice) from None
    reader = _Traffic(catalog, fair)
    for sheet in sheets:
        reader.take(sheet)
    if reader.problems:
        raise BadInput(reader.problems)
    if reader.undated:
        reader.pool.notes.append(f"Dated {counted(reader.undated, 'row')} {catalog.clock.today}, for lack of a date.")
    return reader.pool


def _read(paths: Sequence[Input], layout: Layout) -> list[Sheet]:
    """In a traffic export, "source" may be a channel or anything else. Unless it was named, it refuses no draw."""
    with suppress(BadInput):
        sheets = read_sheets(paths, layout)
        if not any(sheet.table.problems for sheet in sheets):
            return sheets
    return read_sheets(paths, replace(layout, mapping={**dict.fromkeys(_SOURCE_FIELDS, ""), **layout.mapping}))


def _sources(stated: list[dict[str, Any]] | None) -> tuple[Source, ...]:
    with suppress(ValidationError):
        return tuple(map(Source.model_validate, stated or ()))
    return ()


class _Traffic:
    def __init__(self, catalog: Catalog, fair: bool) -> None:
        self.catalog, self.skipped, self.pool = catalog, _skipped(catalog), Pool(in_suite=False)
        self.by_input = {
            hashed: entry for entry in catalog.entries if entry.origin == "sampled" for hashed in entry.input_hashes
        }
        self.recorded = {*catalog.by_id, *catalog.history.removed, *self.skipped}
        self.seen: dict[str, str] = {}
        self.problems: list[str] = []
        self.fair, self.undated = fair, 0

    def take(self, sheet: Sheet) -> None:
        table = sheet.table
        self.problems += table.problems
        self.pool.notes += table.notes
        if not {"input", "input_json"} & sheet.columns.keys():
            raise BadInput([f"{table.name} has no inputs. Name their column with --map input=COLUMN."])
        traces = next((name for name in table.columns if column_key(name) in _TRACE_COLUMNS), None)
        read = (traces, "metadata") if table.original and traces else (traces,)
        self.pool.unread += [name for name in sheet.left_out if name not in (*read, *self.pool.unread)]
        for row, fields in enumerate(sheet.rows):
            kept, trace = sheet.kept[row] if sheet.kept else None, table.columns[traces][row] if traces else None
            if table.original and isinstance(trace, str):  # a platform's link is stored, as an import stores it
                kept = {"trace": trace} | (kept or {})
            try:
                if row not in sheet.unreadable and (why := self._take_row(fields, kept, trace)):
                    self.pool.left_out[why] += 1
            except ValueError as error:
                self.problems.append(f"{table.place(row)}: {error}. Pass --map id= to make ids from the inputs.")

    def _take_row(self, fields: dict[str, Any], kept: dict[str, Any] | None, trace: Any) -> str | None:
        """Why it is left out, if it is."""
        if not (asked := input_digest(fields.get("input"))):
            return "with no input"
        if fields.get("origin") == "generated" or fields.get("parent"):
            return "generated, or variants"
        catalog, hashed, given = self.catalog, hashed_id(asked), fields.get("id")
        case_id = known_id(given, self.recorded) if given else hashed
        entry = catalog.by_id.get(case_id) or catalog.by_id.get(hashed) or (None if given else self.by_input.get(asked))
        if {case_id, hashed} & catalog.history.removed.keys():
            return "removed from the suite"
        if given and case_id in self.seen:
            if self.seen[case_id] != asked:
                raise ValueError(f'the id "{case_id}" is also in an earlier row, with another input')
            return "repeated"
        self.seen[case_id] = asked
        if (
            entry
            and entry.input_hash
            and asked not in entry.input_hashes
            and entry.id not in catalog.whole_history.changes
        ):
            raise ValueError(f'the id "{case_id}" is in the suite with another input')
        if entry:
            # Where the suite keeps only hashes, its unadjudicated cases can be labelled from the file alone.
            is_same = asked in entry.input_hashes
            awaits = is_same and entry.origin == "sampled" and not entry.adjudicated
            again = is_same and self.fair and not fields.get("targeted") and was_aimed_at(catalog, entry)
            if not (again or (awaits and catalog.read([entry])[0].input is None)):
                return "already in the suite"
            case_id = entry.id
        if case_id in self.skipped:
            return "skipped by labellers"
        self.undated += not fields.get("date")
        carried = {"date": catalog.clock.today} | {
            name: fields[name] for name in _CARRIED if fields.get(name) is not None
        }
        carried |= {"metadata": kept or None, "sources": _sources(fields.get("sources"))}
        if isinstance(trace, str) and trace.startswith(("http://", "https://")):
            self.pool.traces[case_id] = trace
        class_ = catalog.classes.find(fields.get("class") or "") or UNSORTED
        self.pool.cases.append(Case(id=case_id, origin="sampled", class_=class_, adjudicated=False, **carried))
        return None
