"""What `check` and `stale` find in text that people labelled, and what they flag wrongly.

Usage: python benchmarks/labelled_text.py [--models] FILE...

Each FILE is JSON Lines. A row has an `id`, a `label` that is 1 where it should be flagged, and one of these:

    question, answer, source    is the answer unsupported? (VitaminC, WiCE, SummEdits)
    old, new                    did the edit change a fact? (SummEdits, FeverSymmetric)
    a, b                        do two questions ask the same? (the Stack Exchange pairs of SemEval-2016)
"""

import json
import sys
import tempfile
from pathlib import Path

from made_up import write_pages
from measuring import commit_all
from tabulate import tabulate

from evalsuite import Suite


def suite_of(folder, cases, commit=None):
    Suite.init(folder / "suite", corpus=folder / "docs" if commit else None)
    suite = Suite.open(folder / "suite", by="benchmark")
    suite.import_cases(cases, origin="generated", commit=commit)
    return suite


def unsupported(folder, rows, models):
    cases = [
        {"id": row["id"], "input": row["question"], "expected": row["answer"], "sources": [{"quote": row["source"]}]}
        for row in rows
    ]
    findings = suite_of(folder, cases).check(models=models).findings
    return {flaw.id for flaw in findings if flaw.kind in ("ungrounded", "unsupported")}


def changed_facts(folder, rows, models):
    def commit(state):
        write_pages(folder / "docs", {f"{row['id']}.md": [row[state]] for row in rows})
        return commit_all(folder / "docs")

    cases = [{"id": row["id"], "sources": [{"path": f"{row['id']}.md", "quote": row["old"]}]} for row in rows]
    suite = suite_of(folder, cases, commit("old"))
    commit("new")
    return {case.id for case in suite.stale(models=models).cases if case.kind == "fact" or case.status == "gone"}


def duplicates(folder, rows, models):
    ids = {text: f"q{n}" for n, text in enumerate(sorted({row[side] for row in rows for side in "ab"}))}
    suite = suite_of(folder, [{"id": id, "input": text} for text, id in ids.items()])
    pairs = [{flaw.id, flaw.place} for flaw in suite.check(kinds="duplicate", models=models).findings]
    return {row["id"] for row in rows if {ids[row["a"]], ids[row["b"]]} in pairs}


def scored(path, models):
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    task = unsupported if "source" in rows[0] else changed_facts if "old" in rows[0] else duplicates
    with tempfile.TemporaryDirectory() as folder:
        flagged = task(Path(folder), rows, models)
    faulty, sound = ({row["id"] for row in rows if row["label"] == label} for label in (1, 0))
    return [path.stem, *(f"{len(flagged & ids)} of {len(ids)}" for ids in (faulty, sound))]


if __name__ == "__main__":
    files = [Path(name) for name in sys.argv[1:] if name != "--models"]
    print(tabulate([scored(file, "--models" in sys.argv) for file in files], ["", "found", "false flags"], "github"))
