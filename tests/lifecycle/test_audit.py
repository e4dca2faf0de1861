from pathlib import Path

import pytest

from tests.helpers import add, add_many, ask, cases, configure, declare, refused, run, said

pytestmark = pytest.mark.usefixtures("suite")

DAY = ("--as-of", "2026-07-01")


def advice(day="2026-07-01"):
    return {row["class"]: row["action"] for row in ask("audit", "--as-of", day)["classes"]}


def retired_class():
    """Class k retires with 120 of 600 real cases."""
    add_many("g", 5)
    add_many("r", 120, days=180)
    add_many("r-other", 480, days=180, class_="other")
    run("retire", "k", "--reason", "covered", *DAY)


@pytest.mark.parametrize(
    ("generated", "real", "action"), [(5, 100, "retire"), (5, 99, "keep"), (0, 50, "real_only"), (0, 49, "uncovered")]
)
def test_advice_at_each_threshold(generated, real, action):
    if generated:
        add_many("g", generated)
    add_many("r", real)
    assert advice() == {"k": action}
    run("audit", "--check", *DAY, code=int(action == "uncovered"))


def test_only_adjudicated_real_cases_of_the_last_year_count():
    add_many("r-edge", 1, "2025-07-02")
    add_many("r-old", 2, "2025-07-01")
    add_many("r-future", 4, "2026-07-02")
    add_many("r-raw", 8, adjudicated=False)
    add_many("r-aimed", 16, targeted=True)
    add_many("g-variant", 32, parent="r-edge0")
    (row,) = ask("audit", *DAY)["classes"]
    assert (row["generated"], row["real"], row["unadjudicated"], row["trend"]) == (0, 17, 8, [0, 16, 0, 0])


@pytest.mark.parametrize(
    ("classes", "fields", "objection"),
    [("k: {sampleable: false}", {}, "traffic can never cover it"), ("", {"targeted": True}, "(150 targeted)")],
)
def test_many_real_cases_do_not_always_retire_a_class(classes, fields, objection):
    declare(classes)
    add_many("g", 5)
    add_many("r", 150, **fields)
    assert advice() == {"k": "keep"}
    assert objection in refused("retire", "k", "--reason", "x", *DAY)
    (record,) = ask("retire", "k", "--force", "--reason", "x", *DAY)["retirements"]
    assert record["forced"]


def test_a_class_whose_share_is_falling_is_kept():
    add_many("g", 5)
    add_many("r", 150, days=60)
    add_many("r-other", 600, days=180, class_="other")
    assert advice()["k"] == "keep"
    assert "fell from 150 of 450 to 0 of 300" in refused("retire", "k", "--reason", "x", *DAY)


def test_uncomfortable_rows_come_first():
    declare("legal: {absence: Counsel answers.}\nempty:\nrare: {fidelity: Low}")
    add_many("g", 5)
    add_many("r", 100)
    add_many("g-rare", 12, class_="rare")
    assert list(advice().items()) == [("rare", "keep"), ("empty", "uncovered"), ("legal", "declared"), ("k", "retire")]
    output = said("audit", *DAY)
    assert "Its only cover is 12 generated cases" in output
    assert "Low fidelity" in output


def test_the_footer_tracks_saved_audits_and_labelling():
    configure("owner: Support quality")
    add_many("r", 90, days=90)
    result = ask("audit", *DAY)
    assert (result["overdue"], result["labelling"], result["labelled_by_month"]["2026-02"]) == (True, "stopped", 28)
    add_many("r-few", 10, "2026-06-01")
    run("audit", "--save", *DAY)
    assert "Owner: Support quality. Last saved audit: 2026-07-01. The next is due by 2026-10-01" in said("audit", *DAY)
    assert ask("audit", *DAY)["labelling"] == "slowed"
    assert "OVERDUE" in said("audit", "--as-of", "2026-10-02")


def test_a_retirement_is_on_record_and_deletes_nothing():
    retired_class()
    (record,) = ask("log")["decisions"]
    assert record["cases"] == ["g0", "g1", "g2", "g3", "g4"]
    assert (record["class"], record["by"], record["reason"], record["forced"]) == ("k", "tests", "covered", False)
    assert (record["slice_size"], record["slice_share"]) == (120, {"count": 120, "total": 600})
    assert run("export", "--to", "ids", "--origin", "generated").stdout == ""
    assert (
        len(cases("--all", "--origin", "generated"))
        == len(cases("--origin", "generated", "--as-of", "2026-06-30"))
        == 5
    )
    assert "already retired" in refused("retire", "k", "--reason", "x", *DAY)


@pytest.mark.parametrize("slice", ["a,b", "tag:billing", "billing"])
def test_other_classes_or_a_tag_can_replace_a_class(slice):
    add_many("g", 5)
    for name in "ab":
        add_many(f"r{name}", 60, class_=name, tags=["billing"])
    assert ask("retire", "k", "--replaced-by", slice, "--reason", "x", *DAY)["retirements"][0]["slice_size"] == 120
    assert advice()["k"] == "retired"


@pytest.mark.parametrize(
    ("own", "others", "action"), [(10, 290, "resurrect"), (31, 269, "retired"), (0, 10, "retired")]
)
def test_a_share_must_halve_and_by_more_than_chance(own, others, action):
    retired_class()
    if own:
        add_many("r-later", own, "2026-07-02", 80)
    add_many("r-later-other", others, "2026-07-02", 80, class_="other")
    assert advice("2026-10-01")["k"] == action


def test_a_slice_that_ages_out_brings_the_class_back():
    retired_class()
    assert (advice("2027-03-01")["k"], advice("2027-05-01")["k"]) == ("retired", "resurrect")


def test_a_forced_retirement_holds_down_to_half_its_slice():
    add_many("g", 5)
    add_many("r", 20, days=20)
    run("retire", "k", "--force", "--reason", "x", *DAY)
    assert (advice("2027-01-10")["k"], advice("2027-01-11")["k"]) == ("retired", "resurrect")


def test_resurrection_shows_then_and_now_and_restarts_the_count():
    retired_class()
    add_many("r-later", 300, "2026-07-02", 80, class_="other")
    output = said("resurrect", "k", "--reason", "new tier", "--as-of", "2026-10-01")
    assert "at retirement, 2026-07-01 120 120 of 600 k now 120 0 of 300" in output
    retirement, resurrection = ask("log")["decisions"]
    assert resurrection["retirements"] == [retirement["id"]]
    assert len(cases("--origin", "generated")) == 5
    add_many("r-back", 99, "2026-10-02")
    assert advice("2026-10-03")["k"] == "keep"


def test_retirement_follows_the_cases_and_not_the_classs_name():
    retired_class()
    add_many("g-new", 1, "2026-07-01")
    run("edit", "g0", "--class", "rare", "--reason", "misfiled", *DAY)
    run("edit", "--where", "class=k", "--class", "renamed", "--yes", "--reason", "x", *DAY)
    assert advice() == {"rare": "resurrect", "renamed": "retire", "other": "real_only", "k": "uncovered"}
    run("resurrect", "rare", "--reason", "x")
    assert set(cases("--origin", "generated")) == {"g0", "g-new0"}


def test_staleness_is_mentioned_where_it_matters(docs):
    old = docs.commit({"a.md": "Logs are kept for 30 days."})
    sourced = {"date": "2026-01-01", "sources": ["kept for 30 days"], "corpus_commit": old}
    add({"id": "g"} | sourced, {"id": "r", "origin": "sampled", "adjudicated": True} | sourced)
    docs.commit({"a.md": "Logs are kept for 90 days."})
    assert ask("audit", *DAY)["classes"][0]["stale"] == 2
    assert "Its replacement holds 1 stale case" in said("retire", "k", "--force", "--reason", "x", *DAY)
    assert "1 of the returning cases went stale: g." in said("resurrect", "k", "--reason", "x", *DAY)
    assert ask("audit", *DAY, "--corpus", "nowhere")["classes"][0]["stale"] is None


def test_a_replacing_class_can_be_renamed():
    add_many("g", 5)
    add_many("r", 120, class_="b")
    run("retire", "k", "--replaced-by", "b", "--reason", "x", *DAY)
    run("edit", "--where", "class=b", "--class", "billing", "--yes", "--reason", "x", *DAY)
    assert advice() == {"k": "retired", "billing": "real_only", "b": "uncovered"}
    declare("billing: {aliases: [b]}")
    assert advice() == {"k": "retired", "billing": "real_only"}


def test_retiring_stale_cases_warns_of_real_ones_that_cannot_be_checked(docs):
    commit = docs.commit({"refunds.md": "A refund takes 14 days."})
    add_many("g", 2, sources=[{"quote": "A refund takes 14 days."}], corpus_commit=commit)
    add_many("r", 3)
    docs.commit({"refunds.md": "A refund takes 30 days."})
    assert "3 have no source" in ask("retire", "k", "--force", "--reason", "x", "--as-of", "2026-06-01")["notes"][0]


def delete_lines(marker):
    for file in Path("manifests/cases").iterdir():
        file.write_text("".join(line for line in file.read_text().splitlines(True) if marker not in line))


@pytest.mark.parametrize(("how", "saved"), [("remove", 0), ("edit", 0), ("edit", 1), ("by hand", 1), ("erase", 1)])
def test_a_class_that_lost_its_last_case_is_uncovered_until_its_absence_is_stated(how, saved):
    add_many("r", 50, class_="other")
    add_many("g", 1)
    run("audit", "--check", *DAY, *(["--save"] if saved else []))
    if how == "by hand":
        delete_lines('"g0"')
    else:
        commands = {"remove": ["remove"], "erase": ["remove", "--erase"], "edit": ["edit", "--class", "other"]}
        run(*commands[how], "g0", "--reason", "x", *DAY)
    for _ in range(2):  # saving the audit settles nothing
        assert "It has no case left" in said("audit", "--check", "--save", *DAY, code=1)
    run("audit", *DAY)
    for settled in ("k: {absence: It was dropped.}", "other: {aliases: [K]}"):
        declare(settled)
        run("audit", "--check", *DAY)


def test_deleting_retired_cases_does_not_end_their_alarm():
    retired_class()
    add_many("r-later", 300, "2026-07-02", days=30, class_="other")
    later = ("--as-of", "2026-08-01")
    run("audit", "--check", "--save", *later, code=1)
    delete_lines('"generated"')
    assert [doubt["kind"] for doubt in ask("audit", "--check", *later, code=3)["doubts"]] == ["lost_retired_cases"]
    assert ask("audit", "--save", *later)["doubts"] == []
    run("audit", "--check", *later)


def test_an_empty_suite_and_a_misspelt_critical_class_are_no_pass():
    assert said("audit", "--check", code=3).startswith("INCONCLUSIVE")
    add_many("g", 1, class_="permission")
    declare("permision: {critical: true}")
    assert 'Did you mean "permission"' in said("audit", "--check", code=1)


def test_a_small_suite_is_told_the_way_forward():
    add_many("g", 5)
    add_many("r", 15)
    assert "No class has 100 real cases yet" in said("audit", *DAY)
    add_many("r-more", 85)
    assert "No class has" not in said("audit", *DAY)


@pytest.mark.parametrize("removed_first", [False, True])
def test_a_class_stays_uncovered_after_its_last_case_is_erased(removed_first):
    add_many("g", 2)
    add_many("rare", 1, class_="rare")
    if removed_first:
        run("remove", "rare0", "--reason", "x")
    run("remove", "rare0", "--erase", "--reason", "x")
    assert {row["class"]: row["action"] for row in ask("audit", "--check", code=1)["classes"]}["rare"] == "uncovered"


def test_an_empty_suite_is_not_told_that_there_is_nothing_to_do(suite):
    assert "there are no cases yet" in said("audit")
