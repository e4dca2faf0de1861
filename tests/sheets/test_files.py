from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from openpyxl import load_workbook

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.reader import File
from evalsuite.model.errors import EvalsuiteError
from evalsuite.sheets import keys
from evalsuite.sheets.form import Form, Question, Row
from evalsuite.sheets.reading import read_filled
from evalsuite.sheets.writing import FOLDER, paths_for, write_sheets
from tests.helpers import Repository, write_csv

ACCEPT = Form("Review", {"text": "Text"}, [Question("accept", "Accept?", "choice", ["yes", "no"], "yn", cells.boolean)])
TEXTS = ["007", "1e5", "=1+1", "naïve, 你好"]


def draw(output, people=("ann", "bo")):
    paths = paths_for(Path(output), people)
    rows = [Row(number, {"text": text}) for number, text in enumerate(TEXTS)]
    return paths, write_sheets(paths, ACCEPT, rows)


def sheet(name, person, answers):
    rows = [(answer, person, keys.pack(number)) for number, answer in answers.items()]
    return Path(write_csv(name, "Accept,Labeller,Key", rows))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_cells_stay_text_and_each_person_gets_a_sheet(suffix):
    paths, _ = draw(f"batch.{suffix}")
    assert paths == {"ann": Path(f"batch-ann.{suffix}"), "bo": Path(f"batch-bo.{suffix}")}
    columns = File(paths["bo"], lambda name: name == "key").table.columns
    assert (columns["text"], set(columns["labeller"])) == (TEXTS, {"bo"})
    assert list(read_filled(list(paths.values()), ACCEPT).facts.values()) == [0, 1, 2, 3]


def test_a_blank_sheet_is_replaced_and_a_filled_one_never():
    draw("batch.xlsx")
    draw("batch.xlsx")
    book = load_workbook("batch-bo.xlsx")
    assert book.active.data_validations.dataValidation[0].formula1 == "choices!$A$1:$A$2"
    book.active["B2"] = "yes"
    book.save("batch-bo.xlsx")
    before = Path("batch-bo.xlsx").read_bytes()
    with pytest.raises(EvalsuiteError, match="not a blank sheet"):
        draw("batch.xlsx")
    assert Path("batch-bo.xlsx").read_bytes() == before


def test_git_ignores_the_usual_folder_and_elsewhere_there_is_a_note():
    repository = Repository(".")
    assert draw(FOLDER / "batch.csv")[1] == []
    assert repository.git("status", "--porcelain") == ""
    assert "Git does not ignore batch.csv" in draw("batch.csv", ["ann"])[1][0]


def test_rows_line_up_by_key_in_any_order_and_blanks_are_no_answer():
    first = sheet("a.csv", "ann", {0: "yes", 1: "no", 2: "Y", 3: "no", 4: "yes"})
    second = sheet("b.csv", "", {3: "TRUE", 2: "1", 1: "n", 0: "ok", 4: ""})
    (agreement,) = read_filled([first, second], ACCEPT).agreements("accept")
    assert (agreement.people, agreement.rows, agreement.agreed, agreement.kappa) == (("ann", "b"), 4, 3, 0.5)


@pytest.mark.parametrize("person", ["ann", ""])
def test_the_same_sheet_twice_is_one_opinion(person):
    filled = read_filled([sheet(name, person, {0: "yes", 1: "no"}) for name in ("a.csv", "copy.csv")], ACCEPT)
    assert (len(filled.people), filled.agreements("accept")) == (1, [])
    assert "count once" in filled.notes[0]


def test_problems_name_their_place():
    with pytest.raises(EvalsuiteError, match=r"b.csv, row 2: ann answers this row differently in a.csv, row 2"):
        read_filled([sheet("a.csv", "ann", {0: "yes"}), sheet("b.csv", "Ann", {0: "no"})], ACCEPT)
    with pytest.raises(EvalsuiteError, match='row 2, column "accept": "maybe" is neither'):
        read_filled([sheet("a.csv", "ann", {0: "maybe"})], ACCEPT)
    with pytest.raises(EvalsuiteError, match='row 2, column "key": the key was changed'):
        read_filled([Path(write_csv("a.csv", "accept,key", [("yes", keys.pack(1)[:-3])]))], ACCEPT)


def test_a_key_that_excel_would_cut_is_noted_before_anyone_starts():
    rows = [Row(Random(0).randbytes(30_000).hex(), {"text": "A long chat"})]
    assert "too long for Excel" in write_sheets({"ann": FOLDER / "long.csv"}, ACCEPT, rows)[0]
    assert write_sheets({"ann": FOLDER / "long.html"}, ACCEPT, rows) == []


REVIEW = replace(ACCEPT, shown={"question": "Question", "answer": "Answer"})
ANSWERS = ["007", "7", "03/04/2026", "04/03/2026", "0.01", "1", " Two\r\nlines ", "long " * 99, "=1+1", None]


def filled_review(suffix="csv"):
    """The columns of a drawn sheet, in which the even rows are accepted."""
    rows = [Row(n, {"question": f"Why {n // 2}?", "answer": answer}) for n, answer in enumerate(ANSWERS)]
    write_sheets({"ann": Path(f"drawn.{suffix}")}, REVIEW, rows)
    columns = File(Path(f"drawn.{suffix}"), lambda name: name == "key").table.columns
    return columns | {"accept": ["yes", "no"] * 5}


def accepted(columns):
    filled = read_filled([Path(write_csv("back.csv", ",".join(columns), zip(*columns.values(), strict=True)))], REVIEW)
    return sorted(filled.facts[key] for key, row in filled.answers("accept").items() if row["ann"])


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("moved", ["question", "answer", "key", "question answer accept"])
def test_a_sheet_in_which_only_some_columns_were_sorted_is_refused(suffix, moved):
    columns = filled_review(suffix)
    with pytest.raises(EvalsuiteError, match=r"back.csv, row 2, column .*sorted without the others"):
        accepted(columns | {name: columns[name][::-1] for name in moved.split()})


def test_two_rows_that_changed_places_without_their_keys_are_named():
    columns = filled_review()
    columns["key"][6:8] = columns["key"][7], columns["key"][6]
    with pytest.raises(EvalsuiteError) as refusal:
        accepted(columns)
    assert [one.split(":")[0] for one in refusal.value.problems] == [
        f'back.csv, row {number}, column "answer"' for number in (8, 9)
    ]


@pytest.mark.parametrize(
    "answers",
    [
        ["7", "7", "04/03/2026", "03/04/2026", "1%", "100%", "Two\nlines", "long long", "2", ""],  # saved again
        ["7", "1", *ANSWERS[2:]],  # typed over with what other rows had
        [""] * 10,
    ],
)
def test_cells_may_change_and_whole_rows_may_be_sorted_or_deleted(answers):
    columns = filled_review() | {"answer": answers}
    assert accepted(columns) == [0, 2, 4, 6, 8]
    assert accepted({name: column[:0:-1] for name, column in columns.items()}) == [2, 4, 6, 8]


def test_keys_that_hold_no_marks_are_still_read():
    assert keys.unpack("k.pdniwvskfffcyv6sgggakaarnqbqq").facts == ["draw", 1]
    assert accepted(filled_review() | {"key": list(map(keys.pack, range(10)))}) == [0, 2, 4, 6, 8]


@pytest.mark.parametrize("typed", ["policy_changed", "policy-changed", " Policy changed"])
def test_the_words_of_a_choice_may_be_joined_in_any_way(typed):
    assert Question("cause", "Why?", "choice", ["docs_moved", "policy_changed"]).read(typed) == "policy_changed"
