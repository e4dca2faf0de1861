"""How often 95% intervals hold the true difference of two runs' scores.

Usage: python benchmarks/intervals.py JUDGES PEERS [DRAWS]

JUDGES is a folder with nq301.csv: see `public_judges`. PEERS is a virtual environment with evalstats.
"""

import sys
import warnings
from itertools import combinations
from pathlib import Path

import numpy as np
from measuring import import_peers_from
from public_judges import judged_systems
from scipy import stats
from tabulate import tabulate

from evalsuite.stats.paired import paired

SIZES = (30, 100, 300)
random = np.random.default_rng()


def by_evalsuite(before, after):
    return paired(after - before, None, single_flips=False).interval(0.05)


def by_paired_t(before, after):
    differences = after - before
    reach = stats.t.ppf(0.975, len(before) - 1) * stats.sem(differences)
    return differences.mean() - reach, differences.mean() + reach


def by_bootstrap(before, after):
    return np.quantile(random.choice(after - before, (2000, len(before))).mean(axis=1), (0.025, 0.975))


def by_evalstats(before, after):
    import evalstats

    rows = [
        {"item": item, "model": model, "score": score}
        for model, scores in (("a", after), ("b", before))
        for item, score in enumerate(scores)
    ]
    pair = evalstats.compare(evalstats.load_from(rows), factors="model", score_range=(0, 1)).to_dict()["pairwise"][0]
    return (pair["ci_low"], pair["ci_high"]) if pair["a"] == "a" else (-pair["ci_high"], -pair["ci_low"])


METHODS = {"evalsuite": by_evalsuite, "paired t": by_paired_t, "bootstrap": by_bootstrap, "evalstats": by_evalstats}


def populations(folder):
    """Under each name, pairs of runs to draw cases from."""
    systems = judged_systems(folder / "nq301.csv", "f1")
    scores = [np.array([cases[id]["f1"] for id in sorted(cases)], float) for cases in systems.values()]
    high = random.beta(18, 2, 100_000)
    jittered = np.clip(high + random.normal(0, 0.02, len(high)), 0, 1)
    return {
        "F1 of two systems": list(combinations(scores, 2)),
        "skewed: most near 1": [(random.beta(8, 0.5, 100_000), random.beta(6, 0.5, 100_000))],
        "skewed: 3% collapse to 0": [(high, jittered * (random.random(len(high)) > 0.03))],
    }


def tried(pairs, size, draws):
    held, widths = np.zeros(len(METHODS)), np.zeros(len(METHODS))
    for _ in range(draws):
        before, after = pairs[random.integers(len(pairs))]
        cases, truth = random.integers(len(before), size=size), (after - before).mean()
        low, high = np.array([method(before[cases], after[cases]) for method in METHODS.values()]).T
        held += (low <= truth) & (truth <= high)
        widths += high - low
    return [f"{share:.1%}, {100 * width:.1f}" for share, width in zip(held / draws, widths / draws, strict=True)]


if __name__ == "__main__":
    import_peers_from(sys.argv[2])
    warnings.simplefilter("ignore")
    draws = int(sys.argv[3]) if sys.argv[3:] else 1000
    rows = [
        [name, size, *tried(pairs, size, draws)]
        for name, pairs in populations(Path(sys.argv[1])).items()
        for size in SIZES
    ]
    print(tabulate(rows, ["coverage, and mean width in points", "cases", *METHODS], "github"))
