"""Where a run that is to be screened stands in its series."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from evalsuite.model.clock import end_of
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.run import DEFAULT_SERIES, Listed, Run
from evalsuite.model.wording import listed
from evalsuite.release.runs.finding import Finder, Named
from evalsuite.store.runs import same_results


class Position(NamedTuple):
    run: Run
    at: datetime
    series: str
    earlier: list[Listed]


def place(finder: Finder, run: Named, at: datetime | None) -> Position:
    """A file that has been recorded takes that run's place, since no run must be its own baseline."""
    catalog, recorded, found = finder.catalog, finder.recorded(), finder.one(run, at)
    assert catalog is not None
    name = found.header.series if found.header else finder.series or DEFAULT_SERIES
    runs = finder.unread(finder.recorded(name))
    if found.header:
        if at not in (None, found.at):
            raise EvalsuiteError(f'"{found.name}" is a recorded run, which has its own time. Leave out --at.')
        return _of_recorded(found, runs)
    if recorded and not runs:
        known = sorted({header.series for header, _ in recorded})
        advice = suggestion(name, known) or f" Those that have are {listed(known)}."
        found = _noted(found, f'The series "{name}" has no recorded run.{advice}')
    # A run that was recorded with a bare date has the time at which that day ends.
    earlier = [one for one in runs if one.header.at <= (found.at or end_of(catalog.clock.today))]
    for header, load in earlier:
        if header.at == found.at and header.roster == found.roster and same_results(twin := load(), found):
            return _of_recorded(_noted(twin, *found.notes, f'{found.name} is the recorded run "{header.name}".'), runs)
    return Position(
        found, found.at or max([catalog.clock.now, *(one.header.at for one in earlier[-1:])]), name, earlier
    )


def _of_recorded(run: Run, series: list[Listed]) -> Position:
    own = run.header
    assert own is not None
    earlier = [one for one in series if one.header.order < own.order]
    return Position(run, own.at, own.series, earlier)


def _noted(run: Run, *notes: str) -> Run:
    return replace(run, notes=(*run.notes, *notes))
