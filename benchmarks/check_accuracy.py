"""Precision and recall of `check` on invented, model-labelled examples.

Usage: python benchmarks/check_accuracy.py [development]

The held-out set, the default, prints totals only, so that it stays free of tuning.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml
from tabulate import tabulate

from evalsuite import Suite

EXAMPLES = Path(__file__).parent / "check_examples"


def is_reported(example, folder):
    Suite.init(folder)
    case = {"id": "b", "origin": "generated", "input": example["question"], "expected": example["expected"]}
    rows = [case | {"sources": [{"quote": quote} for quote in example.get("sources", ())]}]
    if other := example.get("other"):
        origin = "generated" if example["kind"] == "duplicate" else "sampled"
        rows.append({"id": "a", "origin": origin, "input": other["question"], "expected": other["expected"]})
    if "fact" in example:
        (folder / "manifests/facts.yaml").write_text(yaml.safe_dump({"fact": example["fact"]}))
    (folder / "cases.json").write_text(json.dumps(rows))
    suite = Suite.open(folder, by="benchmark")
    suite.import_cases(folder / "cases.json", adjudicated=True)
    return bool(suite.check(kinds=example["kind"]).findings)


def main(name="held_out"):
    counts = Counter()
    for example in yaml.safe_load((EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8")):
        with tempfile.TemporaryDirectory() as folder:
            reported = is_reported(example, Path(folder))
        for kind in (example["kind"], "all"):
            counts[kind, example["wrong"], reported] += 1
        if name == "development" and reported != example["wrong"]:
            print("missed:" if example["wrong"] else "needless:", example["kind"], example["question"])
    rows = []
    for kind in sorted({kind for kind, _, _ in counts}, key=lambda kind: (kind == "all", kind)):
        found, missed, needless = counts[kind, True, True], counts[kind, True, False], counts[kind, False, True]
        rows.append([kind, f"{found} of {found + needless}", f"{found} of {found + missed}"])
    print(tabulate(rows, ["kind", "precision", "recall"], "github"))


if __name__ == "__main__":
    main(*sys.argv[1:])
