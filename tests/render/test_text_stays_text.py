import csv
import io
import subprocess

import pytest
from markdown_it import MarkdownIt

from tests.helpers import PROGRAM, add, add_many, refused, run, write_csv

pytestmark = pytest.mark.usefixtures("suite")

HOSTILE = "=1|<b>x</b> ![a](http://e.invalid) *b* _c_ `d` @you &amp; \x1b[2J\nz"


def test_a_terminal_gets_no_escape_sequence():
    add({"id": "a", "input": HOSTILE[-10:]})
    assert r"\x1b[2J z" in run("cases").stdout
    assert r"\x1b[2J" in refused("import", write_csv("../a.csv", "id,origin", [("a", "\x1b[2J")]))


def test_markdown_shows_text_as_it_was_typed():
    add({"id": "a__b", "input": HOSTILE})
    tokens = MarkdownIt("commonmark").enable("table").parse(run("cases", "--format", "markdown", "--with-text").stdout)
    cells = [token.children for token in tokens if token.type == "inline"][-4:]
    assert {child.type for cell in cells for child in cell} == {"text"}
    texts = ["".join(child.content for child in cell).replace("\u200b", "") for cell in cells]
    assert (texts[0], texts[3]) == ("a__b", HOSTILE.replace("\x1b", r"\x1b").replace("\n", " "))


def test_csv_holds_no_live_formula():
    add({"id": "a", "input": HOSTILE})
    (row,) = csv.DictReader(io.StringIO(run("cases", "--format", "csv").stdout))
    assert row["input"].startswith("'=1|")


def test_markdown_names_real_cases_by_id_unless_asked():
    add({"id": "r", "origin": "sampled", "adjudicated": True, "input": "SECRET", "expected": "SECRET"})
    runs = [write_csv(f"../{passed}.csv", "id,passed", [("r", passed)]) for passed in (1, 0)]
    edit = ["edit", "r", "--expected", "x", "--reason", "x", "--dry-run"]
    for command, code in ((["cases"], 0), (["compare", *runs], 3), (edit, 0)):
        assert "SECRET" not in run(*command, "--format", "markdown", code=code).output
        assert "SECRET" in run(*command, "--format", "markdown", "--with-text", code=code).output


def test_a_closed_pipe_keeps_the_gates_exit_code():
    add_many("r", 1)
    process = subprocess.Popen(
        [*PROGRAM, "score", write_csv("../a.csv", "id,passed", [("r0", "")])],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 3)
