"""Each page's examples run in order, in a copy of the demo's folder. What a console block shows must be printed.

A command must exit 0, unless its line ends with a comment such as `# exits 1`.
"""

import csv
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from evalsuite import Suite
from evalsuite.cli import cli
from evalsuite.cli.base.root import Globals
from tests.helpers import Repository, run, write_csv

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|console|python|yaml)\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^(?:\$ |\s*(?:- )?run: |\s*)((?:evalsuite|pytest) [^|>\n]*).*?$", re.MULTILINE)
EXITS = re.compile(r"#.*\bexits (\d)", re.IGNORECASE)
# Their examples need another tool or a CI service, so those commands are only parsed.
NOT_RUN = {
    "harnesses.md": ("import", "compare", "record"),
    **dict.fromkeys(("ci.md", "platforms.md"), tuple(cli.commands)),
}


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8").replace("\\\n", " "))


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """With the files that a reader would bring."""
    folder = tmp_path_factory.mktemp("examples") / "demo"
    run("demo", folder)
    with chdir(folder):
        for name, failing in (("old.csv", range(18)), ("new.csv", range(18, 23))):
            write_csv(name, "id,passed", [(f"c{n}", int(n not in failing and n < 240)) for n in range(300)])
        shutil.copy("inbox/generated.csv", "generated.csv")
        shutil.copy("inbox/real-h1.csv", "labelled.csv")
        with Path("labelled.csv").open(encoding="utf-8", newline="") as file:
            header, *labelled = csv.reader(file)
        write_csv("first-150.csv", ",".join(header), labelled[::20])
        with Path("inbox/real-q3.csv").open(encoding="utf-8", newline="") as file:
            asked = [(f"hi, {row['input']}", row["expected"], "team") for row in csv.DictReader(file)][:300]
        write_csv("traffic.csv", "question,answer,plan", asked)
        write_csv("september.csv", "Frage,answer,plan", asked)
        for name, source in (("batch", "synthetic"), ("train", "train"), ("holdout", "holdout")):
            shutil.copy(f"orders/{source}.csv", f"{name}.csv")
        write_csv("retries.csv", "id,passed", [("chat-10001", 1)])
    return folder


def act_as_the_team(words):
    """What the pages leave to the reader: running the harness, and filling in sheets."""
    if words[1] == "init":
        for name in ("manifests", "runs"):
            shutil.rmtree(name)
        Path("evalsuite.yaml").unlink()
    if "results.csv" in words:
        ids = [row["id"] for row in Suite.open().sql("select id from cases where not retired").rows]
        write_csv("results.csv", "id,passed", [(one, "" if one == "chat-10001" else 1) for one in ids])
    for path in Path().rglob("*.xlsx") if {"merge", "--reviewed"} & set(words) else ():
        book = openpyxl.load_workbook(path)
        header, *rows = book.worksheets[0].iter_rows()
        for number, row in enumerate(rows):
            name = "billing" if number == 0 and path.stem.endswith("-bo") else "how_to"
            answers = {"class": name, "answer_is_right": "yes", "accept": "yes"}
            for title, cell in zip(header, row, strict=True):
                cell.value = answers.get(title.value, cell.value)
        book.save(path)


def parse(words):
    cli.commands[words[1]].make_context(words[1], words[2:], obj=Globals(Path()))


def output_of(command, page):
    line, stated = command[1], EXITS.search(command[0])
    words, code = shlex.split(line.partition(" # ")[0]), int(stated[1]) if stated else 0
    if words[0] == "pytest":
        assert subprocess.run([sys.executable, "-m", *words], capture_output=True).returncode == code, line
        return ""
    if words[1] in NOT_RUN.get(page.name, ()):
        parse(words)
        return ""
    act_as_the_team(words)
    words = [
        name
        for word in words
        for name in (sorted(map(str, Path().glob(word))) if "/*" in word or "-*" in word else [word])
    ]
    # With no suite, as for a reader who has only the two files.
    bare = ["--no-suite"] if page.name == "README.md" and "old.csv" in words else []
    when = [] if "--prune" in words else ["--as-of", "2025-09-30"]
    result = CliRunner().invoke(cli, when + words[1:] + bare)
    assert result.exit_code == code, f"{line}\n{result.output}"
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result.stdout


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any("evalsuite " in text for _, text in blocks(page))], ids=lambda p: p.name
)
def test_the_examples_run(page, demo, monkeypatch):
    monkeypatch.chdir(shutil.copytree(demo, "demo"))
    Repository(".").git("update-ref", "refs/remotes/origin/main", "HEAD~")
    for kind, text in blocks(page):
        if named := re.match(r"# (\S+\.\w+)\n", text):
            Path(named[1]).write_text(text, encoding="utf-8")
        elif kind == "python":
            exec(text, {})
        elif kind != "yaml" or page.name == "ci.md":
            printed = "".join(output_of(command, page) for command in COMMAND.finditer(text)).splitlines()
            shown = [line for line in text.splitlines() if kind == "console" and line and not line.startswith("$ ")]
            assert [line for line in shown if line not in printed] == []
