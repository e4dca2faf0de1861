"""List and export cases, and list the decisions about them."""

from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.labels import with_answer_origins
from evalsuite.lifecycle.cases.copied_questions import copied_questions
from evalsuite.lifecycle.cases.results import CaseList, Exported, Log
from evalsuite.model.wording import counted, listed


def list_cases(catalog: Catalog, wanted: Filter) -> CaseList:
    """The selected cases, and which of them are retired or hold a user's words."""
    entries = catalog.select(wanted)
    return CaseList(
        cases=catalog.read(entries),
        retired=[entry.id for entry in entries if catalog.is_retired(entry)],
        private=[entry.id for entry in entries if catalog.is_private(entry)],
        notes=_on_outdated_variants(catalog),
    )


def export_cases(whole: Catalog, wanted: Filter, to: str, assertion: str | None) -> Exported:
    """The selected cases in the format `to`. `whole` includes those that --as-of hides."""
    from evalsuite.formats.cases.exports import WRITERS, write_cases, write_tests

    catalog = whole.visible()
    entries, notes = catalog.select(wanted), _on_outdated_variants(catalog)
    # Whoever asks for the generated cases expects no user's words in them.
    if wanted.origin == "generated" and not (wanted.ids or wanted.tags):
        selected, entries = len(entries), [entry for entry in entries if not catalog.is_private(entry)]
        if left_out := selected - len(entries):
            notes.append(f"Left out {counted(left_out, 'variant')} of real cases. Without --origin, they go too.")
        copies = copied_questions(whole)
        if copied := [entry.id for entry in entries if entry.id in copies]:
            entries = [entry for entry in entries if entry.id not in copies]
            notes.append(f"Left out these, which copy a real question: {listed(copied, 20)}. Edit or remove them.")
    if to in WRITERS:
        content, more = write_cases(catalog.each(entries), (entry.fingerprint for entry in entries), to)
    else:
        content, more = write_tests(with_answer_origins(catalog, catalog.read(entries)), to, assertion)
    return Exported(cases=len(entries), content=content, notes=[*notes, *more])


def list_decisions(catalog: Catalog, action: str | None, class_: str | None, case: str | None) -> Log:
    """The decisions that match every filter that is given, oldest first."""
    decisions = [d for d in catalog.history.decisions if action in (None, d.action)]
    if case:
        decisions = [d for d in decisions if case in getattr(d, "cases", ())]
    if class_:
        members = {entry.id for entry in catalog.select(Filter(classes=[class_], retired_too=True))}
        decisions = [d for d in decisions if not members.isdisjoint(getattr(d, "cases", ()))]
    return Log(decisions=decisions)


def _on_outdated_variants(catalog: Catalog) -> list[str]:
    changed = f"The parents of {counted(len(catalog.outdated), 'variant')} have changed, so those are out of use."
    return [f"{changed} `evalsuite perturb` makes them anew."] if catalog.outdated else []
