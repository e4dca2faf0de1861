"""Every command and its Python call, on made-up suites of three sizes.

Usage: python benchmarks/commands.py [--sizes N,N] [--only 'NAME;NAME'] [--keep FOLDER]

A fifth of the cases are generated, each with a source in the docs, and a fifth of the pages have changed since. One
real case in twenty is not adjudicated. Each figure is one run, on a copy of the suite that has its index.
Only a command that is run "again" also has what an earlier one remembered of stale cases.
--keep reuses the suites in FOLDER.
"""

import argparse
import csv
import json
import os
import random
import shlex
import shutil
import sys
import tempfile
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

from made_up import PARAGRAPHS_A_PAGE, Writer, two_runs, write_csv, write_pages
from measuring import EVALSUITE, commit_all, measure
from tabulate import tabulate

from evalsuite import Suite

CLASSES, CASES_A_PAGE = 12, 100
NO_INDEX = "log, building the index"
SHEETS = ["../sheet-a.csv", "../sheet-b.csv"]
WORK = {
    "import": ("-C ../empty import ../cases.jsonl", "Suite.open('../empty').import_cases('../cases.jsonl')"),
    "cases": ("cases", "suite.cases()"),
    "export": ("export", "suite.export()"),
    "edit": ("edit c1 --expected x --reason x", "suite.edit({'expected': 'x'}, ids='c1', reason='x')"),
    "remove": ("remove c1 --reason x", "suite.remove('c1', reason='x')"),
    "restore": ("restore c2 --reason x", "suite.restore('c2', reason='x')"),
    "log": ("log", "suite.log()"),
    NO_INDEX: ("log", "suite.log()"),
    "show": ("show c1", "suite.show('c1')"),
    "audit": ("audit", "suite.audit()"),
    "audit, again": ("audit", "suite.audit()"),
    "audit, no docs": ("audit --corpus none", "Suite.open(corpus='none').audit()"),
    "retire": ("retire class1 --reason x", "suite.retire('class1', reason='x')"),
    "resurrect": ("resurrect class2 --reason x", "suite.resurrect('class2', reason='x')"),
    "link": ("link", "suite.link()"),
    "stale": ("stale", "suite.stale()"),
    "confirm": ("confirm c0 --drop-gone", "suite.confirm('c0', drop_gone=True)"),
    "check": ("check", "suite.check()"),
    "dismiss": ("dismiss c0 --reason x", "suite.dismiss('c0', reason='x')"),
    "record": ("record ../a.csv --name new", "suite.record('../a.csv', name='new')"),
    "runs": ("runs", "suite.runs()"),
    "runs --prune": ("runs --prune", "suite.prune()"),
    "score": ("score b", "suite.score('b')"),
    "compare": ("compare a b", "suite.compare('a', 'b')"),
    "compare, again": ("compare a b", "suite.compare('a', 'b')"),
    "compare --perturbed": ("compare b --perturbed", "suite.compare_perturbed('b')"),
    "screen": ("screen b", "suite.screen('b')"),
    "flaky": ("flaky", "suite.flaky()"),
    "gap": ("gap b", "suite.gap('b')"),
    "power": ("power", "suite.power()"),
    "label sample": ("label sample --seed 1", "suite.label_sample(seed=1)"),
    "label merge": (f"label merge {' '.join(SHEETS)}", f"suite.label_merge({SHEETS})"),
    "perturb": ("perturb", "suite.perturb()"),
    "discover": ("discover", "suite.discover()"),
    "quality": ("quality", "suite.quality()"),
    "report": ("report -o report.html", "suite.report('report.html')"),
    "sql": (
        "sql 'select class, count(*) from cases group by 1'",
        "suite.sql('select class, count(*) from cases group by 1')",
    ),
}


def made_up_case(number, writer, pages, paths):
    case = {"id": f"c{number}", "class": f"class{number % CLASSES}", "input": writer.sentence()}
    case["date"] = str(date.today() - timedelta(random.randrange(1, 360)))
    if number % 5:
        return case | {"origin": "sampled", "adjudicated": random.random() > 0.05, "expected": writer.sentence()}
    path = random.choice(paths)
    quote = random.choice(pages[path])
    expected = quote.partition("\n")[0] + (" It takes 1234 days." if number == 0 else "")
    return case | {"origin": "generated", "expected": expected, "sources": [{"path": path, "quote": quote}]}


def build(folder, size):
    writer, docs = Writer(None), folder / "docs"
    paths = [f"page-{n}.md" for n in range(size // CASES_A_PAGE)]
    pages = {path: [writer.paragraph() for _ in range(PARAGRAPHS_A_PAGE)] for path in paths}
    cases = [made_up_case(number, writer, pages, paths) for number in range(size)]
    (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    write_pages(docs, pages)
    commit = commit_all(docs)
    Suite.init(folder / "empty")
    Suite.init(folder / "suite", corpus=docs.resolve())
    suite = Suite.open(folder / "suite")
    suite.import_cases(folder / "cases.jsonl", commit=commit)
    unlucky = cases[0]["sources"][0]["path"]
    write_pages(docs, {path: list(map(writer.edited, pages[path])) for path in paths[::5] if path != unlucky})
    commit_all(docs)
    suite.perturb(size=100)
    for name, rows in zip("ab", two_runs([row["id"] for row in suite.sql("select id from cases").rows]), strict=True):
        write_csv(folder / f"{name}.csv", "id passed", rows)
        suite.record(folder / f"{name}.csv", name=name)
    suite.remove("c2", reason="x")
    suite.retire("class2", reason="x")
    suite.label_sample(output=folder / "sheet.csv")
    for sheet in folder.glob("sheet-*.csv"):
        rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
        write_csv(
            sheet, " ".join(rows[0]), ((r | {"class": "class1", "answer_is_right": "yes"}).values() for r in rows)
        )


def on_a_copy(folder, command, name):
    """Files are only ever replaced whole, so links to them serve as copies. The index is changed in place."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        copy = shutil.copytree(
            folder, Path(scratch, "copy"), copy_function=os.link, ignore=shutil.ignore_patterns("docs", ".evalsuite*")
        )
        if name != NO_INDEX:
            forgotten = None if name.endswith("again") else shutil.ignore_patterns("stale.db")
            shutil.copytree(folder / "suite/.evalsuite", copy / "suite/.evalsuite", ignore=forgotten)
        return measure(*command, folder=copy / "suite")


def timings(folder, name):
    line, call = WORK[name]
    python = [sys.executable, "-c", f"from evalsuite import Suite; suite = Suite.open(); {call}"]
    return [on_a_copy(folder, way, name) for way in ([EVALSUITE, *shlex.split(line)], python)]


def main(sizes, names, home):
    found = {name: [] for name in names}
    for size in sizes:
        if not (folder := home / str(size)).exists():
            folder.mkdir(parents=True)
            build(folder, size)
        measure(EVALSUITE, "audit", folder=folder / "suite")  # brings the index and the cache up to date
        for name in names:
            found[name].append(timings(folder, name))
            print(size, name, found[name][-1], file=sys.stderr, flush=True)
    rows = []
    for name, by_size in found.items():
        cells = [f"{' / '.join(f'{s:.1f}' for s, _ in ways)}, {max(mb for _, mb in ways):,}" for ways in by_size]
        steps = [step for small, large in pairwise(by_size) for step in zip(small, large, strict=True)]
        growth = (max((large[part] / small[part] for small, large in steps), default=1) for part in (0, 1))
        rows.append([f"`{name}`", *cells, "{:.1f}, {:.1f}".format(*growth)])
    print("Seconds for the command / the Python call, and the peak in MB.\n")
    print(tabulate(rows, ["", *(f"{size:,} cases" for size in sizes), "growth"], "github", disable_numparse=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", default="3800,38000,380000")
    parser.add_argument("--only", default=";".join(WORK))
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(list(map(int, given.sizes.split(","))), given.only.split(";"), given.keep or Path(temporary))
