"""The audit: for each class, what covers it and what to do."""

from collections import Counter
from datetime import date, timedelta
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.findings import StaleIds
from evalsuite.lifecycle.audit.coverage import Coverage, days_before
from evalsuite.lifecycle.audit.former_classes import classes_on_record, lost_retired_cases
from evalsuite.lifecycle.audit.results import Action, Audit, ClassAudit, Watched
from evalsuite.model.case import UNSORTED, Entry
from evalsuite.model.decisions import AuditedClass, SavedAudit, Slice
from evalsuite.model.doubts import Doubt
from evalsuite.model.record import Signature
from evalsuite.model.settings import AuditSettings
from evalsuite.model.wording import counted

if TYPE_CHECKING:
    from evalsuite.corpus.tracker import SourceTracker

QUARTERS = 4
MONTHS = 12
_ORDER = ("resurrect", "only_cover", "uncovered", "keep", "declared", "retire", "real_only", "retired")
_EMPTIED = (
    "It has no case left. Add some, or state the absence in classes.yaml. If its cases go by another name now, "
    "list this one among that class's aliases."
)


def audit(catalog: Catalog, stale: StaleIds, check: bool = False) -> Audit:
    """Every class that the suite has, declares or once had. Only with `check` can it fail or have doubts."""
    today, settings, coverage = catalog.clock.today, catalog.settings.audit, Coverage(catalog)
    until = today.isoformat()
    real = Counter(map(attrgetter("class_", "date"), coverage.ever_real))
    by_day: Counter[str] = Counter()
    by_quarter: Counter[tuple[str, str]] = Counter()
    for (name, day), count in real.items():
        if day <= until:
            by_day[day] += count
            by_quarter[name, _quarter(day)] += count
    months = _months_to(today, 3 * QUARTERS)
    quarters = list(dict.fromkeys(map(_quarter, months)))[-QUARTERS:]
    unadjudicated = Counter(e.class_ for e in catalog.entries if e.origin == "sampled" and not e.adjudicated)
    stale_by_class = Counter(catalog.by_id[case_id].class_ for case_id in stale.ids)
    rows = []
    present = {*catalog.classes.declared, *(entry.class_ for entry in catalog.entries if not entry.parent)}
    for name in present | classes_on_record(catalog):
        info, members, active = catalog.classes.info(name), coverage.real_by_class[name], len(coverage.active(name))
        action, reason = _advice(coverage, name) if name in present else ("uncovered", _EMPTIED)
        rows.append(
            ClassAudit(
                class_=name,
                generated=len(coverage.generated_by_class[name]),
                active=active,
                real=len(members),
                targeted=sum(entry.targeted for entry in members),
                unadjudicated=unadjudicated[name],
                stale=stale_by_class[name] if stale.checked else None,
                trend=[by_quarter[name, quarter] for quarter in quarters],
                action=action,
                reason=reason,
                only_cover=action == "keep" and len(members) < settings.only_cover_under,
                sampleable=info.sampleable,
                fidelity=info.fidelity,
                critical=info.critical,
            )
        )
    rows.sort(key=lambda r: (_ORDER.index("only_cover" if r.only_cover else r.action), r.real, r.active, r.class_))
    saved = (decision.at.date() for decision in catalog.history.of(SavedAudit))
    last_saved = max((day for day in saved if day <= today), default=None)
    # A suite that was never audited owes one a period after its first case.
    since = last_saved or date.fromisoformat(min([until, *(entry.date for entry in catalog.entries)]))
    due = since + timedelta(settings.every_days)
    return Audit(
        date=today,
        window_days=settings.window_days,
        retire_at=settings.retire_at,
        classes=rows,
        quarters=quarters,
        owner=catalog.settings.owner,
        last_saved=last_saved,
        due=due,
        overdue=today > due,
        labelled_by_month={m: sum(n for day, n in by_day.items() if day.startswith(m)) for m in months[-MONTHS:]},
        labelling=_labelling(by_day, today, settings),
        newest_real=date.fromisoformat(max(by_day)) if by_day else None,
        watched_real=_watched(catalog, coverage.ever_real),
        watched_generated=_watched(catalog, [entry for entry in catalog.active if entry.is_generated]),
        notes=stale.notes,
        checked=check,
        doubts=_doubts(coverage) if check else [],
    )


def _watched(catalog: Catalog, entries: list[Entry]) -> Watched:
    pinned = catalog.classes.pinned
    return Watched(watched=sum(e.has_sources and e.class_ not in pinned for e in entries), cases=len(entries))


def with_pages(result: Audit, catalog: Catalog, tracker: "SourceTracker") -> Audit:
    """The audit with the pages on which no active case rests. A source that moved counts where it is now."""
    used: set[str | None] = set()
    for case in catalog.each(entry for entry in catalog.active if entry.has_sources):
        for source in case.sources:
            if tracker.is_untouched(source, case.corpus_commit):
                used.add(source.path)
            else:
                used.update(p.fate.now.path for p in tracker.track(source, case.corpus_commit) if p.fate.now)
    pages = tracker.today.pages
    return result.model_copy(update={"pages": len(pages), "pages_without_cases": sorted(pages.keys() - used)})


def _doubts(coverage: Coverage) -> list[Doubt]:
    doubts = [*coverage.catalog.empty_critical_classes(), *lost_retired_cases(coverage)]
    if not coverage.catalog.entries:
        doubts.append(
            Doubt(kind="no_cases", cause="The suite has no case, so nothing was audited.", remedy="Import some.")
        )
    return doubts


def save_audit(result: Audit, catalog: Catalog, signature: Signature) -> tuple[Audit, Changes]:
    """The audit as a decision."""
    rows = (AuditedClass(class_=r.class_, generated=r.generated, real=r.real, action=r.action) for r in result.classes)
    decision = SavedAudit(**signature.on("audit"), classes=tuple(rows))
    due = result.date + timedelta(catalog.settings.audit.every_days)
    saved = result.model_copy(update={"last_saved": result.date, "due": due, "overdue": False})
    return saved, Changes(decisions=[decision])


def _advice(coverage: Coverage, name: str) -> tuple[Action, str]:
    settings, real, active = coverage.settings, len(coverage.real_by_class[name]), len(coverage.active(name))
    standing = coverage.standing(name)
    if failure := next(filter(None, map(coverage.failure, standing)), None):
        return "resurrect", f"Retired, but {failure}."
    if active:
        objections = coverage.objections(name, Slice(classes=(name,)))
        if not objections:
            return "retire", f"{counted(real, 'real case')} can take over from {active:,} generated."
        because = "; ".join(objections)
        if real < settings.only_cover_under:
            return "keep", f"Its only cover is {counted(active, 'generated case')}: {because}."
        return "keep", f"{because[0].upper()}{because[1:]}."
    if standing:
        last = standing[-1]
        size = len(coverage.members(last.slice))
        how = "Retired by force" if last.retirement.forced else "Retired"
        by = "" if last.slice == Slice(classes=(name,)) else f" ({last.slice})"
        return (
            "retired",
            f"{how} on {last.retirement.at.date()}. Its replacement{by} holds {counted(size, 'real case')}.",
        )
    if real >= settings.covered_at:
        return "real_only", f"{counted(real, 'real case')} cover it, with no generated ones."
    if absence := coverage.catalog.classes.info(name).absence:
        return "declared", f"Not covered, on purpose: {absence}"
    if name == UNSORTED:
        return "uncovered", "These cases have no class yet. `evalsuite discover` suggests classes."
    return "uncovered", (
        f"It has no generated cases and {counted(real, 'real one')}, and it takes {settings.covered_at:,} to cover it. "
        "Add cases, or state the absence in classes.yaml."
    )


def _quarter(day: str) -> str:
    return f"{day[:4]}-Q{(int(day[5:7]) + 2) // 3}"


def _months_to(today: date, count: int) -> list[str]:
    last = today.year * 12 + today.month - 1
    return [f"{month // 12:04}-{month % 12 + 1:02}" for month in range(last - count + 1, last + 1)]


def _labelling(
    by_day: Counter[str], today: date, settings: AuditSettings
) -> Literal["steady", "slowed", "stopped", "none"]:
    if not by_day:
        return "none"
    if max(by_day) <= days_before(today, settings.stopped_days):
        return "stopped"
    start, turn = days_before(today, settings.window_days), days_before(today, settings.recent_days)
    earlier = {day: count for day, count in by_day.items() if start < day <= turn}
    if not earlier:
        return "steady"
    # At least one full period, so that a single early batch is not read as a high daily rate.
    days = max(settings.recent_days, (date.fromisoformat(turn) - date.fromisoformat(min(earlier))).days + 1)
    recent_rate = sum(count for day, count in by_day.items() if day > turn) / settings.recent_days
    return "slowed" if recent_rate <= settings.fell_to * sum(earlier.values()) / days else "steady"
