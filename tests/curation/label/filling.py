"""Drawing, filling in and merging CSV sheets."""

import csv
from pathlib import Path

from tests.helpers import ask, write_csv

RIGHT = ("billing", "yes", "")


def draw(*options):
    return ask("label", "sample", *options)["files"]


def read(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, rows):
    write_csv(path, ",".join(rows[0]), [row.values() for row in rows])


def fill(path, usual=RIGHT, **answers):
    columns = ("class", "answer_is_right", "correction")
    save(path, [row | dict(zip(columns, answers.get(row["id"], usual), strict=True)) for row in read(path)])


def merge(*arguments):
    return ask("label", "merge", *arguments)


def manifests():
    return "".join(path.read_text() for path in Path("manifests").rglob("*.*"))
