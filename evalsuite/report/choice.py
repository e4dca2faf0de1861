"""Which runs a report is about. A run with no real case is a screening run, and is never taken for a release."""

from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache

from evalsuite.model.decisions import Release
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.progress import tracked
from evalsuite.model.run import DEFAULT_SERIES, Run
from evalsuite.model.wording import counted, listed
from evalsuite.release.compare.score import score
from evalsuite.release.runs.finding import Filed, Finder, Named
from evalsuite.release.runs.population import Scope
from evalsuite.release.runs.real_cases import RealCases

HISTORY = 20  # runs in the score's history, unless asked otherwise
LOOK_BACK = 10  # runs that are tried for a baseline with a conclusive score


@dataclass
class Chosen:
    series: str | None
    baseline: Run | None = None
    candidate: Run | None = None
    history: list[Run] = field(default_factory=list)
    history_of: int = 0
    why: list[str] = field(default_factory=list)


class RunChooser:
    def __init__(self, finder: Finder, scope: Scope) -> None:
        assert scope.catalog is not None
        self._finder, self._scope, self._catalog, self._recorded = finder, scope, scope.catalog, finder.recorded()
        self._real = RealCases(finder)
        self._load = cache(finder.load)

    def choose(self, baseline: Named | None, candidate: Named | None, history: int | None) -> Chosen:
        """The runs that were named, or else the newest release and the one before it."""
        if history is not None and history < 2:
            raise EvalsuiteError("The history needs room for 2 runs: the baseline and the candidate.")
        known, series = (
            list(dict.fromkeys(header.series for header, _ in reversed(self._recorded))),
            self._finder.series,
        )
        self._finder.of_known_series()  # refuses a typo, and suggests the nearest
        before, after = (
            (None if run is None else self._finder.one(run) for run in (baseline, candidate))
            if baseline is None or candidate is None
            else self._finder.compared([baseline, candidate])
        )
        if before and after and before.header and before.header == after.header:
            raise EvalsuiteError(f'The baseline and the candidate are the same run, "{after.name}".')
        given = series or next((run.header.series for run in (after, before) if run and run.header), None)
        chosen, releases = Chosen(given, before, after), list[Filed]()
        for name in [given] if given else sorted(known, key=lambda name: name != DEFAULT_SERIES):
            if releases := self._releases(name, after):
                chosen.series = name
                break
        if after:
            chosen.why.append(f"The candidate, {_dated(after)}, was named.")
        elif releases:
            self._take_candidate(chosen, releases.pop())
        else:
            chosen.why += self._why_none(given)
            return chosen
        if before:
            chosen.why.append(f"The baseline, {_dated(before)}, was named.")
        else:
            self._take_baseline(chosen, releases)
        if baseline is None or candidate is None:
            self._judge_together(chosen, baseline, candidate)
        if chosen.candidate and (unrun := len(self._real.ids.difference(chosen.candidate.ids))):
            chosen.why.append(
                f"The candidate did not run {unrun:,} of today's {counted(len(self._real.ids), 'real case')}."
            )
        if not given and chosen.series and (others := [name for name in known if name != chosen.series]):
            chosen.why.append(f"Other series, for --series: {listed(others, 5)}.")
        self._take_history(chosen, releases, history or HISTORY)
        return chosen

    def _releases(self, series: str, candidate: Run | None) -> list[Filed]:
        """Oldest first: those before the candidate, for a year back, and two at the least."""
        runs = [run for run in self._recorded if run[0].series == series]
        if candidate and candidate.header:
            runs = [run for run in runs if run[0].order < candidate.header.order]
        found, window = list[Filed](), timedelta(self._catalog.settings.audit.window_days)
        for header, path in tracked(runs[::-1], "Looking for releases"):
            if len(found) > 1 and found[0][0].at - header.at > window:
                break
            if self._real.are_in(header):
                found.append((header, path))
        return found[::-1]

    def _why_none(self, series: str | None) -> list[str]:
        if count := sum(series in (None, header.series) for header, _ in self._recorded):
            return [
                f"Of {counted(count, 'recorded run')}{f' in the series {series}' if series else ''}, none holds an "
                "adjudicated real case, and generated cases cannot decide a release."
            ]
        steps = {
            "import any generated cases: `evalsuite import FILE --origin generated`": self._catalog.entries,
            "import real cases: `evalsuite import FILE --origin sampled --adjudicated`": self._real.ids,
            "run your system on them, and record the results: `evalsuite record FILE --name NAME`": (),
        }
        first, *later = (step for step, done in steps.items() if not done)
        state = "No run is recorded." if self._catalog.entries else "The suite has no cases yet."
        return [f"{state} Next, {first}", *(f"Then {step}" for step in later)]

    def _take_candidate(self, chosen: Chosen, newest: Filed) -> None:
        """The newest, even if it was cut short: an older run's verdict must not stand in for it."""
        header, path = newest
        if chosen.baseline and chosen.baseline.header == header:
            raise EvalsuiteError(f'The baseline "{header.name}" is the newest run with real cases. Name a --candidate.')
        chosen.candidate = self._finder.one([path])  # earlier runs are then judged by its metric
        newest_in = f"the newest run with real cases in the series {header.series}"
        chosen.why.append(f"The candidate, {_dated(chosen.candidate)}, is {newest_in}.")
        in_series = (other for other, _ in self._recorded if other.series == header.series)
        if later := sum(other.order > header.order for other in in_series):
            chosen.why.append(f"Passed over, for lack of real cases: {counted(later, 'later run')}.")

    def _take_baseline(self, chosen: Chosen, earlier: list[Filed]) -> None:
        if not earlier:
            chosen.why.append("No earlier run holds real cases, so there is no baseline.")
            return
        paths = {(header.series, header.name): path for header, path in earlier}
        verdicts = {(one.series, one.run): one for one in self._catalog.history.of(Release)}  # the last on each run
        if shipped := [one for key, one in verdicts.items() if one.shipped and key in paths]:
            last = max(shipped, key=lambda one: (one.at, one.written))
            chosen.baseline = self._load(paths[last.series, last.run])
            chosen.why.append(f"The baseline, {_dated(chosen.baseline)}, is the last run that was cleared to ship.")
            return
        runs = (self._load(path) for _, path in earlier[::-1][:LOOK_BACK])
        whole = (run for run in runs if score(run, self._scope, self._catalog.settings.release).status == "scored")
        previous = self._load(earlier[-1][1])
        chosen.baseline = next(whole, previous)
        which = "run with real cases" if chosen.baseline is previous else "run with a conclusive score"
        chosen.why.append(
            f"The baseline, {_dated(chosen.baseline)}, is the last {which} before it. "
            "If another is live, name it with --baseline."
        )

    def _judge_together(self, chosen: Chosen, baseline: Named | None, candidate: Named | None) -> None:
        """Read the two as `compare` would, unless they were recorded with one metric anyway."""
        if not (chosen.baseline and chosen.candidate):
            return
        headers = chosen.baseline.header, chosen.candidate.header
        if (
            headers[0]
            and headers[1]
            and (headers[0].metric, headers[0].stated) == (headers[1].metric, headers[1].stated)
        ):
            return
        runs = [
            [path for header, path in self._recorded if header == own] if named is None else named
            for named, own in zip((baseline, candidate), headers, strict=True)
        ]
        try:
            chosen.baseline, chosen.candidate = self._finder.compared(runs)
        except EvalsuiteError:
            if baseline is not None:
                raise
            chosen.baseline = None
            chosen.why.append("The two cannot be compared, since their metrics differ. `evalsuite compare` says how.")
        self._load.cache_clear()

    def _take_history(self, chosen: Chosen, earlier: list[Filed], most: int) -> None:
        """The baseline, the candidate, and others evenly spaced."""
        ends = [run for run in (chosen.baseline, chosen.candidate) if run]
        others = [path for header, path in earlier if all(header != run.header for run in ends)]
        room = min(len(others), most - len(ends))
        spaced = [others[number * len(others) // room] for number in range(room)]
        runs = [*map(self._load, tracked(spaced, "Reading runs")), *ends]
        chosen.history = sorted(runs, key=lambda run: (0, *run.header.order) if run.header else (1,))
        chosen.history_of = len(others) + len(ends)


def _dated(run: Run) -> str:
    return f"{run.name} of {run.at.date()}" if run.at else run.name
