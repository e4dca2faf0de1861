"""Which recorded runs hold real cases. The others only screen, and say nothing of a release."""

from pathlib import Path

from evalsuite.model.run import RunHeader
from evalsuite.release.runs.finding import Finder
from evalsuite.store.run_ids import holds_any


class RealCases:
    """The cases that a score counts today."""

    def __init__(self, finder: Finder) -> None:
        entries = finder.catalog.entries if finder.catalog else []
        self.ids = {entry.id for entry in entries if entry.is_real and not entry.targeted}
        self._paths = {(header.series, header.name, header.order): path for header, path in finder.recorded()}
        self._by_roster: dict[str | Path, bool] = {}

    def are_in(self, header: RunHeader) -> bool:
        """Whether this run holds any. Runs with one roster hold the same cases, so one of them answers for all."""
        path = self._paths[header.series, header.name, header.order]
        if (roster := header.roster or path) not in self._by_roster:
            self._by_roster[roster] = bool(self.ids) and holds_any(header, path, self.ids)
        return self._by_roster[roster]
