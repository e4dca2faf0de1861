"""Real folders and real git repositories, and the command line run on them."""

import csv
import json
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from evalsuite.cli import cli

PROGRAM = [sys.executable, "-m", "evalsuite"]


def run(*arguments, code=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def ask(*arguments, code=0):
    return json.loads(run(*arguments, "--json", code=code).stdout)


def said(*arguments, code=0):
    """Everything that it prints, on one line."""
    return " ".join(run(*arguments, code=code).output.split())


def refused(*arguments):
    """The message of a command that must exit 2 and write nothing."""
    before = files_here()
    message = said(*arguments, code=2)
    assert files_here() == before
    return message


def files_here():
    paths = (path for path in Path().rglob("*") if path.is_file())
    return {str(path): path.read_bytes() for path in paths if not path.parts[0].startswith((".evalsuite", ".git"))}


def write_csv(name, header, rows):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return name


def write_jsonl(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return name


def add(*rows, options=()):
    """Import cases, which are generated and of class k unless they say otherwise."""
    rows = [{"origin": "generated", "class": "k"} | row for row in rows]
    return ask("import", write_jsonl("../cases.jsonl", rows), *options)


def add_many(prefix, number, start="2026-01-01", days=1, **fields):
    """Cases spread evenly over some days. They are real if the prefix starts with r."""
    real = {"origin": "sampled", "adjudicated": True} if prefix.startswith("r") else {}
    first = date.fromisoformat(start)
    rows = [{"id": f"{prefix}{n}", "date": str(first + timedelta(n * days // number))} for n in range(number)]
    fields = {name.rstrip("_"): value for name, value in fields.items()}
    return add(*(row | real | fields for row in rows))


def cases(*options):
    return {case["id"]: case for case in ask("cases", *options)["cases"]}


def drop_excerpts():
    """Leave the cases as earlier versions stored them, with sources that rely on git's history."""
    for file in Path("manifests/cases").glob("*.jsonl"):
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        for source in (source for row in rows for source in row.get("sources", ())):
            source.pop("excerpt", None)
        write_jsonl(file, rows)


def declare(text):
    Path("manifests/classes.yaml").write_text(text)


def configure(line):
    settings = Path("evalsuite.yaml")
    settings.write_text(f"{settings.read_text()}\n{line}\n")


class Repository:
    def __init__(self, path):
        self.path = Path(path).resolve()
        self.path.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main")

    def git(self, *arguments):
        return subprocess.check_output(["git", "-C", self.path, *map(str, arguments)], text=True).strip()

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files=None, *options):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "change", *options)
        return self.git("rev-parse", "HEAD")


def still_holds(now, then, reworked):
    """Whether today's JSON says what an earlier version's did, but for the reworked keys. It may have more keys."""
    if isinstance(then, dict):
        return all(still_holds(now[key], value, reworked) for key, value in then.items() if key not in reworked)
    if isinstance(then, list):
        return len(now) == len(then) and all(still_holds(*pair, reworked) for pair in zip(now, then, strict=True))
    return now == (pytest.approx(then) if isinstance(then, float) else then)
