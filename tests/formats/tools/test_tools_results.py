"""Other tools' logs, written here in the shape that those tools give them."""

import gzip
import json
import shutil
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
import zstandard
from click.testing import CliRunner

from evalsuite.cli import cli
from evalsuite.formats.results.result_rows import Reading
from evalsuite.formats.results.run_files import read_run
from tests.helpers import add, ask, refused, run, said, write_jsonl

REAL = {"origin": "sampled", "adjudicated": True}


def save(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content))
    return name


def tally(*arguments):
    """Cases, errors and rate, whether or not there are enough of them."""
    result = CliRunner().invoke(cli, ["score", *arguments, "--json"])
    assert result.exit_code in (0, 3), result.output
    return tuple(json.loads(result.stdout)[key] for key in ("cases", "errors", "rate"))


def sample(id, value, question=None, **more):
    scores = {} if value is None else {"match": {"value": value}}
    return {"id": id, "epoch": 1, "input": question or f"Q{id}", "metadata": {}, "scores": scores} | more


def inspect_header(ids, task="qa", model="m", **config):
    about = {"task": task, "model": model, "created": "2026-05-01T10:00:00+02:00", "config": config}
    return {"status": "success", "eval": about | {"dataset": {"samples": len(ids), "sample_ids": ids}}}


def inspect_json(name, samples, ids=None, **about):
    return save(name, inspect_header(ids or list({s["id"]: 0 for s in samples}), **about) | {"samples": samples})


def inspect_eval(name, samples, zstd=False):
    cut = [
        {"input": one["input"][:5120] + "...\n(content truncated)"} if len(one["input"]) > 5120 else {}
        for one in samples
    ]
    summaries = [one | short | one.get("summary", {}) for one, short in zip(samples, cut, strict=True)]
    members = {"header.json": inspect_header([one["id"] for one in samples]), "summaries.json": summaries}
    members |= {f"samples/{one['id']}_epoch_1.json": one for one in samples}
    with zipfile.ZipFile(name, "w") as archive:
        for member, value in members.items():
            content = json.dumps(value).encode()
            if not zstd:
                archive.writestr(member, content, zipfile.ZIP_DEFLATED)
                continue
            archive.writestr(member, zstandard.compress(content[:9]) + zstandard.compress(content[9:]))
            info = archive.getinfo(member)  # the central directory, which readers go by, is written on closing
            info.compress_type, info.file_size, info.CRC = 93, len(content), zlib.crc32(content)
    return name


@pytest.mark.parametrize("zstd", [False, True])
def test_inspect_logs_with_errors(zstd):
    samples = [sample("a", "C"), sample("b", "I"), sample("c", "C", error="boom"), sample("d", float("nan"))]
    assert tally(inspect_eval("log.eval", samples, zstd)) == tally(inspect_json("log.json", samples)) == (4, 2, 0.5)


def test_epochs_are_trials_and_an_aborted_logs_cases_are_missing():
    samples = [sample("a", "C"), sample("a", "I", epoch=2), sample("b", "C")]
    assert tally(inspect_json("log.json", samples, ids=["a", "b", "c"], epochs=2)) == (3, 1, 0.75)


def test_scorers_are_never_pooled():
    log = inspect_json("log.json", [sample("a", "C") | {"scores": {"x": {"value": "P"}, "y": {"value": {"ok": True}}}}])
    assert "several metrics: x, y.ok" in refused("score", log)
    assert tally(log, "--metric", "x", "--threshold", "0.6")[2] == 0
    assert tally(log, "--metric", "ok")[2] == 1


def test_numbered_samples_pair_by_their_whole_input():
    questions = [("Context " * 700 + f"question {n}", "CI"[n % 2]) for n in range(100)]
    before = inspect_eval("a.eval", [sample(n, value, text) for n, (text, value) in enumerate(questions, 1)])
    after = inspect_json("b.json", [sample(n, value, text) for n, (text, value) in enumerate(questions[::-1], 1)])
    assert [ask("compare", before, after)[key] for key in ("paired", "gained", "lost")] == [100, 0, 0]


def test_a_folder_holds_one_run_whose_tasks_do_not_collide():
    inspect_json("logs/1.json", [sample("a", "C")], task="one")
    inspect_json("logs/2.json", [sample("a", "I", "Other")], task="two")
    assert [(row["class"], row["rate"]) for row in ask("score", "logs")["classes"]] == [("one", 1), ("two", 0)]
    inspect_json("logs/3.json", [sample("a", "I")], task="one", model="new")
    assert "Choose one with --variant" in refused("score", "logs")
    assert tally("logs", "--variant", "new") == (1, 0, 0)
    inspect_json("logs/3.json", [sample("a", "I")], task="one")
    assert "more than one run" in refused("score", "logs")


def test_a_logs_own_id_time_and_model_are_recorded(suite):
    add({"id": "mine", "date": "2026-01-01"} | REAL)
    run("record", inspect_json("../log.json", [sample(1, "C", metadata={"case_id": "mine"})]), "--name", "a")
    assert [(r["at"], r["model"]) for r in ask("runs")["runs"]] == [("2026-05-01T08:00:00Z", "m")]
    assert ask("score", "a")["cases"] == 1


def promptfoo_row(name, success, provider="old", variables=None, **more):
    test = {"description": name, "vars": variables or {"question": f"About {name}?"}}
    grading = {"pass": success, "reason": "Expected something else", "componentResults": []}
    row = {"success": success, "testCase": test, "vars": test["vars"], "gradingResult": grading, "response": {}}
    return row | {"provider": {"id": "echo", "label": provider}, "prompt": {"label": "p"}} | more


def promptfoo_json(rows):
    return save("out.json", {"results": {"version": 3, "results": rows, "stats": {}}})


def test_promptfoo_errors_are_errors_whatever_it_calls_them():
    outage = {"pass": False, "componentResults": [{"pass": False, "metadata": {"graderError": True}}]}
    rows = [
        promptfoo_row("a", True),
        promptfoo_row("b", False, error="An assertion failed", failureReason=1),
        promptfoo_row("c", False, failureReason=2),
        promptfoo_row("d", False, failureReason=1, gradingResult=outage),
    ]
    assert tally(promptfoo_json(rows)) == tally(write_jsonl("out.jsonl", rows)) == (4, 2, 0.5)
    assert "promptfoo counts 1 error as failed" in said("score", "out.json", code=3)


def test_two_providers_of_one_file_are_compared_and_never_pooled():
    rows = [promptfoo_row(f"t{n}", n > 9 or who == "new", who) for n in range(100) for who in ("old", "new")]
    assert 'each of "new", "old"' in refused("score", promptfoo_json(rows))
    assert ask("compare", "out.json", "--variant", "old", "--variant", "new")["gained"] == 10
    assert 'no results of "nwe"' in refused("score", promptfoo_json(rows[::2]), "--variant", "nwe")


def test_cached_repeats_are_one_trial_and_an_expanded_list_is_no_repeat():
    cached = promptfoo_row("a", True, response={"cached": True})
    expanded = [promptfoo_row("b", n == 0, variables={"question": "Q", "n": n}) for n in range(2)]
    assert tally(promptfoo_json([promptfoo_row("a", True), cached, cached, *expanded])) == (3, 0, 2 / 3)
    assert list(read_run([Path("out.json")], Reading()).trials) == [1, 1, 1]
    # Here the judge changed its mind about one answer.
    assert tally(promptfoo_json([promptfoo_row("a", False), cached, cached])) == (1, 0, 2 / 3)


def test_promptfoo_csv_has_a_block_for_each_provider():
    block = "Status,Score,Grader Reason"
    file = save(
        "out.csv", f"Description,q,[a] p,{block},[b] p,{block}\nx,Q,o,PASS,1,,o,FAIL,0,\ny,R,o,ERROR,0,,o,PASS,1,\n"
    )
    assert (tally(file, "--variant", "a"), tally(file, "--variant", "b")) == ((2, 1, 1), (2, 0, 0.5))


def test_lm_eval_filters_are_variants():
    rows = [
        {"doc_id": n, "doc": {"q": n}, "resps": [], "filter": name, "metrics": ["em"], "em": float(n < right)}
        for name, right in (("strict", 1), ("loose", 3))
        for n in range(4)
    ]
    file = write_jsonl("samples_sums_2026-01-01T00-00-00.0.jsonl", rows)
    assert "--variant" in refused("score", file)
    save("results_2026-01-01T00-00-00.0.json", {"results": {}, "n-samples": {"sums": {"effective": 5}}})
    assert tally(".", "--variant", "loose") == (5, 1, 0.75)


def test_deepeval_ragas_and_pydantic_evals_errors():
    metrics = [[{"name": "m", "success": True}], [{"name": "m", "success": False}], [{"name": "m", "error": "down"}]]
    tests = [
        {"name": f"test_case_{n}", "input": f"Q{n}", "success": n == 0, "metricsData": m} for n, m in enumerate(metrics)
    ]
    ragas = ",user_input,response,faithfulness\n0,Q0,x,0.9\n1,Q1,x,0.1\n2,Q2,x,\n"
    cases = [
        {"name": f"Case {n}", "inputs": n, "assertions": {"a": {"value": True}, "b": {"value": n != 1}}}
        for n in range(3)
    ]
    cases[2]["evaluator_failures"] = [{"name": "Judge"}]
    assert tally(save("a.json", {"testRunData": {"testCases": tests}})) == (3, 1, 0.5)
    assert tally(save("b.csv", ragas), "--threshold", "0.5") == (3, 1, 0.5)
    assert tally(save("c.json", {"cases": cases, "failures": [{"name": "x", "inputs": "x"}]})) == (4, 2, 0.5)


def junit(*tests, total=None):
    cases = "".join(f'<testcase classname="t" name="{name}">{body}</testcase>' for name, body in tests)
    suite = f'<testsuite tests="{total or len(tests)}">{cases}</testsuite>'
    return save("../junit.xml" if Path("evalsuite.yaml").exists() else "junit.xml", suite)


def test_junit_counts_a_test_by_its_last_attempt():
    failed, crashed = '<failure message="assert 1 == 2"/>', '<failure message="openai.APITimeoutError: late"/>'
    teardown = '<error message="failed on teardown"/>'
    tests = [("a", ""), ("a", failed), ("a", teardown), ("b", failed), ("b", ""), ("c", crashed), ("d", "<skipped/>")]
    assert tally(junit(*tests, total=5)) == (4, 2, 0.5)


def test_junit_positions_are_not_paired():
    file = junit(("test[row0]", ""), ("test[row1]", ""))
    assert "by their position" in refused("compare", file, shutil.copy(file, "copy.xml"))
    assert ask("compare", file, "copy.xml", "--map", "id=name", code=3)["paired"] == 2


def test_a_pytest_parameter_names_the_suites_case(suite):
    add({"id": "r-1"} | REAL)
    assert ask("score", junit(("test_answer[r-1]", "")))["rate"] == 1


def zip_bomb():
    with zipfile.ZipFile("bomb", "w") as archive:
        archive.writestr("header.json", "{}")
        archive.writestr("summaries.json", "[]")
        archive.getinfo("summaries.json").file_size = 2**31 - 1
    return Path("bomb").read_bytes()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gzip.compress(b"0" * 2**20) * 300, "expands past the limit"),
        (lambda: gzip.compress(b"id,passed\na,1\n")[:-9], "damaged or cut off"),
        (zip_bomb, "expands past the limit"),
        (lambda: b"PK\x03\x04" + struct.pack("<I", 0), "damaged or cut off"),
        (lambda: b'<!DOCTYPE x [<!ENTITY a "b">]><testsuite>&a;</testsuite>', "XML entities"),
        (lambda: b"<testsuite><testcase", "not valid XML"),
        (lambda: b"PAR1 nothing", "cannot be read as Parquet"),
        (lambda: b'{"eval": {"task": "t"}, "samples": [{}]}', "not laid out like one"),
    ],
)
def test_damaged_or_oversized_files_are_refused(make, message):
    Path("file").write_bytes(make())
    assert message in refused("score", "file")


def test_another_scorer_is_named():
    other = sample("a", None) | {"scores": {"graded": {"value": "C"}}}
    logs = inspect_json("a.json", [sample("a", "C")]), inspect_json("b.json", [other])
    assert "The judge differs (match, then graded)" in said("compare", *logs, code=3)


def test_samples_that_never_ran_count_although_their_origin_is_unknown():
    samples = [sample(name, "C", metadata={"origin": origin}) for name, origin in (("a", "real"), ("b", "generated"))]
    assert tally(inspect_json("log.json", samples, ids=["a", "b", "c"])) == (2, 1, 1)
