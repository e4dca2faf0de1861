"""What a system said is kept beside the suite, never in git, and goes when its case or its run does."""

import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from evalsuite import Suite
from evalsuite.store.cache import FileCache
from tests.helpers import Repository, add, ask, cases, configure, refused, run, said, write_csv, write_jsonl

PRIVATE = Path(".evalsuite-private")
REAL = {"origin": "sampled", "adjudicated": True, "date": "2026-01-01"}


def results(name, broken=(), said="{name}said{n:02} in 30 days"):
    rows = [(f"r{n}", int(n not in broken), said.format(name=name, n=n), f"{name}why{n:02}") for n in range(20)]
    return write_csv(f"../{name}.csv", "id,passed,output,reason", [*rows, ("g", 1, f"{name}made", "")])


def holding(word):
    return [str(path) for path in Path().rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


@pytest.fixture
def recorded(suite):
    add(
        *(REAL | {"id": f"r{n}", "input": f"question {n}?", "expected": f"reference {n}"} for n in range(20)),
        {"id": "g"},
    )
    run("record", results("old"), "--name", "old", "--at", "2026-02-01")
    run("record", results("new", [7]), "--name", "new", "--at", "2026-02-02")


@pytest.mark.parametrize("runs", [("old", "new"), ("../old.csv", "../new.csv")])
def test_a_flip_shows_its_question_reference_answers_and_reason(recorded, runs):
    printed = said("compare", *runs, code=3)
    for text in ("Question: question 7?", "Expected: reference 7", "[-oldsaid07-] in", "{+newsaid07+} in", "newwhy07"):
        assert text in printed
    assert "said08" not in printed
    assert "said07" not in said("compare", *runs, "--format", "markdown", code=3) + said(
        "compare", *runs, "--json", code=3
    )
    assert "~~oldsaid07~~" in said("compare", *runs, "--format", "markdown", "--with-text", code=3)


@pytest.mark.parametrize("ignore", ["/.evalsuite/\n/.evalsuite-*\n", ""])
def test_git_gets_no_answer(recorded, ignore):
    Path(".gitignore").write_text(ignore)
    repository = Repository(".")
    repository.commit()
    assert holding("said07")
    assert set(holding("said07")).isdisjoint(repository.git("ls-files").splitlines())


def test_absent_answers_change_no_verdict_and_come_back_from_the_file(recorded):
    before = ask("compare", "old", "new", code=3)
    shutil.rmtree(PRIVATE)
    after = ask("compare", "old", "new", code=3)
    assert before | {"notes": []} == after | {"notes": []}
    assert "`evalsuite record FILE --name new`" in after["notes"][-1]
    run("edit", "r3", "--expected", "another", "--reason", "wrong")
    run("remove", "r4", "--erase", "--reason", "asked")
    assert "another run" in refused("record", results("other", [7]), "--name", "new")
    assert "Restored 20 answers" in said("record", "../new.csv", "--name", "new")
    assert "newsaid07" in said("show", "r7", "new")
    assert holding("said04") == []
    assert len(ask("runs")["runs"]) == 2


def test_a_file_is_still_taken_for_its_recording(recorded):
    assert 'is the recorded run "new"' in said("screen", "../new.csv", "--at", "2026-02-02")


def test_erasure_takes_a_cases_answers_and_no_others(recorded):
    run("remove", "r7", "--erase", "--reason", "asked", "--dry-run")
    assert len(holding("said07")) == 2
    run("remove", "r7", "--erase", "--reason", "asked")
    assert holding("said07") == holding("why07") == []
    assert len(holding("said08")) == 2


def test_erasure_deletes_the_models_cache(recorded):
    FileCache(Path(), "models").write({b"key": b"zzvector"})
    assert holding("zzvector")
    run("remove", "r7", "--erase", "--reason", "asked")
    assert holding("zzvector") == []


def test_a_colleagues_erasure_is_reported_until_reconcile(recorded):
    shutil.move(PRIVATE, "../mine")
    run("remove", "r7", "--erase", "--reason", "asked")
    shutil.move("../mine", PRIVATE)
    assert "still holds answers" in said("cases")
    run("reconcile", "--reason", "pulled")
    assert holding("said07") == []
    assert "still holds" not in said("cases")


def test_store_text_off_keeps_answers_to_generated_cases_only(recorded):
    configure("store_text: false")
    assert "said07" not in said("show", "r7", "old", "new")
    run("reconcile", "--reason", "policy")
    run("record", results("next"), "--name", "next")
    assert holding("said0") == []
    assert "nextmade" in said("show", "g")
    assert "name the result files" in said("show", "r7", "next")
    assert "nextsaid07" in said("show", "r7", "../next.csv")


def test_pruning_a_run_deletes_its_answers(suite):
    add({"id": "g"})
    for day in range(1, 46):
        run(
            "record",
            write_csv("../r.csv", "id,passed,output", [("g", 1, f"day{day:02}")]),
            "--name",
            f"n{day}",
            "--at",
            date(2020, 1, 1) + timedelta(day),
        )
    gone = {int(header["name"][1:]) for header in ask("runs", "--prune")["pruned"]}
    assert gone
    assert {day for day in range(1, 46) if not holding(f"day{day:02}")} == gone


@pytest.mark.parametrize(
    ("setting", "kept"), [("", False), ("personal_data: mask", False), ("personal_data: keep", True)]
)
def test_personal_data_in_answers_is_masked_unless_the_suite_keeps_it(recorded, setting, kept):
    configure(setting)
    run("record", results("next", said="Sent to jane.doe@gmail.com"), "--name", "next")
    assert bool(holding("jane.doe")) == kept


def test_of_several_trials_the_failing_one_is_shown(suite):
    add(REAL | {"id": "r"})
    write_csv("../a.csv", "id,trial,passed,output", [("r", 1, 0, "worse"), ("r", 2, 1, "good"), ("r", 3, 1, "good")])
    write_csv("../b.csv", "id,trial,passed,output", [("r", 1, 1, "fine"), ("r", 2, 0, "bad"), ("r", 3, 0, "bad")])
    run("record", "../a.csv", "--name", "a")
    (flip,) = Suite.open().compare("a", "../b.csv").flipped
    assert (flip.before.output, flip.after.output) == ("good", "bad")


def test_answers_follow_results_that_are_matched_by_input(recorded):
    rows = [{"input": f"question {n}?", "passed": True, "output": {"text": f"by input {n}"}} for n in range(20)]
    run("record", write_jsonl("../i.jsonl", rows), "--name", "inputs")
    assert ask("show", "r12", "inputs")["answers"][0]["trials"][0]["output"] == {"text": "by input 12"}


def test_a_damaged_line_counts_as_absent(recorded):
    (file,) = PRIVATE.rglob("new-*")
    file.write_text(file.read_text().replace('{"id":"r7"', "{"))
    assert "evalsuite record FILE" in said("compare", "old", "new", code=3)
    run("remove", "r7", "--erase", "--reason", "asked")
    assert holding("said07") == []


def test_without_a_suite_a_case_with_no_id_goes_by_its_question():
    write_csv("a.csv", "input,passed,output", [("Where is it?", 1, "Here"), ("How long?", 1, "A day")])
    write_csv("b.csv", "input,passed,output", [("Where is it?", 0, "Here"), ("How long?", "", "")])
    printed = said("compare", "a.csv", "b.csv", code=3)
    assert "q-" not in printed + said("score", "b.csv", code=3)
    assert '(1): "How long?"' in printed
    assert "The answers are the same" in printed
    assert "Where" not in said("compare", "a.csv", "b.csv", "--format", "markdown", code=3)


def test_with_store_text_off_an_id_that_is_a_question_is_hashed_and_still_pairs(suite):
    configure("store_text: false")
    asked = [f"why was zebra charged {n} times?" for n in range(3)]
    rows = [*(REAL | {"id": one, "input": one} for one in asked), {"id": f"{asked[0]}~typos", "parent": asked[0]}]
    add(*rows)
    assert add(*rows)["unchanged"] == 4
    assert [case["parent"] in cases() for case in cases().values() if case.get("parent")] == [True]
    for name, ids in (("ids", asked), ("tests", [f"test_bot[{one}]" for one in asked])):
        run("record", write_csv("../r.csv", "id,passed", zip(ids, (1, 1, 0), strict=True)), "--name", name)
        assert ask("score", name)["rate"] == pytest.approx(2 / 3)
    assert ask("show", asked[2])["results"][0]["failures"] == 1
    assert len(ask("remove", asked[0], "--erase", "--reason", "asked")["cases"]) == 2
    assert holding("zebra") == []
    assert "zebra" not in json.dumps(ask("log"))
