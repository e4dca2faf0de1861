"""Write the cases, runs and orders to the folder given, by default sample_suite/data."""

import csv
import sys
from pathlib import Path
from random import Random

from sample_suite.generator import cases, orders, plan, runs
from sample_suite.generator.topics import DATA
from sample_suite.generator.wording import Writer


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main(folder):
    random = Random(plan.SEED)
    writer = Writer(random)
    generated = cases.generated(writer)
    real = cases.real(writer, {name: row.cases for name, row in plan.REAL.items()}, plan.FIRST_HALF, 10_001)
    later = cases.real(writer, plan.LATER, plan.THIRD_QUARTER, 20_001)
    generated_before, generated_after = runs.results(random, generated, plan.GENERATED)
    real_before, real_after = runs.results(random, real, plan.REAL)
    write(folder / "cases/generated.csv", generated)
    write(folder / "cases/real-h1.csv", real)
    write(folder / "cases/real-q3.csv", later)
    write(folder / "runs/v1.csv", runs.with_answers(generated + real, generated_before + real_before))
    releases = runs.answered(Random(plan.SEED), generated + real, generated_after + real_after)
    for name, rows in zip(("v2", "slower", "cheaper"), releases, strict=True):
        write(folder / f"runs/{name}.csv", rows)
    for name, rows in runs.nightly(random, generated, generated_before).items():
        write(folder / f"runs/{name}.csv", rows)
    for name, rows in orders.tables().items():
        write(folder / name, rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DATA)
