"""False alarms and detection of `screen`, beside the bare rule "a class is 10 points under its baseline".

Usage: python benchmarks/screen_alarms.py [RESULTS]

RESULTS is a CSV file with id, trial and passed: repeated trials of one system, whose flakiness is then replayed too.
Each suite has 530 cases in eight classes and ten runs a day. After 70 runs, every run of a month is screened. Once a
day it is also screened with enough passing cases of one class broken to take 12 points off it, and then 20.
The bare rule is given against the last 7 days alone, which swallows a lasting drop, and against both baselines.
"""

import csv
import sys
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import numpy as np
from tabulate import tabulate

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.history import History
from evalsuite.model.case import Case, Entry
from evalsuite.model.classes import Classes
from evalsuite.model.clock import Clock
from evalsuite.model.run import Listed, Run, RunHeader
from evalsuite.model.settings import Settings
from evalsuite.release.runs.population import Scope
from evalsuite.release.screen.screen import screen

SIZES = (130, 98, 80, 80, 48, 46, 36, 12)
CLASSES = np.repeat(np.arange(len(SIZES)), SIZES)
IDS = [f"c{n}" for n in range(len(CLASSES))]
START, WARM_UP, MONTH, MONTHS, BREAKS = datetime(2026, 1, 1, tzinfo=UTC), 70, 300, 30, (0.12, 0.2)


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
    """Alarms on quiet runs and on each size of break, by the bare rule's two forms and by the screen."""
    outcomes, earlier = random.random((WARM_UP + MONTH, len(IDS))) < chances, []
    counts = np.zeros((1 + len(BREAKS), 3))

    def alarms(outcome, number, codes):
        baselines = outcomes[number - WARM_UP : number], outcomes[:20]
        drops = (np.bincount(CLASSES, outcome - runs.mean(axis=0)) / SIZES for runs in baselines)
        rolling, anchor = ((drop[codes] <= -0.1 + 1e-9).any() for drop in drops)
        found = screen(as_run(outcome), START + timedelta(number / 10), "main", earlier, suite).classes
        return rolling, rolling or anchor, any(row.status == "alarm" and int(row.class_) in codes for row in found)

    for number, passed in enumerate(outcomes):
        if number >= WARM_UP:
            counts[0] += alarms(passed, number, range(len(SIZES)))
        for row, size in enumerate(BREAKS if number >= WARM_UP and number % 10 == 0 else (), 1):
            code, broken = random.integers(len(SIZES)), passed.copy()
            members = random.permutation(np.flatnonzero(code == CLASSES))
            broken[members[: np.searchsorted(np.cumsum(chances[members]), size * SIZES[code]) + 1]] = False
            counts[row] += alarms(broken, number, [code])
        at = START + timedelta(number / 10)
        header = RunHeader(name=str(number), at=at, written=at, cases=len(IDS), errors=0, roster="all")
        earlier.append(Listed(header, partial(as_run, passed)))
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
    with Path(path).open(newline="") as file:
        for row in csv.DictReader(file):
            trials[row["id"]].append(int(row["passed"]))
    rates = [np.mean(passed) for passed in trials.values()]
    return lambda random: random.choice(rates, len(IDS), replace=False)


if __name__ == "__main__":
    sources = {"10% flaky": with_flaky(0.1), "20% flaky": with_flaky(0.2)} | {p: replayed(p) for p in sys.argv[1:]}
    rows, suite = [], scope()
    for name, chances in sources.items():
        random = np.random.default_rng(1)
        quiet, *broken = sum(month(chances(random), random, suite) for _ in range(MONTHS)) / MONTHS
        rows.append([Path(name).name, "false alarms a month", *(f"{n:.2f}" for n in quiet)])
        for size, found in zip(BREAKS, broken, strict=True):
            rows.append(["", f"{100 * size:.0f}-point breaks found", *(f"{10 * n / MONTH:.1%}" for n in found)])
    print(tabulate(rows, ["cases", "", "bare, rolling", "bare, both", "screen"], "github", disable_numparse=True))
