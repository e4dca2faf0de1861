"""Today, as the user means it."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time


def in_utc(moment: datetime) -> datetime:
    """The same time in UTC. A time with no zone is taken for UTC."""
    return moment.replace(tzinfo=UTC) if moment.tzinfo is None else moment.astimezone(UTC)


def end_of(day: date) -> datetime:
    """The last second of a day, in UTC."""
    return datetime.combine(day, time(23, 59, 59), UTC)


@dataclass(frozen=True)
class Clock:
    as_of: date | None = None
    wall: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def now(self) -> datetime:
        """The real time or, on any other `as_of` day, that day's last second."""
        if self.as_of in (None, self.wall.date()):
            return self.wall
        return end_of(self.today)

    @property
    def today(self) -> date:
        return self.as_of or self.wall.date()

    def shows(self, day: date) -> bool:
        return self.as_of is None or day <= self.as_of
