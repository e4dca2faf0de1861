"""The main commands on a made-up suite, and `compare` beside other tools on two bare files.

Usage: python benchmarks/speed.py [PEERS]

PEERS is a virtual environment with pandas, statsmodels, errorbars and evalci. Without it, no peer is timed.
"""

import csv
import random
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from measuring import EVALSUITE, measure
from tabulate import tabulate

SUITE_SIZES = (3_800, 380_000)
RUN_SIZES = (3_000, 100_000, 1_000_000)
WORDS = ["refund", "order", "label", "invoice", "how", "why", "can", "my", "export", "late", "card", "plan", "seat"]
SCRIPT = """
import sys, pandas
from statsmodels.stats.contingency_tables import mcnemar
both = pandas.read_csv(sys.argv[1]).merge(pandas.read_csv(sys.argv[2]), on="id")
print(mcnemar(pandas.crosstab(both.passed_x, both.passed_y), exact=True))
"""


def write(path, header, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])


def write_runs(folder, size):
    before = [(f"c{n}", int(random.random() < 0.74)) for n in range(size)]
    after = [(name, passed ^ (random.random() < 0.05)) for name, passed in random.sample(before, size)]
    for name, rows in (("a", before), ("b", after)):
        write(folder / f"{name}.csv", "id passed", rows)
        write(folder / f"{name}-peer.csv", "question_id item_id model score", ((id, id, name, p) for id, p in rows))


def on_a_suite(folder, size):
    def case(number):
        origin, day = "generated" if number % 5 == 0 else "sampled", date.today() - timedelta(random.randrange(360))
        return f"c{number}", origin, f"class{number % 12}", day, *(" ".join(random.choices(WORDS, k=12)) for _ in "qa")

    write(folder / "cases.csv", "id origin class date input expected", map(case, range(size)))
    write_runs(folder, size)
    measure(EVALSUITE, "init", folder=folder)
    commands = {
        "import": "import cases.csv --adjudicated",
        "audit, no index": "audit",
        "audit": "audit",
        "cases": "cases",
        "export": "export",
        "edit": "edit c1 --expected x --reason x",
        "record": "record a.csv --name a --at 2100-01-01",
        "compare": "compare a b.csv",
    }
    return {
        name: "{:.2f} s, {} MB".format(*measure(EVALSUITE, *line.split(), folder=folder))
        for name, line in commands.items()
    }


def on_bare_files(folder, size, peers):
    write_runs(folder, size)
    commands = {
        "evalsuite compare": [EVALSUITE, "compare", "a.csv", "b.csv"],
        "evalsuite.compare()": [sys.executable, "-c", "import evalsuite; evalsuite.compare('a.csv', 'b.csv')"],
    }
    if peers:
        programs = Path(peers).absolute() / "bin"
        commands["pandas and statsmodels script"] = [programs / "python", "-c", SCRIPT, "a.csv", "b.csv"]
        commands["errorbars"] = [programs / "errorbars", "compare", "a-peer.csv", "b-peer.csv"]
        if size <= 100_000:  # beyond that it runs out of memory
            commands["evalci"] = [programs / "evalci", "compare", "--format", "csv", "a-peer.csv", "b-peer.csv"]
    repeats = 3 if size <= 100_000 else 1
    return {
        name: "{:.2f} s, {} MB".format(*measure(*line, folder=folder, repeats=repeats))
        for name, line in commands.items()
    }


def report(title, sizes, timed):
    columns = []
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(timed(Path(folder), size))
    rows = [[name, *(column.get(name, "not run") for column in columns)] for name in columns[0]]
    print(tabulate(rows, [title, *(f"{size:,} cases" for size in sizes)], "github"), end="\n\n", flush=True)


if __name__ == "__main__":
    report("in a suite", SUITE_SIZES, on_a_suite)
    report("two bare files", RUN_SIZES, lambda folder, size: on_bare_files(folder, size, "".join(sys.argv[1:2])))
