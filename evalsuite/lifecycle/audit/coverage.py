"""How well real cases cover each class: the rules that the audit, retirement and resurrection share."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import UNSORTED, Entry
from evalsuite.model.decisions import Resurrection, Retirement, Share, Slice
from evalsuite.model.wording import counted
from evalsuite.stats.shares import share_fell


class Standing(NamedTuple):
    """A retirement, as it holds for one of today's classes."""

    retirement: Retirement
    cases: list[str]
    slice: Slice
    share_applies: bool


def days_before(day: date, days: int) -> str:
    """The ISO date that many days earlier."""
    return (day - timedelta(days)).isoformat()


class Coverage:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.settings = catalog, catalog.settings.audit
        after, until = days_before(catalog.clock.today, self.settings.window_days), catalog.clock.today.isoformat()
        self.ever_real = [entry for entry in catalog.entries if entry.is_real]
        self.real = [entry for entry in self.ever_real if after < entry.date <= until]
        self.real_by_class = _by_class(self.real)
        self.generated_by_class = _by_class(entry for entry in catalog.entries if entry.is_generated)
        self._drawn_by_day = Counter([entry.date for entry in self.real if not entry.targeted])
        newest = date.fromisoformat(max(self._drawn_by_day, default=until))
        self._recent_after = days_before(newest, self.settings.recent_days)

    def members(self, slice: Slice) -> list[Entry]:
        names = set(map(self._todays_name, slice.classes))
        if not slice.tags:
            return [entry for name in sorted(names) for entry in self.real_by_class[name]]
        return [entry for entry in self.real if entry.class_ in names or any(map(entry.has_tag, slice.tags))]

    def _todays_name(self, spelling: str) -> str:
        """A class whose cases were all moved away lives on where most of them went."""
        name, classes = self.catalog.classes.name(spelling), self.catalog.classes
        if self.real_by_class[name] or self.generated_by_class[name]:
            return name
        moved = Counter(
            entry.class_
            for case_id, changes in self.catalog.whole_history.changes.items()
            if (entry := self.catalog.by_id.get(case_id))
            and any(classes.find(change.before.get("class") or "") == name for _, change in changes)
        )
        return moved.most_common(1)[0][0] if moved else name

    def active(self, name: str) -> list[Entry]:
        return [entry for entry in self.generated_by_class[name] if not self.catalog.is_retired(entry)]

    def share(self, members: list[Entry], after: str = "") -> Share:
        return Share(
            count=len([entry for entry in members if entry.date > after and not entry.targeted]),
            total=sum(count for day, count in self._drawn_by_day.items() if day > after),
        )

    def recent_share(self, members: list[Entry], retirement: Retirement | None = None) -> Share:
        retired_on = retirement.at.date().isoformat() if retirement else ""
        return self.share(members, max(self._recent_after, retired_on))

    def _fell(self, earlier: Share, recent: Share) -> bool:
        return share_fell(earlier, recent, self.settings.fell_to, self.settings.fell_p)

    def objections(self, name: str, slice: Slice) -> list[str]:
        """Why this slice cannot replace the class's generated cases. Empty if it can."""
        members, objections = self.members(slice), []
        if not self.catalog.classes.info(name).sampleable:
            return ["traffic can never cover it (sampleable: false), so no number of real cases can replace it"]
        if name == UNSORTED:
            return ["its cases are not sorted into classes yet"]
        since = self._resurrected_on(name)
        countable = sum(entry.date >= since and not entry.targeted for entry in members)
        if countable < self.settings.retire_at:
            aside = " that count" if countable < len(members) else ""
            why = [f"{n:,} {what}" for n, what in self._uncounted(members, since) if n]
            objections.append(
                f"it has {counted(countable, 'real case')}{aside}, and retiring takes {self.settings.retire_at:,}"
                + (f" ({'; '.join(why)})" if why else "")
            )
        whole, recent = self.share(members), self.recent_share(members)
        earlier = Share(count=whole.count - recent.count, total=whole.total - recent.total)
        if self._fell(earlier, recent):
            objections.append(f"its share of real cases fell from {earlier} to {recent}")
        return objections

    @staticmethod
    def _uncounted(members: list[Entry], since: str) -> list[tuple[int, str]]:
        targeted = sum(entry.targeted for entry in members)
        earlier = sum(entry.date < since and not entry.targeted for entry in members)
        return [(targeted, "targeted"), (earlier, f"from before its resurrection on {since}")]

    def _resurrected_on(self, name: str) -> str:
        own = {entry.id for entry in self.generated_by_class[name]}
        resurrections = (d for d in self.catalog.history.of(Resurrection) if not own.isdisjoint(d.cases))
        return max((decision.at.date().isoformat() for decision in resurrections), default="")

    def standing(self, name: str) -> list[Standing]:
        """Retirement goes by case id, so it follows cases that were moved to another class since."""
        held: dict[str, tuple[Retirement, list[str]]] = {}
        for entry in self.generated_by_class[name]:
            for retirement in self.catalog.history.retired.get(entry.id, ()):
                held.setdefault(retirement.id, (retirement, []))[1].append(entry.id)
        standing = []
        for retirement, cases in held.values():
            then = self._todays_name(retirement.class_)
            follows = then != name and retirement.replaced_by == Slice(classes=(retirement.class_,))
            slice = Slice(classes=(name,)) if follows else retirement.replaced_by
            standing.append(Standing(retirement, cases, slice, share_applies=not follows))
        return sorted(standing, key=lambda one: (one.retirement.at, one.retirement.id))

    def floor(self, retirement: Retirement) -> int:
        """The fewest real cases with which a retirement holds."""
        return ceil(retirement.slice_size * self.settings.fell_to) if retirement.forced else self.settings.covered_at

    def failure(self, standing: Standing) -> str | None:
        """Why a retirement no longer holds."""
        retirement, members = standing.retirement, self.members(standing.slice)
        if len(members) < self.floor(retirement):
            return (
                f"its replacement is down to {counted(len(members), 'real case')} in {self.settings.window_days} days, "
                f"from {retirement.slice_size:,} at retirement"
            )
        recent = self.recent_share(members, retirement)
        if standing.share_applies and self._fell(retirement.slice_share, recent):
            return f"its replacement's share of real cases fell from {retirement.slice_share} to {recent}"
        return None


def _by_class(entries: Iterable[Entry]) -> defaultdict[str, list[Entry]]:
    by_class = defaultdict(list)
    for entry in entries:
        by_class[entry.class_].append(entry)
    return by_class
