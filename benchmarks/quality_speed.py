"""The privacy distances beside SDMetrics, and all gates on 10,000 and 100,000 rows.

Usage: quality_speed.py DATA [PYTHON]
DATA holds adult/{train,holdout,synth_mostly}.csv.gz and banking77/. PYTHON is an interpreter that has sdmetrics.
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import EVALSUITE, measure

from evalsuite.formats.tables.dataset import RawTable
from evalsuite.quality.data.loading import load
from evalsuite.quality.gating import run_gate
from evalsuite.quality.settings import Gates

FILES = ("synth_mostly", "train", "holdout")

SDMETRICS = """
import sys, time, pandas as pd, sdmetrics
from sdmetrics.single_table import DCROverfittingProtection
synthetic, train, holdout = (pd.read_csv(path).head(2000) for path in sys.argv[1:])
kinds = {name: {"sdtype": "numerical" if kind.kind in "if" else "categorical"} for name, kind in train.dtypes.items()}
start = time.perf_counter()
DCROverfittingProtection.compute_breakdown(train, synthetic, holdout, {"tables": {"t": {"columns": kinds}}}, "t")
print(time.perf_counter() - start, sdmetrics.__version__)
"""

GATES = """\
rules: {adults: age >= 17, hours: '"hours-per-week" BETWEEN 1 AND 99'}
protected: [sex, race]
outcome: income
downstream: income
"""


def side_by_side(paths, python):
    """Both sides start from tables in memory, with their libraries imported."""
    frames, times = [pd.read_csv(path).head(2000) for path in paths], []
    for _ in range(3):
        start = time.perf_counter()
        tables = (RawTable.of("", range(len(frame)), frame.to_dict("list")) for frame in frames)
        run_gate(load(*tables, None, Gates()), "dcr")
        times.append(time.perf_counter() - start)
    print(f"dcr on 2,000 rows: {min(times):.2f} s")
    if python:
        seconds, version = subprocess.check_output([python, "-c", SDMETRICS, *paths], text=True).split()
        print(f"SDMetrics {version}: {float(seconds):.1f} s, {float(seconds) / min(times):.0f} times as long")


def more_census(real, rows, random):
    """Real rows with their numbers moved, and a fifth of the jobs and places swapped, so that few are alike."""
    drawn = real.sample(rows, replace=True, random_state=random).reset_index(drop=True)
    for column in ("occupation", "native-country", "workclass"):
        drawn[column] = drawn[column].mask(random.random(rows) < 0.2, random.permutation(drawn[column].to_numpy()))
    return drawn.assign(
        age=drawn.age + random.integers(0, 4, rows),
        fnlwgt=random.permutation(drawn.fnlwgt) + random.integers(0, 999, rows),
    )


def more_text(real, rows, random):
    first, second = (real.sample(rows, replace=True, random_state=random).reset_index(drop=True) for _ in range(2))
    return first.assign(text=first.text + " " + second.text)


def numbers(columns, rows, random):
    return pd.DataFrame(random.normal(size=(rows, columns)).cumsum(axis=1).round(3)).add_prefix("x")


def main(data, python=None):
    paths = [Path(data, f"adult/{name}.csv.gz").resolve() for name in FILES]
    side_by_side(paths, python)
    census, text = pd.concat(map(pd.read_csv, paths[1:])), pd.read_csv(Path(data, "banking77/train.csv"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "census.yaml").write_text(GATES)

        def timed(name, files, *options):
            seconds, peak = measure(
                EVALSUITE, "quality", files[0], "--train", files[1], "--holdout", files[2], *options, folder=folder
            )
            print(f"{name}: {seconds:.1f} s, {peak:,} MB", flush=True)

        timed("census, 10,000 rows against 2 x 24,421", paths, "--gates", "census.yaml")
        for name, make, rows, options in (
            ("census", partial(more_census, census), 100_000, ("--gates", "census.yaml")),
            ("text", partial(more_text, text), 10_000, ()),
            ("text", partial(more_text, text), 100_000, ()),
            ("10 numbers", partial(numbers, 10), 100_000, ()),
            ("200 numbers", partial(numbers, 200), 10_000, ()),
        ):
            for seed, file in enumerate(FILES):
                make(rows, np.random.default_rng(seed)).to_csv(Path(folder, file), index=False)
            timed(f"{name}, {rows:,} rows in each file", FILES, *options)


if __name__ == "__main__":
    main(*sys.argv[1:])
