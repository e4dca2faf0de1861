"""False alarms and detection of `screen`, beside the bare rule "a class is 10 points under its last 7 days".

Usage: python benchmarks/screen_alarms.py [RESULTS]

RESULTS is a CSV file with id, trial and passed: repeated trials of one system, whose flakiness is then replayed too.
Each suite has 530 cases in eight classes and ten runs a day. After 70 runs, every run of a month is screened twice: as
it is, and with enough passing cases of one class broken to take 20 points off it.
"""

import csv
import sys
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import numpy as np
from tabulate import tabulate

from evalsuite.model.case import Case, Entry
from evalsuite.model.catalog import Catalog
from evalsuite.model.classes import Classes
from evalsuite.model.clock import Clock
from evalsuite.model.history import History
from evalsuite.model.run import Listed, Run, RunHeader
from evalsuite.model.settings import Settings
from evalsuite.release.population import Scope
from evalsuite.release.screen import screen

SIZES = (130, 98, 80, 80, 48, 46, 36, 12)
CLASSES = np.repeat(np.arange(len(SIZES)), SIZES)
IDS = [f"c{n}" for n in range(len(CLASSES))]
START, WARM_UP, MONTH, MONTHS, BREAK = datetime(2026, 1, 1, tzinfo=UTC), 70, 300, 20, 0.2


def scope():
    cases = [
        Case(id=one, origin="generated", class_=str(code), date=START.date())
        for one, code in zip(IDS, CLASSES, strict=True)
    ]
    entries = [Entry.of(case, "", 0) for case in cases]
    return Scope(Catalog(Settings(), Classes({}), History([]), entries, Clock(), list, History([])))


def as_run(passed):
    return Run("run", IDS, passed.astype(int), (~passed).astype(int), np.zeros(len(IDS), int))


def month(chances, random, suite):
    """False alarms, then breakages found: each by the bare rule and by the screen."""
    outcomes, earlier, counts = random.random((WARM_UP + MONTH, len(IDS))) < chances, [], np.zeros(4)
    for number, passed in enumerate(outcomes):
        at = START + timedelta(days=number / 10)
        if number >= WARM_UP:
            usual, code = outcomes[number - WARM_UP : number].mean(axis=0), random.integers(len(SIZES))
            members, broken = random.permutation(np.flatnonzero(code == CLASSES)), passed.copy()
            broken[members[: np.searchsorted(np.cumsum(chances[members]), BREAK * SIZES[code]) + 1]] = False
            for offset, outcome, codes in ((0, passed, range(len(SIZES))), (2, broken, [code])):
                bare = np.bincount(CLASSES, outcome - usual) / SIZES <= -0.1 + 1e-9
                found = screen(as_run(outcome), at, "main", earlier, suite).classes
                counts[offset] += bare[codes].any()
                counts[offset + 1] += any(row.status == "alarm" and int(row.class_) in codes for row in found)
        header = RunHeader(name=str(number), at=at, written=at, cases=len(IDS), errors=0, roster="all")
        earlier.append(Listed(header, lambda run=as_run(passed): run))  # noqa: B008 - bound on purpose
    return counts


def with_flaky(share):
    """A flaky case passes with a chance from 20% to 95%. One in ten of the others always fails."""

    def chances(random):
        steady = (random.random(len(IDS)) > 0.1).astype(float)
        return np.where(random.random(len(IDS)) < share, random.uniform(0.2, 0.95, len(IDS)), steady)

    return chances


def replayed(path):
    """Each run draws one of a case's own trials at random, since their order may not be the order of sampling."""
    trials = defaultdict(list)
    with open(path, newline="") as file:  # noqa: PTH123
        for row in csv.DictReader(file):
            trials[row["id"]].append(int(row["passed"]))
    rates = [np.mean(passed) for passed in trials.values()]
    return lambda random: random.choice(rates, len(IDS), replace=False)


if __name__ == "__main__":
    sources = {"10% flaky": with_flaky(0.1), "20% flaky": with_flaky(0.2)} | {p: replayed(p) for p in sys.argv[1:]}
    rows, suite = [], scope()
    for name, chances in sources.items():
        random = np.random.default_rng(1)
        total = sum(month(chances(random), random, suite) for _ in range(MONTHS))
        rows.append(
            [name, *(f"{n / MONTHS:.2f}" for n in total[:2]), *(f"{n / MONTHS / MONTH:.1%}" for n in total[2:])]
        )
    print(tabulate(rows, ["cases", "false alarms a month: bare", "screen", "found: bare", "screen"], "github"))
