"""Whether `stale` finds changed figures for people's answers that name no source.

Usage: python benchmarks/link_accuracy.py COLLECTION...

Each COLLECTION is gzipped JSON: `pages` maps a path to its text, and each of `cases` has an `id`, an `input`, the
`expected` answer and the `pages` that people marked as its support. The reference answers of MTRAG-UN
(github.com/IBM/mt-rag-benchmark) have all of these. For half of the cases whose answer shares a figure with a marked
page, that figure is changed there. Such a case should be flagged, and one with no changed page should not.
"""

import gzip
import json
import random
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
from made_up import write_pages
from measuring import commit_all
from tabulate import tabulate

from evalsuite import Suite

FIGURE = re.compile(r"(?<![\w.,/-])\d{2,}(?![\w/-]|[.,]\d)")
DRAWS = 3


def with_changed_figures(pages, cases):
    """The new pages, and the cases whose figure changed."""
    pages, outdated = dict(pages), set()
    for case in random.sample(cases, len(cases) // 2):
        in_docs = {figure for path in case["pages"] for figure in FIGURE.findall(pages[path])}
        if shared := sorted(in_docs.intersection(FIGURE.findall(case["expected"]))):
            old = random.choice(shared)
            for path in case["pages"]:
                pages[path] = re.sub(rf"\b{old}\b", str(int(old) + 7), pages[path])
            outdated.add(case["id"])
    return pages, outdated


def tried(folder, pages, cases):
    def commit(state):
        write_pages(folder / "docs", {path: [text] for path, text in state.items()})
        return commit_all(folder / "docs")

    first = commit(pages)
    Suite.init(folder / "suite", corpus=folder / "docs")
    suite = Suite.open(folder / "suite", by="benchmark")
    rows = [{field: case[field] for field in ("id", "input", "expected")} for case in cases]
    suite.import_cases(rows, origin="generated", commit=first)
    changed, outdated = with_changed_figures(pages, cases)
    commit(changed)
    flagged = {case.id for case in suite.stale().cases if case.needs_review}
    intact = {case["id"] for case in cases if all(changed[path] == pages[path] for path in case["pages"])}
    return len(flagged & outdated), len(outdated), len(flagged & intact), len(intact)


def scored(path):
    collection, counts = json.loads(gzip.decompress(path.read_bytes())), np.zeros(4, int)
    for _ in range(DRAWS):
        with tempfile.TemporaryDirectory() as folder:
            counts += tried(Path(folder), collection["pages"], collection["cases"])
    return [path.name, "{} of {}".format(*counts[:2]), "{} of {}".format(*counts[2:])]


if __name__ == "__main__":
    print(tabulate(map(scored, map(Path, sys.argv[1:])), ["", "changed figures found", "needless flags"], "github"))
