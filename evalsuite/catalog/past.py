"""The cases as they were on the --as-of day, worked out from the decisions since."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import ValidationError

from evalsuite.catalog.history import History
from evalsuite.catalog.recorded import comparable, values_of, with_values
from evalsuite.catalog.remarks import remark
from evalsuite.model.case import TEXT_FIELDS, Case, Entry
from evalsuite.model.clock import in_utc
from evalsuite.model.decisions import Labelling, Reconciliation, Removal
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid
from evalsuite.model.record import Record
from evalsuite.model.wording import counted

if TYPE_CHECKING:
    from evalsuite.catalog.catalog import Catalog


def rolled_back(today: "Catalog") -> "Catalog":
    """Without later cases and decisions, and with what those decisions did undone. An erasure holds for every date."""
    decisions = today.history.decisions
    then = History(d for d in decisions if not _is_later(d, today) or (isinstance(d, Removal) and d.erased))
    since = History(d for d in decisions if _is_later(d, today))
    if erased := since.erased:
        remark([f"Left out {counted(len(erased), 'case')} erased since {today.clock.today}: nothing of them is kept."])
    absent = then.removed.keys() | (_added_by_labelling(since) - then.labelled)
    records = {one.case.get("id"): one for removal in since.of(Removal) for one in removal.removed}
    earlier: dict[str, Case] = {}
    entries, latest = [], {}

    def turned_back(case: Case, file: str, line: int) -> Entry:
        latest[case.id] = case.fingerprint
        for decision, change in reversed(since.changes.get(case.id, ())):
            if not isinstance(decision, Reconciliation):  # the copy that it kept was there all along
                case = with_values(case, change.before)
        earlier[case.id] = case.model_copy(update={"class_": today.classes.name(case.class_)})
        return Entry.of(earlier[case.id], file, line)

    try:
        for entry in today.entries:
            if entry.id not in absent:
                changed = entry.id in since.changes
                entries.append(turned_back(today.read([entry])[0], entry.file, entry.line) if changed else entry)
        for case_id, record in records.items():
            if case_id in today.history.removed and case_id not in absent:
                entries.append(turned_back(Case.model_validate(record.case), record.file, 0))
    except ValidationError as error:
        raise BadInput(invalid(f"The decisions since {today.clock.today} cannot be rolled back", error)) from None

    def read(wanted: Iterable[Entry]) -> list[Case]:
        return [earlier[entry.id] if entry.id in earlier else today.read([entry])[0] for entry in wanted]

    last_day = today.clock.today.isoformat()
    return replace(
        today,
        entries=[entry for entry in entries if entry.date <= last_day],
        history=then,
        read=read if earlier else today.read,
        whole_history=History(today.whole_history.decisions, today.whole_history.latest | latest),
    )


def refuse_overwriting(today: "Catalog", replaced: Sequence[Case]) -> None:
    """A change that is dated back must leave alone the fields that were decided after its date."""
    for case in replaced if today.clock.as_of else ():
        for decision, change in today.history.changes.get(case.id, ()):
            if not _is_later(decision, today):
                continue
            old, new = values_of(today.read(today.require([case.id]))[0]), values_of(case)
            for field in (*change.after, *(TEXT_FIELDS if change.fingerprint_before else ())):
                if comparable(field, old.get(field), today.classes) != comparable(field, new.get(field), today.classes):
                    raise EvalsuiteError(
                        f'"{case.id}" was changed on {in_utc(decision.at).date()}, so its {field} cannot be changed '
                        f"as of {today.clock.today}. Leave out --as-of. Nothing was changed."
                    )


def _is_later(decision: Record, catalog: "Catalog") -> bool:
    return not catalog.clock.shows(in_utc(decision.at).date())


def _added_by_labelling(history: History) -> set[str]:
    """Such a case is dated when it was asked, which may be long before it joined the suite."""
    return {
        case_id
        for labelling in history.of(Labelling)
        for case_id in set(labelling.cases) - {change.id for change in labelling.changes}
    }
