"""Import: all or nothing, safe to repeat, and never undoing a repair."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from pydantic import ValidationError

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.formats.cases.case_rows import Sheet
from evalsuite.formats.tables.table import column_key
from evalsuite.lifecycle.cases.anchoring import at_own_commit, full_commit
from evalsuite.lifecycle.cases.file_versions import FileVersions
from evalsuite.lifecycle.cases.personal_data import PersonalDataGuard
from evalsuite.lifecycle.cases.reimport import reimport
from evalsuite.lifecycle.cases.removal import remove_cases
from evalsuite.lifecycle.cases.results import Imported, KeptFields, MissingSource
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.model.case import UNSORTED, Case, Entry, hashed_id, input_digest
from evalsuite.model.errors import BadInput, EvalsuiteError, field_problems
from evalsuite.model.progress import tracked
from evalsuite.model.record import Signature
from evalsuite.model.variants import STAMP, stamp_in
from evalsuite.model.wording import counted, listed
from evalsuite.text.stand_ins import known_id

_OPTIONS = {"origin": "--origin", "class": "--class", "corpus_commit": "--commit", "adjudicated": "--[no-]adjudicated"}
_NOTHING = "Nothing was imported."
_ANSWERS = {"expected", "expected_json", "native", "native_json"}


@dataclass(frozen=True)
class ImportOptions:
    overrides: dict[str, Any]  # field to the value that every row gets
    update: bool = False
    remove_missing: bool = False
    personal_data: str | None = None  # the choice to save


class _BadRow(Exception):
    """The cause, without the place."""


def import_cases(
    catalog: Catalog,
    sheets: Sequence[Sheet],
    options: ImportOptions,
    corpus: Callable[[], Corpus | None],
    signature: Signature,
) -> tuple[Imported, Changes]:
    """Add the rows of these tables to the suite, or update the cases that they name."""
    if options.remove_missing and not options.update:
        raise EvalsuiteError("--remove-missing needs --update.")
    job = _Import(catalog, options, corpus)
    for sheet in sheets:
        job.take(sheet)
    if job.problems:
        raise BadInput(job.problems, _NOTHING)
    job.link()
    guard = job.guard
    updates = guard.revised(job.updates, job.places, whole=guard.choice == "mask")
    revised, changes = revise(catalog, updates, "update", signature)
    changes.batches = job.storable_batches()
    notes = [*job.notes(sheets), *revised.notes, *guard.finish(changes, _NOTHING)]
    missing = [e.id for e in job.earlier.values() if e.id not in job.seen and not catalog.is_retired(e)]
    if missing and options.remove_missing:
        why = signature.reason or f"No longer in {listed(sheet.batch for sheet in sheets)}."
        removed, removal = remove_cases(catalog, missing, False, replace(signature, reason=why))
        changes.removed += removal.removed
        changes.decisions += removal.decisions
        notes += removed.notes
    result = Imported(
        added=sum(map(len, job.batches.values())),
        updated=len(job.updates),
        unchanged=job.counts["unchanged"],
        kept=job.kept,
        removed=job.removed,
        missing=missing,
        missing_removed=bool(missing) and options.remove_missing,
        anchored=job.counts["anchored"],
        unanchored=job.unanchored,
        linked=job.counts["linked"],
        unlinked=job.counts["unlinked"],
        left_out_columns=list(dict.fromkeys(job.left_out)),
        notes=notes,
    )
    return result, changes


class _Import:
    def __init__(self, catalog: Catalog, options: ImportOptions, corpus: Callable[[], Corpus | None]) -> None:
        self.catalog, self.options, self.corpus = catalog, options, corpus
        self.today = catalog.clock.today
        self.guard, self.versions = PersonalDataGuard(catalog, corpus, options.personal_data), FileVersions(catalog)
        self.recorded = {*catalog.by_id, *catalog.history.removed}
        self.earlier: dict[str, Entry] = {}  # the cases that came from earlier versions of these files
        self.places: dict[str, str] = {}  # of the updates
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

    def link(self) -> None:
        """Give inferred sources to the new and the changed cases that have an answer and cite nothing."""
        cases = [*(case for batch in self.batches.values() for case in batch), *(new for _, new in self.updates)]
        waiting = [case for case in cases if case.awaits_linking and not self.catalog.history.settled_sources(case.id)]
        try:
            corpus = self.corpus() if waiting else None
        except EvalsuiteError:  # importing needs no docs, and `stale` will ask for `link`
            corpus = None
            self.counts["no docs"] = len(waiting)
        if corpus is None:
            return
        from evalsuite.corpus.linking import linked

        found = {case.id: case for case in linked(waiting, corpus, self.catalog.settings.stale, self.today)}
        self.counts["linked"] = sum(bool(case.sources) for case in found.values())
        self.counts["unlinked"] = sum(case.unlinked for case in found.values())
        self.batches = {name: [found.get(case.id, case) for case in batch] for name, batch in self.batches.items()}
        self.updates = [(old, found.get(new.id, new)) for old, new in self.updates]

    def storable_batches(self) -> dict[str, list[Case]]:
        """Only now is it known whose words a variant holds, since its parent may be in a later row."""
        batches, catalog = {batch: cases for batch, cases in self.batches.items() if cases}, self.catalog
        if self.counts["variants"]:
            catalog = catalog.including(case for cases in batches.values() for case in cases)

        def storable(case: Case) -> Case:
            if not catalog.is_private(case):
                return case
            if case.origin == "generated" and case.metadata and not catalog.settings.store_text:
                stamp = {STAMP: stamp_in(case.metadata)} if stamp_in(case.metadata) else {}
                case = case.model_copy(update={"metadata": stamp | self.named_metadata[case.id] or None})
            sheet, row, _ = self.seen[case.id]
            stored = self.guard.new_case(catalog.storable(case), partial(sheet.table.place, row))
            if stored.id != case.id and stored.id in self.seen:
                raise BadInput([f"{sheet.table.place(row)}: once masked, its id is that of another row."], _NOTHING)
            return stored

        return {batch: list(map(storable, cases)) for batch, cases in batches.items()}

    def take(self, sheet: Sheet) -> None:
        self.problems += sheet.table.problems
        self.left_out += sheet.left_out
        new: list[Case] = []
        causes: dict[str, list[int]] = {}
        for row in tracked(range(len(sheet.rows)), "Importing"):
            try:
                if row not in sheet.unreadable:
                    self._take_row(sheet, row, new)
            except _BadRow as error:
                causes.setdefault(str(error), []).append(row)
            except ValidationError as error:
                for problem in field_problems(error):
                    causes.setdefault(problem, []).append(row)
        for cause, rows in causes.items():
            others = f" (and {listed((sheet.table.numbers[row] for row in rows[1:]), 4)})" if rows[1:] else ""
            self.problems.append(f"{sheet.table.place(rows[0])}{others}: {cause}")
        earlier = self.versions.of(sheet, {row.get("id") for row in sheet.rows})
        self.earlier |= {entry.id: entry for entry in earlier.entries}
        self.counts["namesakes"] += earlier.namesakes if self.options.update else 0
        # Files of one name in two folders stay apart, so that neither is later taken to have lost the other's cases.
        self.batches[f"{len(self.batches)}-{earlier.batch}" if earlier.batch in self.batches else earlier.batch] = new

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
            fields["id"] = hashed_id(fields.get("masked_from") or input_hash)
        elif self.recorded:
            fields["id"] = known_id(fields["id"], self.recorded)
        if fields.get("parent"):
            fields["parent"] = known_id(fields["parent"], self.recorded)
        return fields

    def _take_row(self, sheet: Sheet, row: int, new: list[Case]) -> None:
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
            new.append(self._new(fields, sheet, row))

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
        choice = self.guard.choice if self.options.update else None
        outcome = reimport(self.catalog, old, fields, self.corpus, unmask=choice == "keep")
        if outcome.conflicts and not self.options.update:
            other = listed(outcome.conflicts)
            raise _BadRow(f'"{old.id}" is already in the suite with another {other}. Pass --update to change it.')
        if outcome.kept:
            self.kept.append(KeptFields(id=old.id, fields=outcome.kept))
        is_unmasked = choice == "mask" and self.catalog.is_private(old) and self.guard.would_mask(old)
        if not (outcome.taken or is_unmasked):
            self.counts["unchanged"] += 1
            return
        self.places[old.id] = sheet.table.place(row)
        if outcome.case.sources and {"sources", "corpus_commit"} & set(outcome.taken):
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
            "namesakes": "An earlier file of the same name gave {cases} more. It shares too few rows with this one "
            "to be a version of it, so they do not count as missing.",
            "no corpus": "The sources of {cases} were not looked up, since the suite has no corpus.",
            "no commit": "With no --commit, the sources of {cases} were looked up in today's docs.",
            "no docs": "The answers of {cases} were not linked, since the corpus cannot be read. Run `evalsuite link`.",
        }
        for name, sentence in sentences.items():
            if number := self.counts[name]:
                notes.append(sentence.format(rows=counted(number, "row"), cases=counted(number, "case")))
        return notes
