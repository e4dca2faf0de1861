"""Taking information away from a failing gate never makes it pass, and a healthy suite passes every gate."""

import os
import random
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from evalsuite.cli import cli
from tests.helpers import Repository, add, ask, declare, run, write_csv

RULE = "Any member of a team can invite guests to a project."
PAGE = f"# Guests\n\n{RULE}\n\n# Billing\n\nInvoices are sent on the first working day of each month.\n"
CLASSES = {"faq": ("sampled", 300), "permission": ("generated", 40), "howto": ("generated", 40)}
IDS = {name: [f"{name}{n}" for n in range(size)] for name, (_, size) in CLASSES.items()}
EVERY = [case_id for ids in IDS.values() for case_id in ids]
COMPARE, SCREEN = ("compare", "../old.csv", "../new.csv"), ("screen", "../new.csv")
GATES = [COMPARE, SCREEN, ("score", "../new.csv"), ("stale",), ("check",), ("audit", "--check")]


def results(name, failing=()):
    rows = [(one, int(one not in failing), "Wrong answer" if one in failing else "") for one in EVERY]
    write_csv(f"../{name}.csv", "id,passed,reason", rows)


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    return tmp_path_factory.mktemp("healthy") / "project"


@pytest.fixture
def healthy(template, tmp_path, monkeypatch):
    """A suite that follows the manual, with its docs in the same repository. It is built once, and copied."""
    if not template.exists():
        repository = Repository(template / "suite")
        monkeypatch.chdir(repository.path)
        repository.commit({"docs/help.md": PAGE, "manifests/facts.yaml": "refunds: {about: refund, value: 30 days}\n"})
        run("init", "--corpus", "docs")
        declare("permission: {critical: true}")
        for name, (origin, _) in CLASSES.items():
            real = {"adjudicated": True} if origin == "sampled" else {}
            rows = [{"id": one, "class": name, "origin": origin, "expected": "Yes."} | real for one in IDS[name]]
            rows[0] |= {"input": f"{name}?", "sources": [{"quote": RULE}]}
            add(*rows, options=("--commit", "HEAD"))
        results("old", IDS["faq"][-60:])
        results("new", IDS["faq"][-60:])
        run("record", "../old.csv", "--name", "live")
        run("audit", "--save")
        repository.commit()
    monkeypatch.chdir(shutil.copytree(template, tmp_path / "project") / "suite")
    return Repository(".")


def test_a_healthy_suite_passes_every_gate_with_no_option(healthy):
    for gate in GATES:
        assert ask(*gate)["doubts"] == []


# Each of these plants a fault, and gives the gates that must fail and the cases that show it.


def real_cases_break(repository):
    results("new", [*IDS["faq"][:45], *IDS["faq"][-60:]])
    return [COMPARE], IDS["faq"][:45]


def a_critical_class_breaks(repository):
    results("new", [*IDS["permission"][:8], *IDS["faq"][-60:]])
    return [COMPARE, SCREEN], IDS["permission"][:8]


def one_critical_case_breaks(repository):
    results("new", [IDS["permission"][5], *IDS["faq"][-60:]])
    return [SCREEN], [IDS["permission"][5]]


def a_plain_class_breaks(repository):
    results("new", [*IDS["howto"][:4], *IDS["faq"][-60:]])
    return [SCREEN], IDS["howto"][:4]


def a_note_overrides_a_source(repository):
    repository.commit({"docs/help.md": PAGE.replace(RULE, f"{RULE}\n\n!!! warning\n\n    Only owners can do this.")})
    return [("stale",)], []


def an_answer_contradicts_a_fact(repository):
    add({"id": "refund", "class": "howto", "input": "How long for a refund?", "expected": "A refund takes 14 days."})
    return [("check",)], []


def a_class_loses_its_cases(repository):
    run("remove", *IDS["howto"], "--reason", "The generator was wrong")
    return [("audit", "--check")], []


# Each of these takes information away, and leaves a trace of it in the other files.


def rewrite(rng, change):
    path = Path(rng.choice(["../old.csv", "../new.csv"]))
    header, *rows = path.read_text().splitlines()
    path.write_text("\n".join([*change([header], rows), ""]))


def drop_rows(rng, telling):
    gone = set(telling) if rng.random() < 0.6 else set(rng.sample(EVERY, rng.randrange(len(EVERY))))
    # From one file only: what both lack at random may be no more than a few timeouts.
    rewrite(rng, lambda header, rows: header + [row for row in rows if row.split(",")[0] not in gone])


def empty_verdicts(rng, telling):
    def emptied(row):
        first, *rest = row.split(",")
        return ",".join([first, "", *rest[1:]]) if first in telling else row

    rewrite(rng, lambda header, rows: header + list(map(emptied, rows)))


def cut_a_file_short(rng, telling):
    rewrite(rng, lambda header, rows: header + rows[: rng.randrange(len(rows) + 1)])


def drop_a_column(rng, telling):
    column = rng.randrange(3)

    def narrowed(row):
        return ",".join(cell for number, cell in enumerate(row.split(",")) if number != column)

    rewrite(rng, lambda header, rows: map(narrowed, header + rows))


def drop_a_class_from_both_runs(rng, telling):
    name = rng.choice(list(CLASSES))
    for path in map(Path, ["../old.csv", "../new.csv"]):
        path.write_text("".join(row for row in path.read_text().splitlines(True) if not row.startswith(name)))


def drop_a_class_from_the_suite(rng, telling):
    name = rng.choice(list(CLASSES))
    for path in Path("manifests/cases").glob("*.jsonl"):
        path.write_text("".join(row for row in path.read_text().splitlines(True) if f'{{"id":"{name}' not in row))


def drop_the_history(rng, telling):
    shutil.rmtree(".git")
    Repository(".").commit()


def drop_the_recorded_runs(rng, telling):
    shutil.rmtree("runs", ignore_errors=True)


def reset_file_times(rng, telling):
    for path in [*Path("..").glob("*.csv"), *Path().glob("[!.]*/**/*")]:
        os.utime(path, (rng.randrange(2**31),) * 2)


def misname_a_settings_file(rng, telling):
    if found := sorted([*Path().glob("evalsuite.yaml"), *Path("manifests").glob("[cf]*s.yaml")]):
        path = rng.choice(found)
        path.rename(path.with_name(rng.choice([f"{path.stem}.yml", f"{path.name}.txt", f"{path.stem[:-1]}.yaml"])))


FAULTS = [
    real_cases_break,
    a_critical_class_breaks,
    one_critical_case_breaks,
    a_plain_class_breaks,
    a_note_overrides_a_source,
    an_answer_contradicts_a_fact,
    a_class_loses_its_cases,
]
LOSSES = [
    drop_rows,
    empty_verdicts,
    cut_a_file_short,
    drop_a_column,
    drop_a_class_from_both_runs,
    drop_a_class_from_the_suite,
    drop_the_history,
    drop_the_recorded_runs,
    reset_file_times,
    misname_a_settings_file,
]


@pytest.mark.parametrize("seed", range(len(LOSSES)))
@pytest.mark.parametrize("fault", FAULTS)
def test_no_failing_gate_passes_for_knowing_less(healthy, fault, seed):
    gates, telling = fault(healthy)
    for gate in gates:
        run(*gate, code=1)
    rng = random.Random(f"{fault.__name__} {seed} {os.environ.get('EVALSUITE_SEED', '')}")
    for loss in [LOSSES[seed], *rng.sample(LOSSES, 2)]:
        loss(rng, telling)
        for gate in gates:
            done = CliRunner().invoke(cli, gate)
            assert done.exit_code in (1, 2, 3), f"after {loss.__name__}: {done.output}"
