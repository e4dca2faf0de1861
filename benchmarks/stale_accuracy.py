"""Missed and needless flags on real docs histories, beside two rules that only ask git.

Usage: python benchmarks/stale_accuracy.py HISTORY...

Each HISTORY folder holds two states of some docs, `before/` and `after/`, and `truth.jsonl` with a line for each
paragraph of `before/`: its `id`, `path`, `start_line`, `end_line`, and `expect`, which is `review` (its words are no
longer in the docs), `same`, `markup` (only markup or punctuation differs) or `either` (not scored).
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import commit_all
from tabulate import tabulate

from evalsuite import Suite


def changed_lines(repository):
    """For each old file in git's diff, the old lines of its hunks."""
    command = ["git", "-C", repository, "-c", "core.quotepath=off", "diff", "-U0", "-M", "HEAD~", "HEAD"]
    files, lines = {}, None
    for line in subprocess.check_output(command, text=True).split("\n"):
        if header := re.match(r"diff --git a/(.*) b/", line):
            lines = files.setdefault(header[1], set())
        elif hunk := re.match(r"@@ -(\d+)(?:,(\d+))? ", line):
            lines.update(range(int(hunk[1]), int(hunk[1]) + int(hunk[2] or 1)))
    return files


def judge(history, truth, scratch):
    docs = shutil.copytree(history / "before", scratch / "docs", copy_function=shutil.copyfile)
    commit = commit_all(docs)
    rows = []
    for paragraph in truth:
        lines = (docs / paragraph["path"]).read_text(encoding="utf-8").split("\n")
        quote = "\n".join(lines[paragraph["start_line"] - 1 : paragraph["end_line"]])
        rows.append({"id": paragraph["id"], "sources": [{"path": paragraph["path"], "quote": quote}]})
    (scratch / "cases.json").write_text(json.dumps(rows))
    subprocess.run(["git", "-C", docs, "rm", "-rq", "."], check=True)
    shutil.copytree(history / "after", docs, copy_function=shutil.copyfile, dirs_exist_ok=True)
    commit_all(docs)
    Suite.init(scratch / "suite", corpus=docs)
    suite = Suite.open(scratch / "suite", by="benchmark")
    suite.import_cases(scratch / "cases.json", origin="generated", commit=commit)
    return {case.id: case.status for case in suite.stale().cases}, changed_lines(docs)


def measured(history):
    truth = [json.loads(line) for line in (history / "truth.jsonl").read_text().splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        statuses, files = judge(history, truth, Path(scratch))
    rules = {
        "evalsuite": lambda p: statuses.get(p["id"]) in ("gone", "changed", "unanchored"),
        "hunks": lambda p: not files.get(p["path"], set()).isdisjoint(range(p["start_line"], p["end_line"] + 1)),
        "files": lambda p: p["path"] in files,
    }
    changed = [p for p in truth if p["expect"] == "review"]
    intact = [p for p in truth if p["expect"] in ("same", "markup")]
    context = list(statuses.values()).count("context")
    return {
        "history": history.name,
        "paragraphs": len(truth),
        "changed": len(changed),
        "missed": sum(not rules["evalsuite"](p) for p in changed),
        **{f"needless: {name}": sum(map(flags, intact)) for name, flags in rules.items()},
        "context": f"{context} ({context / len(truth):.1%})",
    }


if __name__ == "__main__":
    print(tabulate([measured(Path(history)) for history in sys.argv[1:]], "keys", "github"))
