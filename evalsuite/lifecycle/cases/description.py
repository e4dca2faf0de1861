"""Descriptions of the results of filling, listing and changing a suite."""

from collections import Counter
from typing import Any

from evalsuite.lifecycle.cases.results import (
    CaseList,
    Exported,
    Imported,
    Initialised,
    Log,
    Reconciled,
    Removed,
    Renamed,
    Restored,
    Revised,
)
from evalsuite.model.case import TEXT_FIELDS, Case
from evalsuite.model.wording import counted, listed, shortened
from evalsuite.render.decisions import what, what_was_reconciled, why
from evalsuite.render.document import Document, Grid, View, as_text, describe
from evalsuite.text.chat import shown_input


@describe.register
def _initialised(result: Initialised, view: View) -> Document:
    document = Document(f"Made an empty suite in {result.path}", records=[result], columns=("path", "corpus"))
    document.say(
        "" if result.corpus else "It has no corpus. To check cases against your docs, set one in evalsuite.yaml.",
        "Next, in that folder: `evalsuite import FILE --origin generated`",
    )
    return document


@describe.register
def _imported(result: Imported, view: View) -> Document:
    headline = f"{counted(result.added, 'case')} added, {result.updated:,} updated, {result.unchanged:,} unchanged"
    document = Document(headline, records=[result], columns=("added", "updated", "unchanged"))
    if result.kept:
        kept = listed(f"{case.id} ({', '.join(case.fields)})" for case in result.kept)
        document.say(f"The file disagrees with an edit of {counted(len(result.kept), 'case')}. Kept as edited: {kept}.")
    if result.removed:
        document.say(f"Removed earlier, and not brought back: {listed(result.removed)}.")
    if result.missing:
        document.say(
            f"No longer in the file: {counted(len(result.missing), 'case')}, "
            f"{'removed on record' if result.missing_removed else 'still active'}: "
            f"{listed(result.missing, view.limit or len(result.missing))}.",
            "To undo: `evalsuite restore ID`"
            if result.missing_removed
            else "To remove them on record, import it again with `--update --remove-missing`.",
        )
    if result.anchored:
        document.say(f"Found the sources of {counted(result.anchored, 'case')} in the docs.")
    if result.linked:
        document.say(f"Linked the answers of {counted(result.linked, 'case')} to the passages that support them.")
    if result.unlinked:
        document.say(f"No passage supports the answers of {counted(result.unlinked, 'case')}, so they stay unlinked.")
    if result.unanchored:
        document.say(
            f"Could not find {counted(len(result.unanchored), 'source')} in the docs:",
            *(f"{source.place} ({source.id}): {source.cause}." for source in view.first(result.unanchored)),
            *view.rest(result.unanchored),
        )
    return document


@describe.register
def _cases(result: CaseList, view: View) -> Document:
    retired, hidden = set(result.retired), set(() if view.with_text else result.private)

    def kind(case: Case) -> str:
        if case.origin == "generated":
            return "retired" if case.id in retired else "variant" if case.parent else "generated"
        return "unadjudicated" if not case.adjudicated else "targeted" if case.targeted else "sampled"

    def words(case: Case) -> str:
        if case.id in hidden:
            return ""
        return "(not stored)" if "input" in (case.hashes or {}) else shown_input(case.input)

    kinds = ", ".join(f"{number:,} {name}" for name, number in sorted(Counter(map(kind, result.cases)).items()))
    document = Document(
        counted(len(result.cases), "case") + (f": {kinds}" if kinds else ""),
        records=(case.record() | {"retired": case.id in retired} for case in result.cases),
        columns=("id", "class", "origin", "date", "adjudicated", "retired", "input", "expected"),
    )
    if result.cases:
        rows = [[case.id, case.class_, kind(case), words(case)] for case in view.first(result.cases)]
        document.parts.append(Grid(("id", "class", "origin", "input"), rows, "lll~"))
        document.say(*view.rest(result.cases))
    return document


@describe.register
def _exported(result: Exported, view: View) -> Document:
    headline = f"Exported {counted(result.cases, 'case')} to {listed(result.files)}"
    return Document(headline, records=[result], columns=("cases",))


@describe.register
def _revised(result: Revised, view: View) -> Document:
    real = set() if view.with_text else set(result.real)

    def shown(case_id: str, field: str, value: Any) -> str:
        if value is None:
            return "(empty)"
        if case_id in real and field in (*TEXT_FIELDS, "metadata"):
            return "(a user's text)"
        if field == "sources":
            return listed(_source(source) for source in value)
        return value[:12] if field == "corpus_commit" else shortened(as_text(value), 200)

    records = [
        {"id": change.id, "field": field, "before": change.before[field], "after": after}
        for change in result.changes
        for field, after in change.after.items()
        if field != "masked_from"
    ]
    verb = "confirmed" if result.action == "confirm" else "changed"
    verb = f"would be {verb}" if result.dry_run else verb
    rest = f", {len(result.unchanged):,} already as wanted" if result.unchanged else ""
    document = Document(f"{counted(len(result.changes), 'case')} {verb}{rest}")
    document.records, document.columns = records, ("id", "field", "before", "after")
    if result.action == "confirm":
        places = [f"{change.id}: {_places(change.after)}" for change in view.first(result.changes)]
        document.say(*places, *view.rest(result.changes))
        return document
    document.say(
        *(
            f"{case_id}, {field}: {shown(case_id, field, before)} -> {shown(case_id, field, after)}"
            for case_id, field, before, after in (record.values() for record in view.first(records))
        ),
        *view.rest(records),
    )
    return document


def _places(after: dict[str, Any]) -> str:
    sources = listed(_source(source | {"quote": None}) for source in after.get("sources") or ())
    commit = f"at {after['corpus_commit'][:12]}" if after.get("corpus_commit") else "in today's docs"
    return f"{sources or 'its sources'} {commit}" if after.get("sources", True) else "no sources are left"


def _source(source: dict[str, Any]) -> str:
    place = ":".join(str(source[part]) for part in ("path", "start_line") if part in source)
    return f'{place} "{shortened(source["quote"], 200)}"'.strip() if source.get("quote") else place


@describe.register
def _removed(result: Removed, view: View) -> Document:
    headline = (
        f"{'Erased' if result.erased else 'Removed'} {counted(len(result.cases), 'case')}: {listed(result.cases)}"
    )
    document = Document(headline, records=[{"id": case_id} for case_id in result.cases], columns=("id",))
    document.say("" if result.erased else "The decision record keeps the content. To undo: `evalsuite restore ID`")
    return document


@describe.register
def _restored(result: Restored, view: View) -> Document:
    headline = f"Restored {counted(len(result.cases), 'case')}: {listed(result.cases)}"
    return Document(headline, records=[{"id": case_id} for case_id in result.cases], columns=("id",))


@describe.register
def _log(result: Log, view: View) -> Document:
    document = Document(counted(len(result.decisions), "decision"))
    document.records = (d.model_dump(mode="json") | {"what": what(d)} for d in result.decisions)
    document.columns = ("id", "at", "action", "by", "what", "reason", "cause")
    if shown := view.first(result.decisions[::-1])[::-1]:
        if len(shown) < len(result.decisions):
            document.headline += f", the last {len(shown):,} shown (--limit 0 shows all)"
        rows = [[f"{d.at:%Y-%m-%d}", d.action, d.by, what(d)] for d in shown]
        document.parts.append(Grid(("date", "action", "by", "what"), rows, "llll", list(map(why, shown))))
    return document


@describe.register
def _renamed(result: Renamed, view: View) -> Document:
    headline = f"Moved {counted(result.cases, 'case')} from {listed(result.was)} to {result.class_}"
    document = Document(headline, records=[result], columns=("class", "was", "cases"))
    document.say(
        f"{result.class_} is critical." if result.critical else "",
        "Retirements and baselines follow. Files and commands may still use the old names, which are now aliases.",
    )
    return document


@describe.register
def _reconciled(result: Reconciled, view: View) -> Document:
    done = what_was_reconciled(len(result.settled), result.folded, len(result.erased), result.hashed)
    document = Document(
        done.capitalize() or "The files already agree with the decisions and settings",
        records=[result],
        columns=("settled", "unsettled", "folded", "erased", "hashed"),
    )
    if result.unsettled:
        document.say(
            f"The copies of {counted(len(result.unsettled), 'case')} still differ: {listed(result.unsettled)}.",
            "No other command opens the suite until `evalsuite reconcile --keep FILE` has settled them.",
        )
    return document
