import csv
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner, _NamedTextIOWrapper

from evalsuite import EvalsuiteError, Suite
from evalsuite.cli import cli
from tests.helpers import add, ask, cases, configure, files_here, refused, run, said, write_csv, write_jsonl

pytestmark = pytest.mark.usefixtures("suite")

EMAIL, CARD, PHONE = "jane.doe@example.com", "4111 1111 1111 1111", "+1 202 555 0143"
REAL = {"origin": "sampled", "adjudicated": True, "class": "k"}
MASK = ("--personal-data", "mask")
FIELDS = {
    "id": EMAIL,
    "input": [{"role": "user", "content": f"I am {EMAIL}"}],
    "expected": f"We wrote to {EMAIL}.",
    "native": {"vars": {EMAIL: 1}},
    "cluster": EMAIL,
    "tags": [f"from:{EMAIL}"],
    "metadata": {"user": {"mail": EMAIL}},
    "sources": [{"quote": f"Ask {EMAIL} about it"}],
    "generator": EMAIL,
}


def sheet(*rows):
    return write_jsonl("../real.jsonl", [REAL | row for row in rows])


def is_stored(text):
    return any(text.encode() in content for content in files_here().values())


def stored_before_the_choice(*rows):
    settings = Path("evalsuite.yaml").read_text()
    run("import", sheet(*rows), "--personal-data", "keep")
    Path("evalsuite.yaml").write_text(settings)


def test_it_stops_and_says_where_without_the_values():
    rows = [{"input": f"{EMAIL}, call {PHONE}"}, {"input": "Hello"}, {"input": f"Card {CARD}"}]
    message = refused("import", sheet(*rows))
    assert "1 card number, 1 email address, 1 phone number." in message
    assert "line 1: 1 email address, 1 phone number" in message and "line 3: 1 card number" in message
    assert not any(text in message for text in (EMAIL, CARD, PHONE, "line 2"))
    with pytest.raises(EvalsuiteError, match="personal data"):
        Suite.open(".").import_cases(rows, origin="sampled", adjudicated=True)
    assert ask("import", sheet(*rows), "--origin", "generated")["added"] == 3


@pytest.mark.parametrize("field", FIELDS)
def test_every_field_is_masked_and_imports_again_unchanged(field):
    file = sheet({"id": "r", "input": "Hello", field: FIELDS[field]})
    assert EMAIL not in refused("import", file)
    assert "Masked 1 email address." in said("import", file, *MASK)
    assert not is_stored(EMAIL) and is_stored("@masked.invalid")
    before = files_here()
    run("export", "-o", "../out.csv")
    for again in ([file], [file, "--update"], ["../out.csv"]):
        assert ask("import", *again)["unchanged"] == 1
    assert files_here() == before


@pytest.mark.parametrize("field", sorted(FIELDS.keys() - {"id"}))
@pytest.mark.parametrize("way", ["update", "edit"])
def test_every_changed_field_is_masked(field, way):
    run("import", sheet({"id": "r", "input": "Hello"}))
    suite, file = Suite.open("."), sheet({"id": "r", field: FIELDS[field]})

    def change(**choice):
        if way == "update":
            return suite.import_cases(file, update=True, **choice)
        return suite.edit({field: FIELDS[field]}, ids=["r"], reason="why", **choice)

    with pytest.raises(EvalsuiteError, match="1 email address"):
        change()
    change(personal_data="mask")
    assert not is_stored(EMAIL) and is_stored("@masked.invalid")
    assert change().files == []


def test_the_choice_is_asked_for_on_a_terminal_and_saved(monkeypatch):

    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: self is sys.stdin)
    result = CliRunner().invoke(cli, ["import", sheet({"input": CARD})], input="keep\n")
    assert result.exit_code == 0 and "1 card number" in result.output
    assert "\npersonal_data: keep\n" in Path("evalsuite.yaml").read_text() and is_stored(CARD)
    assert ask("import", sheet({"input": EMAIL}))["added"] == 1


def test_a_dry_run_saves_no_choice():
    before = files_here()
    run("import", sheet({"input": CARD}), *MASK, "--dry-run")
    assert files_here() == before


def test_clusters_survive_and_every_clone_stores_the_same(monkeypatch):
    shutil.copytree(".", "../clone")
    file = sheet(*({"input": f"Q{n}", "cluster": f"u{n // 2}@example.com"} for n in range(6)))
    run("import", file, *MASK)
    clusters, here = [case["cluster"] for case in cases().values()], files_here()
    assert [clusters.index(cluster) for cluster in clusters] == [0, 0, 2, 2, 4, 4]
    monkeypatch.chdir("../clone")
    run("import", file, *MASK)
    assert files_here() == here


def test_what_stands_in_the_docs_is_not_personal(docs):
    docs.commit({"help.md": "Write to Help@example.com, or use 020 7946 0958."})
    file = sheet({"id": "r", "input": "Is +44 20 7946 0958 yours?", "expected": "Yes, or help@example.com."})
    assert ask("import", file)["added"] == 1
    docs.commit({"help.md": "Use the chat."})
    assert ask("import", file)["unchanged"] == 1


def test_only_what_would_be_stored_counts():
    configure("store_text: false")
    assert ask("import", sheet({"id": "a", "input": CARD, "metadata": {"mail": EMAIL}}))["added"] == 1
    assert "1 email address." in refused("import", sheet({"id": "b", "input": CARD, "cluster": EMAIL}))


def test_a_masked_case_is_still_the_same_once_its_text_is_given_up():
    file = sheet({"id": "r", "input": CARD, "expected": EMAIL})
    run("import", file, *MASK)
    configure("store_text: false")
    assert ask("import", file)["unchanged"] == 1


def test_an_imported_variant_follows_its_masked_parent():
    variant = {"id": "v", "origin": "generated", "parent": EMAIL, "input": f"crad {CARD}"}
    run("import", sheet(variant, {"id": EMAIL, "input": "card"}), *MASK)
    assert not is_stored(EMAIL) and not is_stored(CARD)
    assert cases()["v"]["parent"] in cases()


def test_a_case_that_becomes_real_is_masked_with_its_variants_and_records():
    add({"id": "g", "input": f"Please write to {EMAIL} about my late order", "expected": PHONE})
    run("edit", "g", "--expected", "We will.", "--reason", "why")
    run("perturb", "--kind", "casing")
    edit = ("edit", "g", "--origin", "sampled", "--adjudicated", "--reason", "A user asked this")
    assert "email address" in refused(*edit)
    run(*edit, *MASK)
    assert not is_stored(EMAIL) and not is_stored(PHONE)


def test_cases_from_before_the_choice():
    row = {"id": "r", "input": f"Please write to {EMAIL} about my late order", "expected": f"We call {PHONE}"}
    stored_before_the_choice(row)
    assert ask("import", sheet(row))["unchanged"] == 1
    run("edit", "r", "--class", "other", "--reason", "Stores nothing new")
    assert ask("perturb", "--kind", "casing")["kinds"][0]["skipped"] == {"with personal data": 1}
    edit = ("edit", "r", "--expected", "We call.", "--reason", "The record would keep the number")
    assert "1 phone number" in refused(*edit)
    run(*edit, *MASK)
    assert not is_stored(PHONE) and is_stored(EMAIL)
    assert ask("import", sheet(row), "--update")["updated"] == 1
    assert not is_stored(EMAIL) and cases()["r"]["expected"] == "We call."
    assert ask("import", sheet(row))["unchanged"] == 1
    assert ask("perturb", "--kind", "casing")["added"] == 1


def test_a_removed_case_with_a_masked_id_stays_removed():
    file = sheet({"id": EMAIL, "input": "Hello"})
    run("import", file, *MASK)
    run("remove", *cases(), "--reason", "why")
    assert ask("import", file)["added"] == 0


def test_a_merge_masks_new_cases_and_the_ids_of_skipped_rows():
    add({"id": "g", "input": "Anything"})
    rows = [(EMAIL, f"My card {CARD} fails", f"We call {PHONE}"), ("bo@example.com", "Skip me", "No")]
    traffic = write_csv("../traffic.csv", "id,question,answer", rows)
    sheets = ask("label", "sample", traffic, "-o", "../draw.csv")["files"]
    for name in sheets:
        with Path(name).open(encoding="utf-8-sig", newline="") as file:
            drawn = list(csv.DictReader(file))
        for row in drawn:
            row |= {"class": "k", "answer_is_right": "skip" if row["input"] == "Skip me" else "yes"}
        write_csv(name, ",".join(drawn[0]), [row.values() for row in drawn])
    assert "1 card number, 2 email addresses, 1 phone number." in refused("label", "merge", *sheets)
    assert ask("label", "merge", *sheets, *MASK)["adjudicated"] == 1
    assert not any(map(is_stored, (EMAIL, CARD, PHONE, "bo@example.com")))
    before, again = files_here(), ask("label", "merge", *sheets)
    assert (again["already"], again["waiting"], again["notes"], files_here()) == (2, 0, [], before)
    assert "1 already in the suite, 1 skipped by labellers" in refused("label", "sample", traffic)


def test_the_generated_half_is_exported_without_copies_of_real_questions():
    question = "Why was my parcel sent back to the depot twice last week?"
    add(REAL | {"id": "r", "input": question}, {"id": "copy", "input": question}, {"id": "g", "input": "Hello"})
    result = run("export", "--origin", "generated", "--to", "ids")
    assert result.stdout == "g\n" and "copy a real question: copy" in result.stderr


@pytest.mark.parametrize("ids", [False, True])
@pytest.mark.parametrize("carried", ["original input", "masked input", "original id"])
def test_results_pair_with_masked_cases(ids, carried):
    rows = [{"id": f"u{n}@example.com" if ids else None, "input": f"I am u{n}@example.com"} for n in range(3)]
    run("import", sheet(*rows), *MASK)
    results = {
        "original input": [{"input": row["input"]} for row in rows],
        "masked input": [{"input": case["input"]} for case in cases().values()],
        "original id": rows,
    }[carried]
    file = write_jsonl("../results.jsonl", [{k: v for k, v in row.items() if v} | {"passed": True} for row in results])
    assert "3 real cases" in said("score", file)
