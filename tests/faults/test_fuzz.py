"""Damaged files give a result or exit 2, never a traceback or a hang. For a long run: --hypothesis-profile long."""

import gzip
import json
import shutil
import tempfile
from contextlib import chdir
from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evalsuite.cli import cli
from evalsuite.corpus.pages.split_html import split_html
from evalsuite.corpus.pages.split_text import split_text
from tests.helpers import add, run

in_one_folder = settings(
    suppress_health_check=list(HealthCheck), deadline=timedelta(seconds=60)
)  # only a hang takes that

FORMAT_1 = Path(__file__).parent.parent / "format1/0.2.0/suite"
PIECES = [
    *(
        b'"',
        b"'",
        b",",
        b";",
        b"\t",
        b"\n",
        b"\r",
        b"\0",
        b"{",
        b"}",
        b"[",
        b"]",
        b":",
        b"- ",
        b"&a ",
        b"*a",
        b"!!",
        b"<",
    ),
    *(b"null", b"true", b"NaN", b"-1", b"1e999", b"9" * 30, b"\\ud800", b"\xff", b"\xef\xbb\xbf", b"[" * 600, b"../"),
    *(b"0000-00-00", b"9999-12-31", b"0001-01-01T00:00:00+14:00", b"<<<<<<< a\n", b"{}", b"[]", b'""'),
]
VALUES = [None, True, -1, 0.5, 10**30, "", " ", "x", "9999-12-31", [], [None], [[]], {}, {"a": None}]
RESULTS = {
    "r.csv": b"id,passed,trial,class,origin,cluster,error\na,1,0,k,real,c,\nb,0,0,k,real,c,\na,,1,k,real,c,timeout\n",
    "r.jsonl": b'{"id": "a", "passed": true, "input": {"q": 1}}\n{"id": "b", "passed": false, "trial": 1}\n',
    "r.yaml": b"results:\n- {id: a, passed: yes}\n- id: b\n  passed: 0\n",
    "r.xml": b'<testsuite timestamp="2026-01-01T00:00:00"><testcase name="t[a]"><properties><property name="case_id" '
    b'value="a"/></properties></testcase><testcase name="t[b]"><failure message="no"/></testcase></testsuite>',
    "inspect.json": b'{"version": 2, "status": "success", "eval": {"task": "t", "model": "m", "created": "2026-01-01", '
    b'"dataset": {"sample_ids": ["a"]}, "config": {"epochs": 1}}, "samples": [{"id": "a", "epoch": 1, "input": "q", '
    b'"metadata": {"class": "k"}, "scores": {"s": {"value": "C"}}}]}',
    "promptfoo.json": b'{"evalId": "e", "results": {"version": 3, "timestamp": "2026-01-01", "results": [{"success": '
    b'true, "score": 1, "testIdx": 0, "promptIdx": 0, "provider": {"id": "p"}, "prompt": {"label": "l"}, "vars": '
    b'{"q": "x"}, "testCase": {"vars": {"q": "x"}, "metadata": {"id": "a"}}, "gradingResult": {"pass": true}}]}}',
}
FORMATS = ("csv", "jsonl", "json", "yaml", "xlsx", "promptfoo", "inspect", "deepeval", "pydantic-evals")


@st.composite
def damaged(draw, content):
    if content.startswith((b"{", b"[")) and draw(st.booleans()):
        whole = content.startswith(b"[") or b"}\n{" not in content
        documents = [json.loads(part) for part in ([content] if whole else content.splitlines())]
        holder = draw(st.sampled_from(list(containers(documents))[1:]))
        holder[draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))] = draw(
            st.sampled_from(VALUES)
        )
        return "\n".join(map(json.dumps, documents)).encode()
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        content = content[:start] + draw(st.sampled_from([b"", *PIECES])) + content[start + draw(st.integers(0, 12)) :]
    return content


def containers(value):
    if value and isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers(item)


def survives(*arguments):
    result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    assert result.exit_code in (0, 1, 2, 3), result.output


@pytest.mark.parametrize("name", RESULTS)
@in_one_folder
@given(data=st.data())
def test_result_files(name, data):
    content = data.draw(damaged(RESULTS[name]))
    Path(name).write_bytes(gzip.compress(content)[:-1] if data.draw(st.integers(0, 20)) == 20 else content)
    survives("compare", name, name)


@pytest.fixture
def exported(suite, request):
    source = {"path": "a.md", "quote": "Logs are kept.", "start_line": 1}
    add({"id": "a", "input": "Why?", "expected": "So.", "sources": [source], "tags": ["t"], "metadata": {"n": 1}})
    add({"id": "b", "input": "How?", "expected": "Thus.", "origin": "sampled", "adjudicated": True})
    run("export", "--to", request.param, "-o", "../exported")
    run("init", "../empty")
    is_yaml = request.param in ("yaml", "promptfoo", "pydantic-evals")
    return Path("../exported").read_bytes(), f"../cases.{'yaml' if is_yaml else 'txt'}"


@pytest.mark.parametrize("exported", FORMATS, indirect=True)
@in_one_folder
@given(data=st.data())
def test_case_files(exported, data):
    content, name = exported
    Path(name).write_bytes(data.draw(damaged(content)))
    survives("-C", "../empty", "import", name, "--origin", "generated", "--dry-run")


@in_one_folder
@given(data=st.data())
def test_the_suites_own_files(data):
    with tempfile.TemporaryDirectory() as folder, chdir(shutil.copytree(FORMAT_1, Path(folder, "suite"))):
        file = data.draw(st.sampled_from(sorted(path for path in Path().rglob("*.*") if path.is_file())))
        file.write_bytes(data.draw(damaged(file.read_bytes())))
        for command in ("audit", "log", "check", "compare v1 v2", "screen v2", "gap v1", "runs --prune"):
            survives(*command.split())


MARKUP = [
    *(
        "\n",
        "\n\n",
        "    ",
        "\t",
        "word",
        "# ",
        "===",
        "---",
        "```",
        "~~~",
        "> ",
        "- ",
        "1. ",
        "|",
        "| --- |",
        "!!! note",
    ),
    *(":::", ".. note::", ".. code-block::", "::", ":ref:`", "`", "*", "[", "](", "<!--", "-->", "{%", "\r", "\x0c"),
    *("<p>", "</p>", "<h2>", "<pre>", "<li>", "<table><tr><td>", "</", "<script>", "<div hidden>", "&#x110000;", "<!["),
]


@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join))
def test_the_docs_splitter(text):
    for blocks in (split_text(text, rest=False), split_text(text, rest=True), split_html(text)):
        assert all(1 <= block.start <= block.end <= len(text.split("\n")) for block in blocks)
