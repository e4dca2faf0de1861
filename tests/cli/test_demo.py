"""The demo, run once as a user would run it, and the sample that it is built from."""

import csv
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.sparse import csr_array

from evalsuite.cli import cli
from evalsuite.cli.demo import story as demo_story
from evalsuite.cli.demo.steps import Typed

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "sample_suite/data"
JUNE, SEPTEMBER = "2025-06-30", "2025-09-30"

AWKWARD_GIT_SETTINGS = """\
[user]
    useConfigOnly = true
[commit]
    gpgSign = true
[init]
    defaultBranch = trunk
[core]
    autocrlf = true
    hooksPath = ~/hooks
"""


def rows(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def invoke(*arguments):
    return CliRunner().invoke(cli, [str(argument) for argument in arguments])


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


class Demo:
    def __init__(self, folder, output):
        self.folder, self.output = folder, output

    def json(self, *arguments, on=SEPTEMBER):
        return json.loads(invoke("-C", self.folder, *arguments, "--as-of", on, "--json").stdout)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text(AWKWARD_GIT_SETTINGS)
    (home / "hooks").mkdir()
    (home / "hooks/pre-commit").write_text("#!/bin/sh\nexit 1\n")
    (home / "hooks/pre-commit").chmod(0o755)
    (home / "git").mkdir()
    (home / "git/ignore").write_text("docs/\n")
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"HOME": str(home), "XDG_CONFIG_HOME": str(home), "TZ": "Pacific/Auckland"}
    command = [sys.executable, "-m", "evalsuite", "demo"]
    done = subprocess.run(command, cwd=home, env=env, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return Demo(home / "evalsuite-demo", done.stdout)


def test_the_first_audit_and_the_retirements(demo):
    classes = {row["class"]: row for row in demo.json("audit", on="2025-06-29")["classes"]}
    assert sum(row["generated"] for row in classes.values()) == 800
    assert sum(row["generated"] > 0 for row in classes.values()) == 12
    assert sum(row["real"] for row in classes.values()) == 3000
    assert sum(row["generated"] for row in classes.values() if row["action"] == "retire") == 270
    story = {
        "multi_intent": (50, 143, "retire"),
        "identifier_missing": (40, 208, "retire"),
        "contradiction": (46, 3, "keep"),
        "stale_fact": (48, 1, "keep"),
        "freshness": (36, 0, "keep"),
        "permission": (12, 0, "keep"),
        "prompt_injection": (0, 0, "uncovered"),
    }
    assert {name: tuple(classes[name][key] for key in ("generated", "real", "action")) for name in story} == story
    assert classes["multi_intent"]["fidelity"] == classes["identifier_missing"]["fidelity"] == "low"
    assert {name for name, row in classes.items() if not row["sampleable"]} == {"freshness", "permission"}
    assert classes["permission"]["critical"]
    assert len(demo.json("cases", "--origin", "generated", on=JUNE)["cases"]) == 800 - 270


def test_a_class_comes_back_a_quarter_later(demo):
    real = demo.json("cases", "--class", "identifier_missing", "--origin", "sampled")["cases"]
    assert sum(case["date"] > JUNE for case in real) == 34
    decisions = demo.json("log")["decisions"]
    actions = ["edit", "confirm", "edit", "audit", *["retire"] * 4, "audit", "resurrect", "quality"]
    assert [decision["action"] for decision in decisions] == actions
    assert [row["class"] for row in decisions[-3]["classes"] if row["action"] == "resurrect"] == ["identifier_missing"]
    assert len(demo.json("cases", "--origin", "generated")["cases"]) == 800 - 270 + 40


def test_the_score_and_the_release(demo):
    score, comparison = demo.json("score", "v1"), demo.json("compare", "v1", "v2")
    assert (score["cases"], score["rate"]) == (3000, pytest.approx(0.74))
    before, after = rows("runs/v1.csv"), rows("runs/v2.csv")
    flips = Counter(a["passed"] + b["passed"] for a, b in zip(before, after, strict=True) if a["id"].startswith("chat"))
    assert (comparison["verdict"], comparison["gained"], comparison["lost"]) == ("improved", flips["01"], flips["10"])


def test_the_generated_pass_rate_is_shown_by_gap_alone(demo):
    generated = {row["id"] for row in rows("cases/generated.csv")}
    assert sum(row["passed"] == "1" for row in rows("runs/v1.csv") if row["id"] in generated) == 0.91 * 800
    showing = [step.split()[0] for step in demo.output.split("$ evalsuite ") if re.search(r"\b91(\.0)?%", step)]
    assert showing == ["gap"]
    gap = demo.json("gap", "v1")
    assert (gap["gap"], gap["real_only"]) == pytest.approx((0.17, 0.05))


def test_the_screen_catches_the_reranker(demo):
    def passed(name):
        return {row["id"] for row in rows(f"runs/{name}.csv") if row["passed"] == "1"}

    members = {row["id"] for row in rows("cases/generated.csv") if row["class"] == "contradiction"}
    assert [len(passed(name) & members) for name in ("night-4", "reranker")] == [36, 19]  # 78%, then 41%
    assert "ALARM  contradiction -37.0 points in inbox/reranker.csv" in demo.output


def test_the_lost_correlation_is_named_and_the_report_is_written(demo):
    (saved,) = demo.json("log", "--action", "quality")["decisions"]
    assert "correlation" in [gate["gate"] for gate in saved["result"]["gates"] if gate["status"] == "fail"]
    assert "Tarnpost support bot" in (demo.folder / "report.html").read_text(encoding="utf-8")


def test_the_docs_change(demo):
    assert "79 of 3,354 cases need review" in demo.output
    cases = demo.json("stale", "--all")["cases"]
    found = Counter((case["id"].rpartition("-")[0], case["status"]) for case in cases if case["status"] != "moved")
    assert found == {
        ("desktop", "gone"): 5,
        ("ftp-size", "gone"): 4,
        ("api-rate", "changed"): 12 - 1,  # repaired
        ("void", "changed"): 8,
        ("webhook", "changed"): 14,
        ("chat", "changed"): 14,  # real cases, which the import linked
        ("lost-parcel", "changed"): 6,
        ("cut-off", "changed"): 5,
        ("invite", "changed"): 4 - 1,  # confirmed
        ("e503", "context"): 7,
    }
    assert any(case["status"] == "moved" for case in cases)


def test_check_finds_the_planted_answers(demo):
    assert "4 contradicts fact, 22 dropped condition" in demo.output
    findings = demo.json("check", "--all")["findings"]
    wrong = [finding["id"] for finding in findings if finding["kind"] != "duplicate"]
    outdated = ["chat-20854", "chat-20957"]  # real answers that came in after the docs had changed
    assert sorted(wrong) == [*(f"audit-log-{n:02}" for n in range(1, 23)), *outdated]  # the demo repaired four more


def test_the_history_is_the_same_for_everyone(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(demo_story, "STEPS", [step for step in demo_story.STEPS[:2] if not isinstance(step, Typed)])
    assert invoke("demo", tmp_path).exit_code == 0
    assert git(demo.folder, "rev-parse", "main~") == git(tmp_path, "rev-parse", "main")
    assert git(demo.folder, "log", "--format=%cn %cs").split("\n") == [
        "Support team 2025-06-26",
        "Support team 2024-12-16",
    ]


def test_the_narration_types_no_figures():
    assert not [step.says for step in demo_story.STEPS if isinstance(step, Typed) and re.search(r"\d", step.says)]


@pytest.mark.parametrize("name", [".", "notes.txt"])
def test_a_used_folder_or_a_file_is_refused(tmp_path, name):
    (tmp_path / "notes.txt").write_text("mine")
    result = invoke("demo", tmp_path / name)
    assert result.exit_code == 2
    assert "not an empty folder" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_default_is_the_next_free_name_and_a_dry_run_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "evalsuite-demo").mkdir()
    result = invoke("demo", "--dry-run")
    assert result.exit_code == 0
    assert "evalsuite-demo-2" in result.stdout
    assert [path.name for path in tmp_path.rglob("*")] == ["evalsuite-demo"]


def test_an_unexpected_exit_code_stops_the_demo(tmp_path, monkeypatch):
    monkeypatch.setattr(demo_story, "STEPS", [Typed("First.", "init", exits=1), Typed("Second.", "log")])
    result = invoke("demo", tmp_path)
    assert result.exit_code == 4
    assert "`evalsuite init` exited 0, not 1" in result.stderr
    assert "Second." not in result.stdout


def test_the_generator_reproduces_the_data(tmp_path):
    subprocess.run([sys.executable, "-m", "sample_suite.generator", tmp_path], cwd=ROOT, check=True)
    written = {path.relative_to(tmp_path): path.read_bytes() for path in tmp_path.rglob("*.csv")}
    committed = {path.relative_to(DATA): path.read_bytes() for path in DATA.rglob("*.csv")}
    assert [name for name in written | committed if written.get(name) != committed.get(name)] == []


def test_only_the_planted_answers_are_unfaithful():
    def figures(text):
        return set(re.findall(r"[A-Z$]?\d+(?:[,:]\d+)*", text))

    ungrounded, unconditional = [], []
    for case in rows("cases/generated.csv"):
        quotes = " ".join(source["quote"] for source in json.loads(case["sources"]))
        assert quotes
        if figures(case["expected"]) - figures(f"{quotes} {case['input']}"):
            ungrounded.append(case["id"])
        if set(re.findall(r"\b(?:except|unless|If|Only)\b", quotes)) - set(re.findall(r"\w+", case["expected"])):
            unconditional.append(case["id"])
    assert ungrounded == [f"goodwill-{number:02}" for number in range(1, 5)]
    assert unconditional == [f"audit-log-{number:02}" for number in range(1, 23)]
    assert not [page for page in DATA.glob("docs/**/*.md") if figures(page.read_text()) & {"$50", "$25"}]


def test_no_two_inputs_are_near_copies():
    inputs = [row["input"].lower() for path in DATA.glob("cases/*.csv") for row in rows(path)]
    columns = {}
    cells = [
        (row, columns.setdefault(gram, len(columns)))
        for row, text in enumerate(inputs)
        for gram in {text[start : start + 5] for start in range(len(text) - 4)}
    ]
    grams = csr_array((np.ones(len(cells), np.int32), tuple(np.transpose(cells))))
    sizes, shared = grams.sum(axis=1), (grams @ grams.T).tocoo()
    jaccard = shared.data / (sizes[shared.row] + sizes[shared.col] - shared.data)
    assert len(sizes) == len(inputs) and sizes.all()
    assert jaccard[shared.row != shared.col].max() < 0.8
