"""Missed and needless flags on real docs histories, beside two rules that only ask git.

Usage: python benchmarks/stale_accuracy.py HISTORY...

Each HISTORY folder holds two states of some docs, `before/` and `after/`. `public_data` fetches two.
Each paragraph of `before/` becomes a source, and is labelled by rules that share no code with evalsuite.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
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


def paragraphs(folder):
    """Each paragraph of 60 characters or more, outside fences and headings, with its page and first line."""
    for file in sorted(path for path in folder.rglob("*") if path.suffix in (".md", ".rst")):
        text = re.sub(r"(?ms)^ *```.*?^ *```", lambda fence: "\n" * fence[0].count("\n"), file.read_text("utf-8"))
        for found in re.finditer(r"(?m)(?:^.*\S.*\n?)+", text):
            if len(found[0]) >= 60 and not found[0].startswith("#"):
                yield file.relative_to(folder).as_posix(), text.count("\n", 0, found.start()) + 1, found[0].rstrip()


def words(text):
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\]\([^)]*\)", "]", text)))


def labelled(history):
    """`review` if its words left the docs, `same` if they are still a paragraph, else `either`, which is not scored."""
    before = list(paragraphs(history / "before"))
    copies = Counter(words(text) for _, _, text in before)
    kept = {words(text) for _, _, text in paragraphs(history / "after")}
    pages = (file for file in (history / "after").rglob("*") if file.suffix in (".md", ".rst"))
    everything = " ".join(words(file.read_text("utf-8")) for file in pages)
    for path, line, text in before:
        said = words(text)
        expect = "review" if said not in everything else "same" if said in kept and copies[said] == 1 else "either"
        lines = {"start_line": line, "end_line": line + text.count("\n")}
        yield {"id": f"{path}:{line}", "path": path, "expect": expect} | lines


def checked(history, truth, scratch):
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
    truth = list(labelled(history))
    with tempfile.TemporaryDirectory() as scratch:
        statuses, files = checked(history, truth, Path(scratch))
    rules = {
        "evalsuite": lambda p: statuses.get(p["id"]) in ("gone", "changed", "unanchored"),
        "hunks": lambda p: not files.get(p["path"], set()).isdisjoint(range(p["start_line"], p["end_line"] + 1)),
        "files": lambda p: p["path"] in files,
    }
    changed = [p for p in truth if p["expect"] == "review"]
    intact = [p for p in truth if p["expect"] == "same"]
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
