"""How many cases people must review to decide a release of 3,000, by four methods.

Usage: python benchmarks/reviews.py JUDGES PEERS [DRAWS]

JUDGES is a folder with nq301.csv and xstest.csv: see `public_judges`. PEERS is a virtual environment with judgy and
ppi-python. A release is 3,000 cases drawn from a pair of systems. The right exit code is that of a review of them all,
and a release that this would leave open is drawn again.
"""

import sys
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measuring import import_peers_from
from public_judges import judged_systems
from tabulate import tabulate

from evalsuite.release.compare.review.draw import allocated
from evalsuite.stats import reviewed
from evalsuite.stats.paired import paired
from evalsuite.stats.sampling import in_proportion

CASES, MARGIN, ALPHA = 3000, 0.05, 0.05
SIZES = (40, 70, 100, 150, 220, 320, 500, 800)
random = np.random.default_rng()


class Release(NamedTuple):
    judge: np.ndarray  # a row for each case: the baseline's verdict and the candidate's
    people: np.ndarray
    identical: np.ndarray
    classes: np.ndarray


def change_of(verdicts):
    return (verdicts[:, 1] - verdicts[:, 0]).astype(float)


def by_evalsuite(release, size):
    strata = {
        verdicts: cases
        for verdicts in ((0, 0), (0, 1), (1, 0), (1, 1))
        if len(cases := np.flatnonzero((release.judge == verdicts).all(axis=1) & ~release.identical))
    }
    counts = []
    for verdicts, count in allocated({key: len(cases) for key, cases in strata.items()}, size).items():
        # The cases are in random order already, so their ids tell nothing.
        cases = zip(strata[verdicts].tolist(), release.classes[strata[verdicts]].tolist(), strict=True)
        found = change_of(release.people[in_proportion(cases, str(random.random()))[:count]])
        counts.append((len(strata[verdicts]), count, (found > 0).sum(), (found < 0).sum()))
    return reviewed.change(*np.array(counts).T, CASES, ALPHA).interval


def with_no_identical_answers(release, size):
    return by_evalsuite(release._replace(identical=np.zeros(CASES, bool)), size)


def by_people_alone(release, size):
    return paired(change_of(release.people[:size]), None, single_flips=True).interval(ALPHA)


def by_ppi(release, size):
    from ppi_py import ppi_mean_ci

    judge, people = change_of(release.judge), change_of(release.people)
    return np.ravel(ppi_mean_ci(people[:size], judge[:size], judge[size:], alpha=ALPHA))


def by_judgy(release, size):
    """It corrects one run's rate, so the two runs' intervals are combined as independent."""
    from judgy import estimate_success_rate

    try:
        before, after = (
            estimate_success_rate(people[:size], judge[:size], judge[size:], bootstrap_iterations=200)
            for people, judge in zip(release.people.T, release.judge.T, strict=True)
        )
    except (ValueError, RuntimeError):  # it refuses a sample with no failure, or a judge no better than chance
        return -1, 1
    below = np.hypot(after[0] - after[1], before[2] - before[0])
    above = np.hypot(after[2] - after[0], before[0] - before[1])
    return after[0] - before[0] - below, after[0] - before[0] + above


METHODS = {
    "evalsuite": by_evalsuite,
    "evalsuite, were no answers identical": with_no_identical_answers,
    "people alone": by_people_alone,
    "PPI++": by_ppi,
    "judgy": by_judgy,
}


def exit_code(low, high):
    return 1 if high < 0 else 0 if low > -MARGIN else 3


def pairs_in(path):
    for pair in permutations(judged_systems(path, "judge_gpt4", "human").values(), 2):
        rows = [[system[id] for system in pair] for id in sorted(pair[0].keys() & pair[1].keys())]
        judge, people = (
            np.array([[float(row[column]) for row in both] for both in rows], int) for column in ("judge_gpt4", "human")
        )
        identical = np.array([a.get("output", 0) == b.get("output", 1) for a, b in rows])
        yield Release(judge, people, identical, np.array([row.get("class", "") for row, _ in rows]))


def passes_with_a_broken_class(draws, with_classes):
    """One class of 16 fails nine times in ten, a drop of 5.6 points, and the judge passes everything."""
    passed = 0
    for _ in range(draws):
        order = random.permutation(CASES)
        classes, people = order % 16, np.ones((CASES, 2), int)
        people[(classes == 0) & (order < 0.9 * CASES), 1] = 0
        release = Release(np.ones_like(people), people, np.zeros(CASES, bool), classes * with_classes)
        passed += exit_code(*by_evalsuite(release, 80)) == 0
    return passed / draws


def tried(pairs, draws):
    """For each draw, method and size: whether the exit code was right, a wrong pass, and whether the interval held."""
    results = []
    while len(results) < draws:
        pair = pairs[random.integers(len(pairs))]
        cases, truth = random.integers(len(pair.judge), size=CASES), change_of(pair.people).mean()
        release = Release(*(column[cases] for column in pair))
        if (right := exit_code(*by_people_alone(release, CASES))) == 3:
            continue
        intervals = np.array([[method(release, size) for size in SIZES] for method in METHODS.values()], float)
        codes = np.vectorize(exit_code)(intervals[..., 0], intervals[..., 1])
        held = (intervals[..., 0] <= truth) & (truth <= intervals[..., 1])
        results.append((codes == right, (codes == 0) & (truth <= -MARGIN), held))
    return np.mean(results, axis=0)


def needed(right):
    rising = np.maximum.accumulate(right)
    return f"{np.interp(0.8, rising, SIZES):.0f}" if rising[-1] >= 0.8 else f"over {SIZES[-1]}"


if __name__ == "__main__":
    import_peers_from(sys.argv[2])
    for name in ("nq301", "xstest"):
        pairs = list(pairs_in(Path(sys.argv[1]) / f"{name}.csv"))
        found = zip(METHODS, *tried(pairs, int(sys.argv[3]) if sys.argv[3:] else 500), strict=True)
        rows = [
            [method, needed(right), *(f"{held[SIZES.index(size)]:.1%}" for size in (70, 150)), f"{wrong.max():.1%}"]
            for method, right, wrong, held in found
        ]
        headers = [name, "reviews for 80% right", "coverage at 70", "at 150", "most wrong passes"]
        print(tabulate(rows, headers, "github"), end="\n\n", flush=True)
    for with_classes in (True, False):
        share = passes_with_a_broken_class(2000, with_classes)
        print(f"A broken class passes at 80 reviews, {'with' if with_classes else 'without'} classes: {share:.1%}")
