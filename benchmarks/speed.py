"""`compare` on two bare files beside other tools, the commands that must feel instant, and `screen` after a year.

Usage: python benchmarks/speed.py [PEERS]

PEERS is a virtual environment with pandas and statsmodels. errorbars, evalci, evalstats and inspect-ai are timed too
if it holds them. Without it, no peer is timed.
"""

import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
from made_up import two_runs, write_csv
from measuring import EVALSUITE, measure
from tabulate import tabulate

from evalsuite import Suite
from evalsuite.store.runs import load_run, run_file

RUN_SIZES = (3_000, 100_000, 1_000_000)
SCRIPT = """
import sys, pandas
from statsmodels.stats.contingency_tables import mcnemar
both = pandas.read_csv(sys.argv[1]).merge(pandas.read_csv(sys.argv[2]), on="id")
print(mcnemar(pandas.crosstab(both.passed_x, both.passed_y), exact=True))
"""
EVALSTATS = """
import evalstats, pandas
both = pandas.concat(pandas.read_csv(f"{name}.csv").assign(model=name) for name in "ab").rename(columns={"id": "item"})
print(evalstats.compare(evalstats.load_from(both), factors="model", score_range=(0, 1)).to_dict()["pairwise"])
"""
METRICS = "score recall faithfulness latency_ms cost"


def timed(commands, folder, repeats):
    return {
        name: "{:.2f} s, {:,} MB".format(*measure(*line, folder=folder, repeats=repeats))
        for name, line in commands.items()
        if Path(line[0]).exists()
    }


def on_bare_files(folder, size, peers):
    for name, rows in zip("ab", two_runs([f"c{n}" for n in range(size)]), strict=True):
        write_csv(folder / f"{name}.csv", "id passed", rows)
        write_csv(folder / f"{name}-peer.csv", "question_id item_id model score", ((id, id, name, p) for id, p in rows))
    quick = {
        "`evalsuite compare`": [EVALSUITE, "compare", "a.csv", "b.csv"],
        "`evalsuite.compare()`": [sys.executable, "-c", "import evalsuite; evalsuite.compare('a.csv', 'b.csv')"],
    }
    slow = {}
    if peers:
        quick["a pandas and statsmodels script"] = [peers / "python", "-c", SCRIPT, "a.csv", "b.csv"]
        slow["errorbars"] = [peers / "errorbars", "compare", "a-peer.csv", "b-peer.csv"]
        if size <= 100_000:  # beyond that it runs out of memory
            slow["evalci"] = [peers / "evalci", "compare", "--format", "csv", "a-peer.csv", "b-peer.csv"]
    return timed(quick, folder, 5) | timed(slow, folder, 3 if size <= 100_000 else 1)


def on_scores(folder, size, metrics, peers):
    """Continuous scores, in another order in each file."""
    rng, names = np.random.default_rng(), METRICS.split()[:metrics]
    before = rng.beta(5, 2, (size, metrics))
    for name, scores in zip("ab", (before, np.clip(before + rng.normal(0, 0.1, before.shape), 0.001, 1)), strict=True):
        rows = [(f"c{n}", *row) for n, row in enumerate(scores.round(4).tolist())]
        write_csv(folder / f"{name}.csv", f"id {' '.join(names)}", random.sample(rows, size))
    call = "import evalsuite; evalsuite.compare('a.csv', 'b.csv', metric='score')"
    commands = {
        "`evalsuite compare`": [EVALSUITE, "compare", "a.csv", "b.csv", "--metric", "score"],
        "`evalsuite.compare()`": [sys.executable, "-c", call],
    }
    has_peer = peers and metrics == 1 and any(peers.parent.glob("lib/*/site-packages/evalstats"))
    peer = {"evalstats": [peers / "python", "-c", EVALSTATS]} if has_peer else {}
    return timed(commands, folder, 3) | timed(peer, folder, 3 if size < 100_000 else 1)


def on_the_sample(folder, peers):
    subprocess.run([EVALSUITE, "demo", folder], check=True, stdout=subprocess.DEVNULL)
    commands = {f"`evalsuite {name}`": [EVALSUITE, name] for name in ("--help", "cases", "export", "stale", "log")}
    return timed(commands | ({"`inspect --help`": [peers / "inspect", "--help"]} if peers else {}), folder, 5)


def after_a_year(folder):
    """Ten runs a day of 530 cases. Thirty of them joined half way, and one class broke three months ago."""
    Suite.init(folder)
    suite, now = Suite.open(folder), datetime.now(UTC)
    ids = [f"c{n:03}" for n in range(530)]
    suite.import_cases([{"id": one, "class": f"k{n // 53}"} for n, one in enumerate(ids)], origin="generated")
    files = [suite.record([{"id": one, "passed": 1} for one in ids[:n]], name=str(n)).files[0] for n in (500, 530)]
    models = [load_run(folder / name) for name in files]
    shutil.rmtree(folder / "runs/main")
    (folder / "runs/main").mkdir()
    for number in range(3650):
        model = models[number > 1825]
        passed = np.array(
            [random.random() > 0.3 * (n % 10 == 0) and not (n < 17 and number > 2750) for n in range(len(model.ids))]
        )
        header = model.header.model_copy(update={"name": f"r{number}", "at": now - timedelta(365 - number / 10)})
        name, content = run_file(replace(model, header=header, passes=passed * 1, failures=1 - passed), "runs")
        (folder / name).write_bytes(content)
    write_csv(folder / "now.csv", "id passed", zip(ids, passed * 1, strict=True))
    fresh = "import shutil; shutil.rmtree('.evalsuite', ignore_errors=True); from evalsuite.cli import main; main()"
    commands = {
        "`screen`, no index": [sys.executable, "-c", fresh, "screen", "now.csv"],
        "importing its libraries": [
            sys.executable,
            "-c",
            "import click, filelock, numpy, pydantic.main, sqlite_utils, tabulate, yaml",
        ],
    }
    return timed(commands, folder, 5)


def report(title, columns):
    rows = [
        [name, *(column.get(name, "not run") for column in columns.values())] for name in next(iter(columns.values()))
    ]
    print(tabulate(rows, [title, *columns], "github"), end="\n\n", flush=True)


def in_scratch(work, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        return work(Path(folder), *arguments)


if __name__ == "__main__":
    peers = Path(sys.argv[1]).absolute() / "bin" if sys.argv[1:] else None
    report("on the sample", {"time": in_scratch(on_the_sample, peers)})
    report("a year of runs", {"time": in_scratch(after_a_year)})
    report("two CSV files", {f"{size:,} cases": in_scratch(on_bare_files, size, peers) for size in RUN_SIZES})
    shapes = zip(RUN_SIZES, (1, 1, 5), strict=True)
    report("scores", {f"{size:,} by {many}": in_scratch(on_scores, size, many, peers) for size, many in shapes})
