"""Scores, rubrics, latency and guards, in files and in recorded runs."""

import json
from pathlib import Path

import pytest

import evalsuite
from tests.helpers import add_many, ask, configure, refused, run, said, write_csv


def two_runs(columns, *groups, folder="."):
    """Each group is (cases, the baseline's values, the candidate's values)."""
    rows = [sides for number, *sides in groups for _ in range(number)]
    return [
        write_csv(f"{folder}/{name}.csv", f"id,{columns}", [(f"r{n}", *row[side]) for n, row in enumerate(rows)])
        for side, name in enumerate(("old", "new"))
    ]


def metrics_of(*arguments, code=0):
    return {row["metric"]: row for row in ask(*arguments, code=code)["metrics"]}


def test_a_score_goes_by_its_mean_and_its_direction():
    files = two_runs("recall", (300, [0.95], [0.72]))
    result = ask("compare", *files, "--metric", "recall", code=1)
    assert (result["difference"], result["candidate"]["rate"]) == pytest.approx((-0.23, 0.72))
    turned = ask("compare", *files, "--metric", "recall", "--lower-is-better", "recall")
    assert (turned["verdict"], turned["difference"], turned["gained"]) == ("improved", pytest.approx(-0.23), 300)
    assert turned["interval"] == pytest.approx(result["interval"])
    assert "in recall (lower is better)" in said("compare", *files, "--metric", "recall", "--lower-is-better", "recall")
    assert 'Did you mean "recall"' in refused("compare", *files, "--metric", "recall", "--lower-is-better", "recal")


def test_a_rubric_needs_its_range_and_is_given_in_its_own_units():
    files = two_runs("rubric", (12, [4], [5]), (5, [4], [3]), (2, [4], [1]), (81, [4], [4]))
    assert "--range NAME=LOW:HIGH" in refused("compare", *files, "--metric", "rubric")
    assert "outside its range" in refused("compare", *files, "--metric", "rubric", "--range", "rubric=1:4")
    result = evalsuite.compare(*files, metric="rubric", range={"rubric": (1, 5)})
    assert (result.difference, *result.interval) == pytest.approx((0.01, 4 * -0.038077, 4 * 0.039401), abs=1e-5)
    assert ask("score", files[1], "--metric", "rubric", "--range", "rubric=1:5")["rate"] == pytest.approx(4.01)


@pytest.mark.parametrize("name", ["hallucination", "ToxicityScore", "tokens_per_second", "price_accuracy"])
def test_a_name_whose_direction_is_unsure_is_refused_only_where_it_decides(name):
    files = two_runs(f"passed,{name}", (100, [1, 0.1], [1, 0.6]))
    assert "which way" in refused("compare", *files, "--metric", name)
    assert "which way" in refused("compare", *files, "--guard", name)
    shown = metrics_of("compare", *files)[name]
    assert (shown["baseline"]["mean"], shown["candidate"]["mean"], shown["interval"]) == pytest.approx((0.1, 0.6, None))
    run("compare", *files, "--guard", name, "--range", f"{name}=0:1", "--lower-is-better", name, code=1)


@pytest.mark.parametrize(("values", "threshold"), [((0.9, 0.2), 70), ((90, 20), 0.7)])
def test_a_threshold_on_another_scale_is_refused(values, threshold):
    files = two_runs("score", (100, [values[0]], [values[1]]))
    assert "another scale" in refused("compare", *files, "--threshold", threshold)


@pytest.mark.parametrize("lowest", [0, 1])
def test_a_fraction_is_no_threshold_for_a_rubric_that_some_cases_fail_outright(lowest):
    files = two_runs("score", (3, [lowest], [lowest]), (100, [5], [2]))
    assert "another scale" in refused("compare", *files, "--threshold", 0.7)
    run("compare", *files, "--threshold", 0.7, "--range", "score=0:5")
    run("compare", *files, "--threshold", 4, code=1)


@pytest.mark.parametrize(
    ("name", "before", "after", "options"),
    [
        ("wait", 1.2, 5, "--guard wait --range wait=ratio"),
        ("response_time", 0.2, 0.9, "--guard response_time"),
        ("response_time", 1.2, 5, "--within response_time=2"),
        ("cost_per_query", 0.002, 0.02, "--guard cost_per_query --lower-is-better cost_per_query"),
        ("steps", 3, 9, "--within steps=5 --lower-is-better steps"),
        ("rubric", 5, 3, "--within rubric=4 --range rubric=1:5"),
    ],
)
def test_a_guard_is_read_the_right_way_round_and_on_its_own_scale(name, before, after, options):
    files = two_runs(f"passed,{name}", (200, [1, before], [1, after]))
    assert metrics_of("compare", *files, *options.split(), code=1)[name]["status"] == "breached"


@pytest.mark.parametrize(
    ("name", "before", "after", "option"),
    [
        ("steps", 3, 9, "--within=steps=5"),
        ("price_quoted", 1, 0, "--guard=price_quoted"),
        ("ms_marco_mrr", 0.9, 0.2, "--guard=ms_marco_mrr"),
        ("wer", 0.1, 0.6, "--guard=wer"),
    ],
)
def test_a_guard_that_could_be_read_backwards_is_refused(name, before, after, option):
    files = two_runs(f"passed,{name}", (200, [1, before], [1, after]))
    assert "which way" in refused("compare", *files, option)


def test_a_limit_that_no_case_meets_guards_nothing():
    files = two_runs("passed,latency_ms", (200, [1, 900], [1, 9000]))
    assert "No case meets the guard" in said("compare", *files, "--within", "latency_ms=2", code=3)


@pytest.mark.parametrize("guard", ["--guard=recall", "--within=latency=2", "--guard=latency=10%"])
def test_a_guards_missing_values_count_against_the_candidate(guard):
    def with_gaps(gaps):
        return two_runs("passed,recall,latency", (400 - gaps, *[[1, 0.9, 1.5]] * 2), (gaps, [1, 0.9, 1.5], [1, "", ""]))

    assert "Retry the 36 cases" in said("compare", *with_gaps(36), guard, code=3)
    run("compare", *with_gaps(3), guard)


def test_latency_is_a_typical_ratio_beside_its_tail_and_total():
    files = two_runs("passed,latency_ms", (60, [1, 400], [1, 480]), (39, [1, 400], [1, 360]), (1, [1, 400], [1, 20000]))
    row = metrics_of("compare", *files, "--guard", "latency_ms", code=3)["latency_ms"]
    assert (row["status"], row["difference"], row["candidate"]["median"]) == ("open", None, 480)
    assert (row["ratio"], *row["interval"]) == pytest.approx((1.095629, 1.002773, 1.211357), abs=1e-5)
    assert row["ratio_of_totals"] == pytest.approx((60 * 480 + 39 * 360 + 20000) / 40000)
    assert metrics_of("compare", *files, "--guard", "latency_ms=25%")["latency_ms"]["status"] == "holds"
    assert metrics_of("compare", *files, "--within", "latency_ms=400", code=1)["latency_ms"]["difference"] == -0.61
    assert "percentage" in refused("compare", *files, "--guard", "latency_ms=200")


def test_latency_can_decide_and_timeouts_then_count_as_the_cap():
    files = two_runs("latency", (100, [2.0], [1.0]))
    result = ask("compare", *files, "--metric", "latency")
    assert (result["verdict"], result["ratio"], result["candidate"]["rate"]) == ("improved", pytest.approx(0.5), 1)
    files = two_runs("latency", (92, [2.0], [2.0]), (8, [2.0], [""]))
    assert [doubt["kind"] for doubt in ask("compare", *files, "--metric", "latency", code=3)["doubts"]] == [
        "missing_results"
    ]


def test_a_breached_guard_blocks_an_improvement_and_a_guard_earns_none():
    files = two_runs("passed,cost", (100, [0, 0.01], [1, 0.02]), (200, [1, 0.01], [1, 0.02]))
    assert said("compare", *files, "--guard", "cost", code=1).startswith("REGRESSED in the guard cost. Overall: +33.3")
    assert 'name="guard cost"' in run("compare", *files, "--guard", "cost", "--format", "junit", code=1).stdout
    files = two_runs("passed,cost", (300, [1, 0.02], [1, 0.01]))
    assert ask("compare", *files, "--guard", "cost")["verdict"] == "no_worse"


def test_a_guard_cannot_hold_by_going_missing():
    files = two_runs("passed,recall", (250, [1, 0.9], [1, 0.9]), (50, [1, 0.9], [1, ""]))
    assert metrics_of("compare", *files, "--guard", "recall", code=3)["recall"]["status"] == "open"
    write_csv("new.csv", "id,passed", [(f"r{n}", 1) for n in range(300)])
    assert "to guard" in refused("compare", *files, "--guard", "recall")


@pytest.fixture
def recorded(suite):
    """Two runs in which the answers got more often right, and less faithful."""
    add_many("r", 300)
    files = two_runs(
        "right,faithful,overlap", (60, [0, 1, 0.7], [1, 0, 0.7]), (240, [1, 1, 0.9], [1, 1, 0.9]), folder=".."
    )
    for name, file in zip(("old", "new"), files, strict=True):
        run("record", file, "--name", name, "--metric", "right")
    return files


def test_a_recorded_run_keeps_every_metric(recorded):
    assert ask("compare", "old", "new")["verdict"] == ask("compare", "old", recorded[1])["verdict"] == "improved"
    assert ask("compare", "old", "new", "--metric", "faithful", code=1)["difference"] == -0.2
    assert "It has right, faithful, overlap" in refused("compare", "old", "new", "--metric", "nonsense")
    assert metrics_of("score", "new")["overlap"]["mean"] == pytest.approx(0.86)
    (row,) = ask("sql", "select avg(value) as mean from metrics where run = 'new' and metric = 'faithful'")["rows"]
    assert row["mean"] == 0.8
    assert ask("record", recorded[1], "--name", "new", "--metric", "right")["already_recorded"]


def test_guards_can_be_settings(recorded):
    configure("metrics: {faithful: {guard: 2%}}")
    assert metrics_of("compare", "old", "new", code=1)["faithful"]["margin"] == 0.02
    run("compare", "old", "new", "--guard", "faithful=30%")
    assert ask("power", "old", "new")["guards"][0]["chance"] < 0.2


def test_two_thresholds_are_never_compared_with_each_other(recorded):
    for name, threshold in (("strict", 0.8), ("mild", 0.6)):
        run("record", recorded[0], "--name", name, "--metric", "overlap", "--threshold", threshold)
    assert "different thresholds" in refused("compare", "strict", "mild")
    result = ask("compare", "strict", recorded[0])
    assert (result["difference"], result["candidate"]["rate"]) == (0, 0.8)
    result = ask("compare", "strict", recorded[0], "--metric", "overlap", "--threshold", 0.6)
    assert (result["difference"], result["baseline"]["rate"]) == (0, 1)


def test_a_recorded_range_and_direction_hold_later(suite):
    add_many("r", 100)
    files, how = two_runs("harm", (100, [1], [3]), folder=".."), ("--range", "harm=1:5", "--lower-is-better", "harm")
    run("record", files[0], "--name", "old", "--metric", "harm", *how)
    assert ask("compare", "old", files[1], code=1)["difference"] == 2
    header = json.loads(next(Path("runs").rglob("*.jsonl")).read_text().splitlines()[0])
    assert (header["evalsuite_run"], header["metric"]["range"]) == (2, [1, 5])


def test_a_part_of_the_suite(suite):
    add_many("ra", 100, tags=["pro"], class_="chat")
    add_many("rb", 200)
    files = [
        write_csv(f"../{name}.csv", "id,passed", [(f"r{c}{n}", c == "b" or n >= bad) for c in "ab" for n in range(100)])
        for name, bad in (("old", 0), ("new", 20))
    ]
    for option in (("--tag", "pro"), ("--class", "chat")):
        assert ask("compare", *files, *option, code=1)["difference"] == -0.2
    assert "on 100 real cases (tag pro)" in said("score", files[1], "--tag", "pro")
    assert "No case has the tag" in refused("score", files[1], "--tag", "por")


def test_several_candidates_give_one_table_at_an_adjusted_level():
    def system(name, passing):
        return write_csv(f"{name}.csv", "id,passed", [(n, int(n < passing)) for n in range(300)])

    files = system("live", 200), system("a", 207), system("b", 240), system("c", 200)
    assert ask("compare", *files[:2])["verdict"] == "improved"  # p = 2 / 128
    result = ask("compare", *files, system("d", 170), code=1)
    verdicts = [(one["candidate_run"], one["verdict"]) for one in result["candidates"]]
    assert verdicts == [("b.csv", "improved"), ("a.csv", "no_worse"), ("c.csv", "no_worse"), ("d.csv", "regressed")]
    assert result["candidates"][0]["confidence"] == 1 - 0.05 / 4
    assert said("compare", *files).startswith("3 of 3 candidates may ship in place of live.csv, and b.csv leads")
    assert "given twice" in refused("compare", *files, files[1])


def test_the_screen_follows_a_score(suite):
    add_many("g", 40)

    def scores(value):
        return write_csv("../run.csv", "id,recall", [(f"g{n}", value) for n in range(40)])

    run("record", scores(0.9), "--name", "first", "--metric", "recall")
    assert ask("screen", scores(0.85), "--metric", "recall")["classes"][0]["change"] == pytest.approx(-0.05)
    assert ask("screen", scores(0.7), "--metric", "recall", code=1)["classes"][0]["change"] == pytest.approx(-0.2)
    run("screen", write_csv("../other.csv", "id,passed", [(f"g{n}", 1) for n in range(40)]), code=3)


def test_a_steady_middling_score_is_not_taken_for_flakiness(suite):
    add_many("g", 12)

    def scores(level, day):
        return write_csv("../run.csv", "id,recall", [(f"g{n}", level + (n + day) % 3 / 50) for n in range(12)])

    for day in range(20):
        run("record", scores(0.5, day), "--name", day, "--metric", "recall")
    run("screen", scores(0.5, 20), "--metric", "recall")
    printed = said("screen", scores(0.3, 20), "--metric", "recall", code=1)
    assert "Worse in" in printed and "flaky" not in printed


def test_a_ratio_at_the_cap_is_not_given_as_exact():
    files = two_runs("latency", (100, [100], [5000]))
    assert "10x or more]" in said("compare", *files, "--metric", "latency", code=1)


@pytest.mark.parametrize(("models", "kind"), [("", "flipped_once"), ("abc", "flipped_once"), ("aaa", "flaky")])
def test_a_case_that_one_release_fixed_and_the_next_broke_is_not_flaky(suite, models, kind):
    add_many("r", 2)
    for n in range(3):
        model = ("--model", models[n]) if models else ()
        run("record", write_csv("../r.csv", "id,passed", [("r0", n % 2), ("r1", 1)]), "--name", n, *model)
    assert [case["history"] for case in ask("flaky")[kind]] == ["-+-"]


def test_a_list_of_the_largest_changes_says_how_many_there_are():
    write_csv("a.csv", "id,score", [(n, 0.5) for n in range(2600)])
    write_csv("b.csv", "id,score", [(n, 0.49 if n < 1200 else 0.51) for n in range(2600)])
    text = said("compare", "a.csv", "b.csv")
    assert "Worse (the 1,000 largest of 1,200)" in text and "Better (the 1,000 largest of 1,400)" in text
