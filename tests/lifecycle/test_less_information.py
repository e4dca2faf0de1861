"""Taking information away from a failing `stale`, `check` or `audit --check` does not make it pass."""

import os
import random
import shutil
from pathlib import Path

import pytest

from evalsuite import EvalsuiteError, Suite
from tests.helpers import Repository, add, add_many, configure, declare, run

LOGS, RETURNS = "Logs are kept for 30 days.", "Items can be returned within 14 days."
DOCS = {"docs/logs.md": f"# Logs\n\n{LOGS} Owners export them.\n", "docs/returns.md": f"# Returns\n\n{RETURNS}\n"}
GATES = {"stale": Suite.stale, "check": Suite.check, "audit": lambda suite: suite.audit(check=True)}


def exit_code(gate):
    try:
        return GATES[gate](Suite.open(as_of="2099-01-01")).exit_code
    except EvalsuiteError:
        return 2


def note_added(project):
    project.commit({"docs/logs.md": DOCS["docs/logs.md"] + "\n> **Note:** This no longer applies.\n"})


def paragraph_changed(project):
    project.commit({"docs/logs.md": DOCS["docs/logs.md"].replace("Owners", "Only admins")})


def condition_dropped(project):
    quote = "Refunds are paid within 5 days."
    commit = project.commit({"docs/refunds.md": f"{quote} This does not apply to gift cards."})
    add({"id": "bad", "expected": quote, "sources": [quote], "corpus_commit": commit})
    project.commit({"docs/refunds.md": quote})


def figure_not_on_its_page(project):
    add({"id": "bad", "expected": "45 days.", "sources": ["returns.md"]}, options=["--commit", "HEAD"])


def fact_contradicted(project):
    project.write({"manifests/facts.yaml": "cap: {about: goodwill credit, value: $25}"})
    add({"id": "bad", "expected": "Goodwill credits stop at $50."})


def class_declared_and_empty(project):
    declare("legal: {critical: true}")
    run("audit", "--save")


def class_thinly_covered(project):
    add_many("r", 3, class_="thin")
    run("audit", "--save")


FAULTS = {
    note_added: "stale",
    paragraph_changed: "stale",
    condition_dropped: "check",
    figure_not_on_its_page: "check",
    fact_contradicted: "check",
    class_declared_and_empty: "audit",
    class_thinly_covered: "audit",
}


def drop_lines(path, marker):
    if path.exists():
        path.write_text("".join(line for line in path.read_text().splitlines(True) if marker not in line))


def lose_history(chance):
    shutil.rmtree(".git", ignore_errors=True)
    if chance.random() < 0.5:
        Repository(".").commit()


def lose_a_page(chance):
    for page in chance.sample(pages := sorted(Path("docs").glob("*.md")), min(1, len(pages))):
        page.unlink()


def misname_settings(chance):
    file = chance.choice([Path("evalsuite.yaml"), *sorted(Path("manifests").glob("*.yaml"))])
    if file.exists():
        file.rename(file.with_suffix(chance.choice([".yml", ".yaml.bak", ".txt"])))


LOSSES = [
    lose_history,
    lose_a_page,
    misname_settings,
    lambda _: shutil.rmtree("docs", ignore_errors=True),
    lambda _: drop_lines(Path("evalsuite.yaml"), "corpus:"),
    lambda _: Path("manifests/classes.yaml").unlink(missing_ok=True),
    lambda _: [drop_lines(file, '"thin"') for file in Path("manifests/cases").iterdir()],
    lambda _: [os.utime(file, (0, 0)) for file in Path("manifests").rglob("*.*")],
]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failing_gate_does_not_pass_on_less(suite, fault):
    configure("corpus: docs")
    project, gate = Repository(suite), FAULTS[fault]
    rows = [{"id": "logs", "expected": LOGS, "sources": [LOGS]}, {"id": "ok", "expected": "Yes.", "sources": [RETURNS]}]
    add(*rows, options=["--commit", project.commit(DOCS)])
    project.commit()
    assert [exit_code(name) for name in GATES] == [0, 0, 0]
    fault(project)
    project.commit()
    assert exit_code(gate) == 1
    for seed in range(12):
        chance, clone = random.Random(f"{fault.__name__} {seed}"), suite.parent / f"clone{seed}"
        project.git("clone", "-q", *(["--depth", 1] if seed % 2 else []), suite.as_uri(), clone)
        os.chdir(clone)
        for lose in chance.sample(LOSSES, chance.randrange(3)):
            lose(chance)
        assert exit_code(gate) != 0, seed
