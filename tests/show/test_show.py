from tests.helpers import add, ask, refused, run, said, write_csv

SOURCE = "Refunds take 10 days."


def record(name, day, passed, output):
    rows = [("c1", passed, output, "the judge's view"), ("c10", 1, "another case", "")]
    run("record", write_csv("../r.csv", "id,passed,output,reason", rows), "--name", name, "--at", day)


def test_it_shows_the_case_its_sources_decisions_results_and_answers(docs):
    docs.commit({"help.md": f"# Help\n\n{SOURCE}\n"})
    chat = [
        {"role": "user", "content": "Hi"},
        {"role": "assistant", "content": "Hello"},
        {"role": "user", "content": "How long?"},
    ]
    case = {"id": "c1", "input": chat, "expected": "10 days", "sources": [{"quote": SOURCE}], "date": "2026-01-01"}
    add(case, {"id": "c10"}, options=("--commit", "HEAD"))
    assert "stand unchanged" in said("show", "c1")
    record("v1", "2026-02-01", 1, "It takes 10 days.")
    record("v2", "2026-02-02", 0, "It takes 10 days.")
    record("v3", "2026-02-03", 0, "It takes 99 days.")
    run("edit", "c1", "--expected", "14 days", "--reason", "New policy")
    docs.commit({"help.md": f"# Help\n\n{SOURCE.replace('10', '14')}\n"})
    printed = said("show", "c1", "v1", "v3")
    assert "User: Hi Assistant: Hello User: How long? Expected: 14 days" in printed
    for text in ("takes [-10-] days", "takes {+99+} days", "take [-10-] {+14+} days", "New policy", "judge's view"):
        assert text in printed
    assert "another case" not in printed
    shown = ask("show", "c1")
    assert [(one["run"], one["passes"], one["other_version"]) for one in shown["results"]] == [
        ("v1", 1, True),
        ("v2", 0, True),
        ("v3", 0, True),
    ]
    first, second, third = (one["answer_hash"] for one in shown["results"])
    assert first == second != third
    assert [one["run"] for one in shown["answers"]] == ["v3"]


def test_a_removed_case_is_shown_and_an_erased_one_is_not(suite):
    add({"id": "gone", "input": "Still here?"})
    run("remove", "gone", "--reason", "obsolete")
    assert "removed Question: Still here?" in said("show", "gone")
    run("remove", "gone", "--erase", "--reason", "asked")
    assert "was removed" in refused("show", "gone")
    assert "no case with the id" in refused("show", "never")


def test_a_score_is_shown_by_its_mean_and_never_as_a_failure(suite):
    add({"id": "c"})
    write_csv("../r.csv", "id,trial,f1,latency_ms,output", [("c", 1, 0.5, 100, "one"), ("c", 2, 0.9, 300, "two")])
    run("record", "../r.csv", "--name", "v1", "--metric", "f1")
    for printed in (said("show", "c"), said("show", "c", "../r.csv", "--metric", "f1")):
        assert ": f1 0.7" in printed
        assert "latency_ms 200" in printed
        assert "failed" not in printed
