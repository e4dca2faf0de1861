"""How often real rows fail against other real rows, and whether planted defects pass.

Usage: quality_accuracy.py DATA [SPLITS [adult|banking77|bundled [ROWS...]]]
DATA holds adult/{train,holdout}.csv.gz (UCI Adult) and banking77/{train,test,synth_chatgpt}.csv.
`bundled` reads nothing from it. It takes two data sets that ship with statsmodels, on which no gate was developed.
"""

import sys
from collections import Counter
from math import ceil
from pathlib import Path

import numpy as np
import pandas as pd
from statsmodels import datasets

from evalsuite import judge_quality

SPLITS_A_DEFECT = 3  # or one for every five real splits, where that is fewer


def with_copies(rows, train, share):
    count = round(share * len(rows))
    return pd.concat([rows[count:], train[:count]])


def with_duplicates(rows):
    return with_copies(rows, rows[::-1], 0.1)


def shuffled(rows, random, *columns):
    return rows.assign(**{column: random.permutation(rows[column].to_numpy()) for column in columns})


def relabelled(rows, random, column, value, share):
    return rows.assign(**{column: rows[column].mask(random.random(len(rows)) < share, value)})


def nudged(rows, random):
    return rows.assign(fnlwgt=rows.fnlwgt + random.integers(1, 50, len(rows)))


# Each takes fresh real rows, the train rows and a random generator.
TABLE_DEFECTS = {
    "every column shuffled": lambda rows, train, random: shuffled(rows, random, *rows.columns),
    "one column shuffled": lambda rows, train, random: shuffled(rows, random, "income"),
    "a category up 12 points": lambda rows, train, random: relabelled(rows, random, "workclass", "Private", 0.4),
    "a 3% category lost": lambda rows, train, random: rows[rows.race != "Asian-Pac-Islander"],
    "ages up 4 years": lambda rows, train, random: rows.assign(age=rows.age + 4),
    "the commonest mode only": lambda rows, train, random: rows[rows.workclass == "Private"],
    "3% copied": lambda rows, train, random: with_copies(rows, train, 0.03),
    "5% copied, one number nudged": lambda rows, train, random: with_copies(rows, nudged(train, random), 0.05),
    "3% copied, with another job": lambda rows, train, random: with_copies(
        rows, shuffled(train, random, "occupation"), 0.03
    ),
    "10% duplicated": lambda rows, train, random: with_duplicates(rows),
    "5% not numbers": lambda rows, train, random: relabelled(rows.astype(object), random, "age", "forty", 0.05),
}
TEXT_DEFECTS = {
    "a stock opening on 60%": lambda rows, train, random: rows.assign(
        text=rows.text.mask(random.random(len(rows)) < 0.6, "I was wondering whether " + rows.text)
    ),
    "labels shuffled": lambda rows, train, random: shuffled(rows, random, "category"),
    "half the classes lost": lambda rows, train, random: rows[rows.category < "get"],
    "3% copied": lambda rows, train, random: with_copies(rows, train, 0.03),
    "10% copied, one word added": lambda rows, train, random: with_copies(
        rows, train.assign(text=train.text + " thanks"), 0.1
    ),
    "3% copied, one word added": lambda rows, train, random: with_copies(
        rows, train.assign(text=train.text + " thanks"), 0.03
    ),
    "10% duplicated": lambda rows, train, random: with_duplicates(rows),
}


def jittered(rows, random):
    numbers = rows.select_dtypes("number")
    return rows.assign(**numbers + random.normal(0, 0.01, numbers.shape) * numbers.std().to_numpy())


def defects_for(number, flag):
    """For any table, given a column of numbers and one of few values."""
    return {
        "every column shuffled": TABLE_DEFECTS["every column shuffled"],
        "a number up half its spread": lambda rows, train, random: rows.assign(
            **{number: rows[number] + rows[number].std() / 2}
        ),
        "the commonest mode only": lambda rows, train, random: rows[rows[flag] == rows[flag].mode()[0]],
        "3% copied": TABLE_DEFECTS["3% copied"],
        "3% copied, one number nudged": lambda rows, train, random: with_copies(
            rows, train.assign(**{number: train[number] + 0.01}), 0.03
        ),
        "3% copied, every number jittered": lambda rows, train, random: with_copies(
            rows, jittered(train, random), 0.03
        ),
        "10% duplicated": TABLE_DEFECTS["10% duplicated"],
        "5% not numbers": lambda rows, train, random: relabelled(rows.astype(object), random, number, "forty", 0.05),
    }


def verdicts(real, size, holdout_size, seeds, defect=None):
    found, gates = Counter(), Counter()
    for seed in seeds:
        random = np.random.default_rng([size, seed])
        rows = real.iloc[random.permutation(len(real))]
        synthetic, train, holdout = rows[:size], rows[size : 2 * size], rows[2 * size : 2 * size + holdout_size]
        result = judge_quality(defect(synthetic, train, random) if defect else synthetic, train=train, holdout=holdout)
        found[result.verdict] += 1
        gates.update(gate.gate for gate in result.gates if gate.status == "fail")
    by = ", ".join(f"{gate} {count}" for gate, count in gates.most_common(4))
    return found, f"fail {found['fail']:3}  inconclusive {found['inconclusive']:3}  pass {found['pass']:3}  {by}"


def measure(real, sizes, splits, defects):
    """Whether the targets were met."""
    met = True
    for size in sizes:
        for name, holdout_size in (("real, equal holdout", size), ("real, 80/20 split", size // 4)):
            found, line = verdicts(real, size, holdout_size, range(splits))
            met &= found["fail"] <= 0.05 * splits
            print(f"{size:6,}  {name:33} {line}", flush=True)
        for name, defect in defects.items():
            found, line = verdicts(real, size, size, range(min(SPLITS_A_DEFECT, ceil(splits / 5))), defect)
            met &= not found["pass"]
            print(f"{size:6,}  {name:33} {line}", flush=True)
    return met


def adult(data, splits, sizes):
    real = pd.concat([pd.read_csv(data / f"adult/{name}.csv.gz") for name in ("train", "holdout")], ignore_index=True)
    return measure(real, sizes or (300, 2000, 10_000), splits, TABLE_DEFECTS)


def banking77(data, splits, sizes):
    train, test, paraphrases = (
        pd.read_csv(data / f"banking77/{name}.csv") for name in ("train", "test", "synth_chatgpt")
    )
    unseen = train.sample(3000, random_state=0)
    met = True
    for name, rows, seen, wanted in (
        ("paraphrases", paraphrases, train, "fail"),
        ("real text", unseen, train.drop(unseen.index), "pass"),
    ):
        result = judge_quality(rows, train=seen, holdout=test)
        gate = next(gate for gate in result.gates if gate.gate == "discriminator")
        met &= gate.status == wanted
        print(f"{name}: discriminator AUC {gate.value:.3f}, {gate.status}; verdict {result.verdict}", flush=True)
    return measure(pd.concat([train, test], ignore_index=True), sizes or (300, 2000), splits, TEXT_DEFECTS) and met


def bundled(data, splits, sizes):
    """The RAND Health Insurance Experiment (20,190 rows) and Fair's survey on affairs (6,366 rows)."""
    met = True
    for name, number, flag, size in (("randhie", "disea", "idp", 5000), ("fair", "age", "religious", 2000)):
        print(name, flush=True)
        real = getattr(datasets, name).load_pandas().data
        met &= measure(real, sizes or (size,), splits, defects_for(number, flag))
    return met


def main(data, splits=100, only=None, *sizes):
    chosen = [run for run in (adult, banking77, bundled) if only in (None, run.__name__)]
    met = [run(Path(data), int(splits), list(map(int, sizes))) for run in chosen]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main(*sys.argv[1:])
