"""What the decisions show that the suite once had, so that the audit misses it when it is gone."""

from collections import Counter
from collections.abc import Iterator

from evalsuite.catalog.catalog import Catalog
from evalsuite.lifecycle.audit.coverage import Coverage
from evalsuite.model.case import UNSORTED
from evalsuite.model.decisions import Acceptance, ReleaseAcceptance, Removal, Renaming, Retirement, SavedAudit
from evalsuite.model.doubts import Doubt
from evalsuite.model.wording import counted


def classes_on_record(catalog: Catalog) -> set[str]:
    """Every class that a decision names, by its name of today."""
    renamed = {name for renaming in catalog.history.of(Renaming) for name in renaming.was}
    spellings = {name for name in _named(catalog) if isinstance(name, str) and name.strip()} - renamed
    return set(map(catalog.classes.name, sorted(spellings))) - {UNSORTED}


def _named(catalog: Catalog) -> Iterator[object]:
    history = catalog.history
    for decision in history.decisions:
        if isinstance(decision, SavedAudit):
            yield from (row.class_ for row in decision.classes)
        elif isinstance(decision, Retirement | Acceptance | ReleaseAcceptance | Renaming):
            yield decision.class_
        elif isinstance(decision, Removal):
            yield from decision.classes
    yield from (case.get("class") for case in history.removed_records if not case.get("parent"))
    variants = {entry.id for entry in catalog.entries if entry.parent}
    variants.update(case["id"] for case in history.removed_records if case.get("parent"))
    for case_id, changes in history.changes.items():
        for revision, change in changes if case_id not in variants else ():
            # Until people have labelled a case, its class is a guess, and covers nothing.
            if revision.action not in ("label", "suggest"):
                yield change.before.get("class")
            if revision.action != "suggest":
                yield change.after.get("class")


def lost_retired_cases(coverage: Coverage) -> list[Doubt]:
    """A retirement is watched through its cases, so deleting their lines would end its alarm."""
    catalog, history = coverage.catalog, coverage.catalog.history
    lost = Counter(
        (catalog.classes.name(retirements[-1].class_), retirements[-1].at)
        for case_id, retirements in history.retired.items()
        if case_id not in catalog.by_id and case_id not in history.removed
    )
    saved = history.of(SavedAudit)
    audited = {catalog.classes.name(row.class_): row.generated for row in saved[-1].classes} if saved else {}
    unsettled: Counter[str] = Counter()
    for (name, retired_at), count in lost.items():
        if not (
            saved and saved[-1].at >= retired_at and audited.get(name, 0) <= len(coverage.generated_by_class[name])
        ):
            unsettled[name] += count
    return [
        Doubt(
            kind="lost_retired_cases",
            class_=name,
            cause=f'The suite lacks {counted(count, "retired case")} of "{name}" that no decision removed, so they '
            "could not be resurrected.",
            remedy="Put their lines back from git, or accept the loss with `evalsuite audit --save --reason TEXT`.",
        )
        for name, count in sorted(unsettled.items())
    ]
