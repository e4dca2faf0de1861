from pathlib import Path

import pytest

from tests.helpers import add, ask, cases, configure, declare, files_here, refused, run, said, write_csv

pytestmark = pytest.mark.usefixtures("suite")


def sheet(*rows, header="id,expected"):
    return write_csv("../sheet.csv", header, rows), "--origin", "generated", "--class", "k"


def test_all_bad_rows_are_reported_together():
    rows = [("a", "generated", ""), ("b", "sampeld", ""), ("c", "real", ""), ("d", "synthetic", "soon")]
    message = refused("import", write_csv("../a.csv", "id,origin,date", rows))
    assert 'a.csv, row 3, column "origin": "sampeld" is neither generated nor sampled' in message
    assert "row 4: nothing says whether a person settled" in message
    assert 'row 5, column "date"' in message
    assert message.endswith("Nothing was imported.")


def test_a_repeat_changes_nothing_even_on_a_later_day():
    arguments = sheet(("a", "x"), ("b", "y"))
    assert "Dated 2 cases 2026-01-01" in said("import", *arguments, "--as-of", "2026-01-01")
    before = files_here()
    result = ask("import", *arguments, "--as-of", "2026-06-01")
    assert (result["added"], result["updated"], result["unchanged"]) == (0, 0, 2)
    assert files_here() == before


def test_other_content_needs_update_and_absent_columns_are_kept():
    add({"id": "a", "input": "Q", "expected": "old", "tags": ["t"]})
    arguments = sheet(("a", "new", ""), header="id,expected,tags")
    assert "another expected, tags. Pass --update" in refused("import", *arguments)
    assert ask("import", *arguments, "--update")["updated"] == 1
    assert [cases()["a"][field] for field in ("input", "expected", "tags")] == ["Q", "new", []]
    assert ask("log")["decisions"][0]["changes"][0]["before"] == {"expected": "old", "tags": ["t"]}


def test_last_months_sheet_never_undoes_a_repair():
    run("import", *sheet(("a", "old"), ("b", "old")))
    run("edit", "a", "--expected", "mended", "--reason", "policy")
    run("remove", "b", "--reason", "wrong")
    for options in ((), ("--update",)):
        result = ask("import", *sheet(("a", "old"), ("b", "old")), *options)
        assert (result["kept"], result["removed"]) == ([{"id": "a", "fields": ["expected"]}], ["b"])
    newer = sheet(("a", "newer", "Q"), header="id,expected,input")
    assert "--update" in refused("import", *newer)
    run("import", *newer, "--update")
    assert {id: (case["input"], case["expected"]) for id, case in cases().items()} == {"a": ("Q", "mended")}


def test_ids_come_from_the_input_and_never_from_the_row():
    run("import", *sheet(("One?",), ("Two?",), header="question"))
    assert ask("import", *sheet(("Two?",), ("One?",), ("One?",), header="question"))["unchanged"] == 2
    clash = sheet(("New?", "a"), ("New?", "b"), header="question,answer")
    assert "row 3: it has the same input as ../sheet.csv, row 2" in refused("import", *clash)


def test_an_option_overrides_the_file_and_says_for_how_many_rows():
    output = said("import", *sheet(("a", "K"), ("b", "other"), ("c", ""), header="id,class"))
    assert "--class overrode the file in 1 row." in output
    assert {case["class"] for case in cases().values()} == {"k"}


def test_spellings_and_aliases_are_one_class():
    declare("Café:\n  aliases: [coffee]\nno:\n")
    add(*({"id": str(n), "class": name} for n, name in enumerate([" CAFÉ", "cafe\u0301", "Coffee", "NO"])))
    assert [case["class"] for case in cases().values()] == ["Café", "Café", "Café", "no"]
    assert 'Did you mean "Café"?' in refused("cases", "--class", "Cafe")


def test_columns_that_are_not_fields_stay_out_unless_kept():
    result = ask("import", *sheet(("a", "x@example.invalid", "team"), header="id,email,plan"), "--keep", "plan")
    assert result["left_out_columns"] == ["email"]
    assert cases()["a"]["metadata"] == {"plan": "team"}
    assert not any(b"example.invalid" in content for content in files_here().values())


def test_without_store_text_no_users_words_reach_the_disk(suite):
    configure("store_text: false")
    real = {"id": "r", "origin": "sampled", "adjudicated": True, "input": "SECRET", "metadata": {"to": "SECRET"}}
    real["sources"] = ["SECRET account record"]
    add(real | {"expected": "SECRET 1"}, {"id": "g", "input": "Invented"})
    assert add(real | {"expected": "SECRET 1"})["unchanged"] == 1
    assert add(real | {"expected": "SECRET 2"}, options=["--update"])["updated"] == 1
    run("edit", "r", "--expected", "SECRET 3", "--reason", "x")
    assert add(real | {"expected": "SECRET 2"})["kept"] == [{"id": "r", "fields": ["expected"]}]
    assert cases()["g"]["input"] == "Invented"
    run("remove", "r", "--reason", "x")
    run("log")
    assert not any(b"SECRET" in path.read_bytes() for path in suite.rglob("*") if path.is_file())


def test_a_dry_run_writes_nothing():
    before = files_here()
    result = ask("import", *sheet(("a", "x")), "--dry-run")
    assert (result["added"], len(result["files"]), files_here()) == (1, 1, before)


def test_a_files_name_cannot_lead_out_of_the_suite():
    run("import", write_csv("../CON.. ü.csv", "id", [("a",)]), "--origin", "generated")
    assert [path.name[:6] for path in Path("manifests/cases").iterdir()] == ["con-u-"]


def test_the_generated_half_goes_out_without_variants_of_real_cases(suite):
    real = {"id": "r", "origin": "sampled", "adjudicated": True}
    add({"id": "g"}, real, {"id": "g2", "parent": "g"}, {"id": "r2", "parent": "r"})
    exported = run("export", "--origin", "generated", "--to", "ids")
    assert exported.stdout.split() == ["g", "g2"] and "Left out 1 variant" in exported.stderr
    assert "r2" in run("export", "--to", "ids").stdout


def test_an_unread_answer_column_and_a_second_import_with_ids_are_pointed_out(suite):
    file = write_csv("../sheet.csv", "Test #,input,Agreed", [("1", "Why?", "So.")])
    real = "--origin", "sampled", "--adjudicated"
    assert "--map expected=COLUMN" in said("import", file, *real)
    again = said("import", file, *real, "--map", "id=Test #", "--map", "expected=Agreed")
    assert "now count twice" in again and "--map expected" not in again


def test_a_paged_export_is_imported_whole_or_not_at_all():
    Path("../1.json").write_text('{"data": [{"id": "a", "input": "Q"}], "has_more": true}')
    Path("../2.json").write_text('{"data": [{"id": "b", "input": "R"}], "has_more": false}')
    assert "paged export" in refused("import", "../1.json", "--origin", "generated")
    assert ask("import", "../1.json", "../2.json", "--origin", "generated")["added"] == 2
