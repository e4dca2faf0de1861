import shutil
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook

from evalsuite import Suite
from tests.curation.label.filling import draw, fill, manifests, merge, read, save
from tests.helpers import (
    Repository,
    add,
    add_many,
    ask,
    cases,
    configure,
    declare,
    files_here,
    refused,
    run,
    said,
    write_csv,
    write_jsonl,
)

pytestmark = pytest.mark.usefixtures("suite")

AS_TRAFFIC = ("--origin", "sampled", "--no-adjudicated")


@pytest.fixture(autouse=True)
def classes(suite):
    declare("billing:\nhow_to:\n")


def traffic(number=6):
    rows = [
        (f"t{n}", f"Where is my secret parcel {n} now?", f"The bot says parcel {n} is on its way.", "2026-01-05")
        for n in range(number)
    ]
    return write_csv("../traffic.csv", "id,question,answer,date", rows)


def test_a_draw_is_seeded_and_leaves_the_suite_and_git_alone():
    repository = Repository(".")
    repository.commit()
    first = ask("label", "sample", traffic(50), "-n", 10)
    assert ask("label", "sample", traffic(50), "-n", 10)["ids"] == first["ids"]
    assert ask("label", "sample", traffic(50), "-n", 10, "--seed", 1)["ids"] != first["ids"]
    assert [[row["id"] for row in read(path)] for path in first["files"]] == [first["ids"]] * 2
    assert (first["targeted"], cases(), repository.git("status", "--porcelain")) == (False, {}, "")


def test_every_row_has_the_same_chance():
    suite, file = Suite.open(), traffic(10)
    drawn = Counter(one for seed in range(200) for one in suite.label_sample(file, size=3, seed=seed, dry_run=True).ids)
    assert len(drawn) == 10 and all(40 < count < 80 for count in drawn.values())  # 60, give or take 3 deviations
    assert not Path("review-sheets").exists()


def test_rows_that_agree_become_cases_and_a_third_look_settles_the_rest():
    ann, bo = draw(traffic(8), "--labeller", "ann", "--labeller", "bo")
    wrong = ("billing", "no", "Ask for the number.")
    fill(ann, t1=wrong, t2=wrong, t3=wrong, t4=wrong, t6=("", "skip", ""), t7=("how_to", "yes", ""))
    fill(
        bo,
        t1=("Billing", "", "ask for the  number"),
        t2=("billing", "no", ""),
        t3=("billing", "no", "Apologise."),
        t5=("How to", "yes", ""),
        t6=("", "skip", ""),
        t7=("how_to", "y", ""),
    )
    first = merge(ann, bo)
    assert (first["adjudicated"], first["corrected"], first["skipped"], first["waiting"]) == (4, 2, 1, 3)
    assert {row["id"]: row["why"] for row in first["third_look"]} == {"t3": "answer", "t4": "verdict", "t5": "class"}
    # Six of seven agree; by chance, (6 * 5 + 1 * 2) / 49 would.
    assert first["agreement"][0]["kappa"] == pytest.approx((42 - 32) / (49 - 32))
    found = cases()
    assert {one: case["expected"] for one, case in found.items()} == {
        "t0": "The bot says parcel 0 is on its way.",
        "t1": wrong[2],
        "t2": wrong[2],
        "t7": "The bot says parcel 7 is on its way.",
    }
    assert (found["t0"]["adjudicated"], found["t0"]["date"], found["t0"]["targeted"]) == (True, "2026-01-05", False)
    assert "parcel 3" not in manifests() and "parcel 6" not in manifests()

    third = first["third_look_sheet"]
    fill(third, t3=("", "", "Apologise."), t4=("", "yes", ""), t5=("how_to", "", ""))
    before = files_here()
    assert "3 of the 8 rows" in said("label", "merge", bo, ann)
    assert files_here() == before
    assert (merge(third)["waiting"], cases()["t3"]["expected"], cases()["t5"]["class"]) == (0, "Apologise.", "how_to")
    labels = ask("log", "--case", "t5")["decisions"][0]["labels"]
    assert [(one["by"], one["class"]) for one in labels if one["id"] == "t5"] == [
        ("ann", "billing"),
        ("bo", "how_to"),
        ("third", "how_to"),
    ]
    before = files_here()
    again = merge(ann, bo, third)
    assert (again["adjudicated"], again["already"], again["waiting"], again["notes"], files_here()) == (
        0,
        8,
        0,
        [],
        before,
    )
    assert "7 already in the suite, 1 skipped by labellers" in refused("label", "sample", traffic(8))


def test_one_opinion_never_adjudicates():
    a, b = draw(traffic(3))
    blank = ("", "", "")
    fill(a, t2=blank)
    assert "all from one labeller" in refused("label", "merge", a, shutil.copy(a, "copy.csv"))
    fill(b, blank)
    third = merge(a, b)["third_look_sheet"]
    fill(third, t1=("how_to", "yes", ""))
    result = merge(third)
    assert (list(cases()), result["waiting"]) == (["t0"], 2)
    fill(result["third_look_sheet"])
    assert merge(result["third_look_sheet"])["waiting"] == 0


def test_sheets_come_back_sorted_filtered_and_resaved():
    rows = [
        ("007", "1e5", "0042"),
        ("1e5", "=1+1", "3/4"),
        ("7", "Où est mon colis ? Rien depuis lundi.", "TRUE"),
        ("x", "Gone?", "Yes"),
    ]
    a, b = draw(write_csv("../traffic.csv", "id,input,response", rows))
    as_excel = {"007": "7", "1e5": "1.00E+05", "0042": "42", "3/4": "04-Mar", "'=1+1": "2"}
    for path in (a, b):
        fill(path)
        kept = [row for row in sorted(read(path), key=lambda row: row["key"], reverse=path == a) if row["id"] != "x"]
        save(path, [{column.upper(): as_excel.get(cell, cell) for column, cell in row.items()} for row in kept])
    assert "In none of these sheets: 1 waiting row" in said("label", "merge", a, b)
    assert {(one, case["input"], case["expected"]) for one, case in cases().items()} == set(rows[:3])


def test_columns_sorted_apart_are_refused():
    a, b = draw(traffic())
    fill(a)
    fill(b)
    rows = read(b)
    save(b, [row | {"key": other["key"]} for row, other in zip(rows, rows[::-1], strict=True)])
    assert "belongs to another row's key" in refused("label", "merge", a, b)


def test_workbooks_and_json():
    chat = [{"role": "user", "content": "Refund?"}]
    sheets = draw(write_jsonl("../t.jsonl", [{"id": "007", "input": chat, "answer": {"days": 3}}]), "--to", "xlsx")
    for path in sheets:
        book = load_workbook(path)
        book.active["D2"], book.active["E2"], book.active["F2"] = "billing", False, '{"days": 30}'
        book.save(path)
    merge(*sheets)
    assert (cases()["007"]["input"], cases()["007"]["expected"]) == (chat, {"days": 30})


def test_a_typo_makes_no_class():
    a, b = draw(traffic(1))
    fill(a, ("biling", "yes", ""))
    fill(b, ("biling", "yes", ""))
    assert 'row 2, column "class": there is no class "biling". Did you mean "billing"?' in refused(
        "label", "merge", a, b
    )
    merge(a, b, "--new-class", "biling")
    assert cases()["t0"]["class"] == "biling"


def test_a_filled_sheet_is_never_overwritten():
    a, b = draw(traffic())
    fill(b, t0=("how_to", "yes", ""))
    assert "not a blank sheet" in refused("label", "sample", traffic())
    fill(a)
    assert "not a blank sheet" in refused("label", "merge", a, b, "-o", a)


def test_a_draw_at_thin_classes_stays_targeted_through_a_third_look():
    add_many("r", 50, class_="how_to", input="How do I print a label?")
    add(
        *(
            {"id": f"g{n}", "date": "2026-01-01", "class": "billing", "input": f"Why is invoice {n} so high?"}
            for n in range(3)
        )
    )
    rows = [(f"t{n}", "my invoice is too high" if n < 2 else "how do i print it", "Sorry.") for n in range(9)]
    drawn = ask("label", "sample", write_csv("../t.csv", "id,input,answer", rows), "--thin", "--as-of", "2026-06-01")
    assert (sorted(drawn["ids"]), drawn["aimed_at"]) == (["t0", "t1"], ["billing"])
    a, b = drawn["files"]
    fill(a)
    fill(b, t1=("how_to", "yes", ""))
    fill(third := merge(a, b)["third_look_sheet"])
    merge(third)
    assert cases()["t0"]["targeted"] and cases()["t1"]["targeted"]
    assert ask("score", write_csv("run.csv", "id,passed", [(one, 1) for one in cases()]))["left_out"]["targeted"] == 2


@pytest.mark.parametrize("imported_first", [True, False])
def test_the_old_file_cannot_undo_an_adjudication(imported_first):
    file = traffic(2)
    if imported_first:
        ask("import", file, *AS_TRAFFIC)
    sheets = draw() if imported_first else draw(file)
    for path in sheets:
        fill(path, t0=("how_to", "no", "Look under Orders."))
    merge(*sheets)
    settled = cases()
    assert settled["t0"]["expected"] == "Look under Orders."
    for options in ((), ("--update",), ("--update", "--class", "billing")):
        ask("import", file, *AS_TRAFFIC, *options)
        assert cases() == settled


def test_a_run_from_before_a_correction_does_not_pair_with_one_after():
    ask("import", traffic(2), *AS_TRAFFIC)
    results = write_csv("../run.csv", "id,passed", [("t0", 1), ("t1", 1)])
    sheets = draw()
    for path in sheets:
        fill(path, t0=("how_to", "no", "Look under Orders."))
    merge(*sheets)
    ask("record", results, "--name", "old", "--at", "2026-02-01")
    ask("record", write_csv("../new.csv", "id,passed", [("t0", 0), ("t1", 1)]), "--name", "new", "--at", "2999-01-01")
    assert ask("compare", "old", "new", code=3)["changed_cases"] == ["t0"]


def test_erasing_scrubs_the_record_and_no_merge_brings_it_back():
    ask("import", traffic(2), *AS_TRAFFIC)
    sheets = draw()
    for path in sheets:
        fill(path, t0=("how_to", "no", "Call Ms Smith."))
    merge(*sheets)
    ask("remove", "t0", "--erase", "--reason", "Asked to")
    assert merge(*sheets)["adjudicated"] == 0
    assert not any(words in manifests() for words in ("Smith", "parcel 0"))
    assert {label["id"] for label in ask("log")["decisions"][0]["labels"]} == {"t1"}


@pytest.mark.parametrize("imported_first", [True, False])
def test_store_text_false_keeps_every_word_out(imported_first):
    configure("store_text: false")
    if imported_first:
        ask("import", traffic(2), *AS_TRAFFIC)
        assert "2 whose text is not stored" in refused("label", "sample")
    sheets = draw(traffic(2))
    for path in sheets:
        fill(path, t0=("how_to", "no", "Call Ms Smith."))
    assert merge(*sheets)["adjudicated"] == 2
    assert merge(*sheets)["notes"] == []
    assert not any(words in manifests() for words in ("Smith", "parcel"))


def test_a_case_edited_since_the_draw_is_left_alone():
    ask("import", traffic(2), *AS_TRAFFIC)
    sheets = draw()
    ask("edit", "t0", "--input", "Something else?", "--reason", "Redacted")
    for path in sheets:
        fill(path)
    assert "since the draw, so left as they are: t0" in said("label", "merge", *sheets)
    assert [case["adjudicated"] for case in cases().values()] == [False, True]


def test_ids_that_start_again_in_each_export_are_refused():
    add({"id": "t0", "input": "Another question"})
    assert '"t0" is in the suite with another input' in refused("label", "sample", traffic())
    assert ask("label", "sample", traffic(), "--map", "id=")["drawn"] == 6


def test_a_third_look_need_not_copy_the_only_correction():
    a, b = draw(traffic(3))
    fill(a, ("billing", "no", "Ask for the number."))
    fill(b, t0=("how_to", "no", "Ask for the number."))
    fill(third := merge(a, b)["third_look_sheet"], t0=("how_to", "", ""), t1=("", "no", ""), t2=("", "yes", ""))
    merge(third)
    answers = [cases()[one]["expected"] for one in ("t0", "t1", "t2")]
    assert answers == ["Ask for the number.", "Ask for the number.", "The bot says parcel 2 is on its way."]


def label_all(*options):
    sheets = draw(*options)
    for sheet in sheets:
        fill(sheet)
    return sheets


@pytest.mark.parametrize(("in_suite", "store_text"), [(True, True), (False, True), (False, False)])
def test_an_aimed_draw_does_not_drain_later_fair_ones(in_suite, store_text):
    configure(f"store_text: {store_text}")
    rows = [(f"t{n}", f"Question number {n}", "An answer", "billing" if n < 3 else "how_to") for n in range(8)]
    source = [write_csv("../traffic.csv", "id,question,answer,class", rows)]
    if in_suite:
        ask("import", source.pop(), *AS_TRAFFIC)
    aimed = label_all(*source, "--class", "billing")
    merge(*aimed)
    assert sum(bool(case.get("targeted")) for case in cases().values()) == 3
    assert "looks like billing" in refused("label", "sample", *source, "--class", "billing")
    fair = label_all(*source)
    merged = merge(*fair)
    assert (merged["adjudicated"], merged["already"], merged["waiting"]) == (5, 3, 0)
    assert [bool(case.get("targeted")) for case in cases().values()] == [False] * 8
    before = manifests()
    merge(*aimed, *fair)
    assert manifests() == before


def test_a_case_that_was_targeted_by_hand_stays_so():
    sheets = label_all(traffic(2))
    merge(*sheets)
    ask("edit", "t0", "--set", "targeted=true", "--reason", "Picked from a complaint")
    merge(*sheets)
    assert cases()["t0"]["targeted"] and "No row is left" in refused("label", "sample", traffic(2))


@pytest.mark.parametrize("together", [True, False])
def test_two_exports_whose_ids_start_again_lose_no_label(together):
    weeks = [
        label_all(write_csv("../week.csv", "id,question,answer", [(n, f"{week} question {n}", "Yes") for n in (1, 2)]))
        for week in ("First", "Second")
    ]
    for sheets in [weeks[0] + weeks[1]] if together else weeks:
        merge(*sheets)
    assert len({case["input"] for case in cases().values()}) == 4
    before = manifests()
    assert [merge(*sheets)["already"] for sheets in weeks] == [2, 2] and manifests() == before


def test_corrections_agree_however_their_accents_were_saved():
    a, b = draw(traffic(1))
    fill(a, ("billing", "no", "At the caf\u00e9"))
    fill(b, ("billing", "no", "At the cafe\u0301"))
    assert merge(a, b)["corrected"] == 1


def test_a_draw_says_when_it_found_no_answers():
    file = write_csv("../traffic.csv", "question,assistant_text", [("Where is it?", "On its way")])
    assert any("--map answer=" in note for note in ask("label", "sample", file)["notes"])
    assert not any("--map" in note for note in ask("label", "sample", file, "--map", "answer=assistant_text")["notes"])


def test_sheets_made_by_hand_give_kappa_and_change_nothing():
    ann = write_csv(
        "../ann.csv", "id,class,verdict", [(1, "x", "yes"), (2, "x", "no"), (3, "y", "no"), (4, "y", "yes")]
    )
    rows = [(4, "Y", "right"), (3, "y", "wrong"), (2, "y", "no"), (1, "x", "yes"), (5, "x", "no")]
    bo, before = write_csv("../bo.csv", "ID,Class,answer_is_right", rows), manifests()
    merged = merge(ann, bo)
    assert [(one["column"], one["rows"], one["kappa"]) for one in merged["agreement"]] == [
        ("class", 4, pytest.approx(0.5)),
        ("verdict", 4, 1),
    ]
    assert "no case was adjudicated" in said("label", "merge", ann, bo) and manifests() == before
    assert "two labellers" in refused("label", "merge", ann, ann)
    assert Suite.open().label_merge([read(ann), read(ann)]).agreement[0].agreed == 4
    assert "not the sheet as drawn" in refused("label", "merge", ann, draw(traffic())[0])


def test_the_score_says_when_disputed_rows_are_waiting():
    a, b = draw(traffic(3))
    fill(a)
    fill(b, t1=("how_to", "yes", ""))
    third, results = merge(a, b)["third_look_sheet"], write_csv("run.csv", "id,passed", [("t0", 1), ("t2", 1)])
    assert "not finished for 1 row" in ask("score", results, code=3)["doubts"][0]["cause"]
    fill(third)
    merge(third)
    assert ask("score", results, "--subset")["notes"] == []


def test_labelling_old_traffic_does_not_make_the_live_run_incomplete():
    add_many("r", 3)
    run("record", write_csv("run.csv", "id,passed", [(f"r{n}", 1) for n in range(3)]), "--name", "live")
    a, b = draw(traffic(3))
    fill(a)
    fill(b)
    merge(a, b)
    assert ask("score", "live")["eligible"] == 3
    run("record", "run.csv", "--name", "later")
    assert ask("score", "later", code=3)["eligible"] == 6
