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
