"""Import: all or nothing, safe to repeat, and never undoing a repair."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ValidationError

from evalsuite.corpus.snapshot import Corpus
from evalsuite.formats.cases_in import Sheet
from evalsuite.formats.table import column_key
from evalsuite.lifecycle.anchoring import at_own_commit, full_commit
from evalsuite.lifecycle.reimport import reimport
from evalsuite.lifecycle.revisions import revise
from evalsuite.model.case import UNSORTED, Case, hashed_id, input_digest
from evalsuite.model.catalog import Catalog
from evalsuite.model.changes import Changes
from evalsuite.model.errors import BadInput, EvalsuiteError, field_problems
from evalsuite.model.progress import tracked
from evalsuite.model.record import Signature
from evalsuite.model.results.store import Imported, KeptFields, MissingSource
from evalsuite.model.variants import STAMP, stamp_in
from evalsuite.model.wording import counted, listed

_OPTIONS = {"origin": "--origin", "class": "--class", "corpus_commit": "--commit", "adjudicated": "--[no-]adjudicated"}
_ANSWERS = {"expected", "expected_json", "native", "native_json"}


@dataclass(frozen=True)
class ImportOptions:
    overrides: dict[str, Any]  # field to the value that every row gets
    update: bool = False


class _BadRow(Exception):
    """The cause, without the place."""


def import_cases(
    catalog: Catalog,
    sheets: Sequence[Sheet],
    options: ImportOptions,
    corpus: Callable[[], Corpus | None],
    signature: Signature,
) -> tuple[Imported, Changes]:
    job = _Import(catalog, options, corpus)
    for sheet in sheets:
        job.take(sheet)
    if job.problems:
        raise BadInput(job.problems, "Nothing was imported.")
    revised, changes = revise(catalog, job.updates, "update", signature)
    changes.batches = job.storable_batches()
    result = Imported(
        added=sum(map(len, job.batches.values())),
        updated=len(job.updates),
        unchanged=job.counts["unchanged"],
        kept=job.kept,
        removed=job.removed,
        anchored=job.counts["anchored"],
        unanchored=job.unanchored,
        left_out_columns=list(dict.fromkeys(job.left_out)),
        notes=[*job.notes(sheets), *revised.notes],
    )
    return result, changes


class _Import:
    def __init__(self, catalog: Catalog, options: ImportOptions, corpus: Callable[[], Corpus | None]) -> None:
        self.catalog, self.options, self.corpus = catalog, options, corpus
        self.today = catalog.clock.today
        self.commit = cache(lambda revision: full_commit(revision, corpus))
        self.overrides = self._tidied(dict(options.overrides))
        if (commit := self.overrides.get("corpus_commit")) and (docs := corpus()):
            docs.resolve(commit)
        self.seen: dict[str, tuple[Sheet, int, dict[str, Any]]] = {}
        self.batches: dict[str, list[Case]] = {}
        self.updates: list[tuple[Case, Case]] = []
        self.kept: list[KeptFields] = []
        self.removed: list[str] = []
        self.unanchored: list[MissingSource] = []
        self.left_out: list[str] = []
        self.problems: list[str] = []
        self.counts: Counter[str] = Counter()
        self.named_metadata: dict[str, dict[str, Any]] = {}  # of new variants

    def storable_batches(self) -> dict[str, list[Case]]:
        """Only now is it known whose words a variant holds, since its parent may be in a later row."""
        batches, catalog = {batch: cases for batch, cases in self.batches.items() if cases}, self.catalog
        if catalog.settings.store_text:
            return batches
        if self.counts["variants"]:
            catalog = catalog.including(case for cases in batches.values() for case in cases)

        def storable(case: Case) -> Case:
            if case.origin == "generated" and case.metadata and catalog.is_private(case):
                stamp = {STAMP: stamp_in(case.metadata)} if stamp_in(case.metadata) else {}
                case = case.model_copy(update={"metadata": stamp | self.named_metadata[case.id] or None})
            return catalog.storable(case)

        return {batch: list(map(storable, cases)) for batch, cases in batches.items()}

    def take(self, sheet: Sheet) -> None:
        self.problems += sheet.table.problems
        self.left_out += sheet.left_out
        self.batches.setdefault(sheet.batch, [])
        causes: dict[str, list[int]] = {}
        for row in tracked(range(len(sheet.rows)), "Importing"):
            try:
                if row not in sheet.unreadable:
                    self._take_row(sheet, row)
            except _BadRow as error:
                causes.setdefault(str(error), []).append(row)
            except ValidationError as error:
                for problem in field_problems(error):
                    causes.setdefault(problem, []).append(row)
        for cause, rows in causes.items():
            others = f" (and {listed((sheet.table.numbers[row] for row in rows[1:]), 4)})" if rows[1:] else ""
            self.problems.append(f"{sheet.table.place(rows[0])}{others}: {cause}")

    def _tidied(self, fields: dict[str, Any]) -> dict[str, Any]:
        if fields.get("class"):
            fields["class"] = self.catalog.classes.name(fields["class"])
        if fields.get("corpus_commit"):
            fields["corpus_commit"] = self.commit(fields["corpus_commit"])
        return fields

    def _fields(self, sheet: Sheet, row: int) -> dict[str, Any]:
        fields = sheet.rows[row]
        for field, value in self.overrides.items():
            if field == "adjudicated" and fields.get("origin") == "generated":
                continue
            stated = fields.get(field)
            if stated not in (None, value) and not (field == "class" and self.catalog.classes.find(stated) == value):
                self.counts[field] += 1
            fields[field] = value
        try:
            self._tidied(fields)
        except EvalsuiteError as error:
            raise _BadRow(error) from None
        for field in ("id", "origin", "class", "date", "adjudicated"):  # a blank cannot clear these
            if fields.get(field, "") is None:
                del fields[field]
        if "id" not in fields:
            input_hash = input_digest(fields.get("input")) or (fields.get("hashes") or {}).get("input")
            if not input_hash:
                raise _BadRow("it has no id, and no input to make one from.")
            fields["id"] = hashed_id(input_hash)
        return fields

    def _take_row(self, sheet: Sheet, row: int) -> None:
        had_id = sheet.rows[row].get("id") is not None
        fields = self._fields(sheet, row)
        case_id = fields["id"]
        first_sheet, first_row, first_fields = self.seen.setdefault(case_id, (sheet, row, fields))
        if first_fields is not fields:
            if first_fields == fields:
                self.counts["repeated"] += 1
                return
            first = first_sheet.table.place(first_row)
            if had_id:
                raise _BadRow(f'the id "{case_id}" is also in {first}, with other content.')
            raise _BadRow(f"it has the same input as {first}, so both would get one id. Give the rows ids.")
        removed = self.catalog.history.removed
        if case_id in removed or (fields.get("origin") == "generated" and fields.get("parent") in removed):
            self.removed.append(case_id)
            return
        entry = self.catalog.by_id.get(case_id)
        old = self.catalog.read([entry])[0] if entry else None
        fields = self._with_metadata(fields, sheet, row, old)
        if old:
            self._update(old, fields, sheet, row)
        else:
            self.batches[sheet.batch].append(self._new(fields, sheet, row))

    def _with_metadata(self, fields: dict[str, Any], sheet: Sheet, row: int, old: Case | None) -> dict[str, Any]:
        if "metadata" in fields and not self.catalog.settings.store_text:
            column = sheet.columns["metadata"]
            private = old and old.parent and self.catalog.is_private(old)
            if private or fields.get("origin", old and old.origin) == "sampled":  # it may hold a user's words
                fields = {field: value for field, value in fields.items() if field != "metadata"}
                self.left_out.append(column)
        if sheet.kept and sheet.kept[row]:
            return fields | {"metadata": (fields.get("metadata") or (old and old.metadata) or {}) | sheet.kept[row]}
        return fields

    def _new(self, fields: dict[str, Any], sheet: Sheet, row: int) -> Case:
        if "origin" not in fields:
            raise _BadRow("it has no origin. Add an origin column, or pass --origin generated or --origin sampled.")
        if fields["origin"] == "sampled" and "adjudicated" not in fields:
            raise _BadRow(
                "nothing says whether a person settled this real case's answer. "
                "Add an adjudicated column, or pass --adjudicated or --no-adjudicated."
            )
        given = {field: value for field, value in fields.items() if value is not None}
        if "date" not in given:
            self.counts["undated"] += 1
            given["date"] = self.today
        if "class" not in given:
            self.counts["unsorted"] += 1
            given["class"] = self.catalog.classes.name(UNSORTED)
        case = Case.model_validate(given)
        if case.adjudicated and sheet.left_out and _ANSWERS.isdisjoint(sheet.columns):
            self.counts["no answer"] += 1
        if self.catalog.entries and hashed_id(case.hash_of("input")) in self.catalog.by_id:
            self.counts["twins"] += 1
        if case.parent:
            self.counts["variants"] += 1
            self.named_metadata[case.id] = sheet.kept[row] if sheet.kept else {}
        if case.date > self.today:
            self.counts["future"] += 1
        return self._anchored(case, sheet, row) if case.sources else case

    def _anchored(self, case: Case, sheet: Sheet, row: int) -> Case:
        corpus = self.corpus()
        if corpus is None:
            self.counts["no corpus"] += 1
            return case
        case, causes = at_own_commit(case, corpus)
        self.unanchored += [MissingSource(id=case.id, place=sheet.table.place(row), cause=cause) for cause in causes]
        self.counts["no commit"] += not case.corpus_commit
        self.counts["anchored"] += not causes
        return case

    def _update(self, old: Case, fields: dict[str, Any], sheet: Sheet, row: int) -> None:
        self.counts["exposed"] += self.catalog.storable(old) != old
        outcome = reimport(self.catalog, old, fields, self.corpus)
        if outcome.conflicts and not self.options.update:
            other = listed(outcome.conflicts)
            raise _BadRow(f'"{old.id}" is already in the suite with another {other}. Pass --update to change it.')
        if outcome.kept:
            self.kept.append(KeptFields(id=old.id, fields=outcome.kept))
        if not outcome.taken:
            self.counts["unchanged"] += 1
        elif outcome.case.sources and {"sources", "corpus_commit"} & set(outcome.taken):
            new = self._anchored(outcome.case, sheet, row)
            self.updates.append((old, new))
            self.counts["re-anchored"] += bool(old.sources) and "expected" not in outcome.taken
        else:
            self.updates.append((old, outcome.case))

    def notes(self, sheets: Sequence[Sheet]) -> list[str]:
        notes = [note for sheet in sheets for note in sheet.table.notes]
        renamed = {c: f for sheet in sheets for f, c in sheet.columns.items() if column_key(c) != column_key(f)}
        if renamed:
            notes.append(f"Read {', '.join(f'{column} as {field}' for column, field in renamed.items())}.")
        if self.left_out:
            names = listed(dict.fromkeys(self.left_out), 20)
            notes.append(f"Left out these columns: {names}. --keep COLUMN stores one as metadata.")
        sentences = {field: f"{option} overrode the file in {{rows}}." for field, option in _OPTIONS.items()} | {
            "repeated": "Read {rows} that repeat an earlier row only once.",
            "undated": f"Dated {{cases}} {self.today}, the day of this import, for lack of a date.",
            "unsorted": f'Put {{cases}} with no class in "{UNSORTED}". --map class=COLUMN names their column.',
            "no answer": "No column gives answers for {cases}. If one was left out, pass --map expected=COLUMN.",
            "twins": "The inputs of {cases} were already in the suite, from an import without ids, so they now count "
            "twice. To undo an import, delete its file in manifests/cases/.",
            "future": f"Found {{cases}} dated after {self.today}. Audits leave a real case out until its date.",
            "variants": "Took {cases} with a parent for variants, which count in no audit or score.",
            "re-anchored": "The sources or commit of {cases} changed, and the answer did not. "
            "`stale` now counts from there, so check that those answers still hold.",
            "exposed": "The text of {cases} was stored before store_text was turned off, and still is.",
            "no corpus": "The sources of {cases} were not looked up, since the suite has no corpus.",
            "no commit": "With no --commit, only the quotes of {cases} will be checked, not the text around them.",
        }
        for name, sentence in sentences.items():
            if number := self.counts[name]:
                notes.append(sentence.format(rows=counted(number, "row"), cases=counted(number, "case")))
        return notes
