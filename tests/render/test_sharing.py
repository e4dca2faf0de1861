"""One marker is planted in every private field, and no output that is meant for sharing may hold it."""

import csv
import re
import shlex
from pathlib import Path
from typing import Any

import click
import pytest
from click.testing import CliRunner

from evalsuite.cli import cli
from evalsuite.model.base import Model, Result
from evalsuite.model.ids import public_id
from evalsuite.render.sharing import Sharing
from tests.helpers import Repository, add, cases, configure, declare, run, write_csv, write_jsonl

MARKER = re.compile("zebra|5550104477", re.IGNORECASE)
PAGE = "# Help\n\nRefunds take 10 days.\n\nThe limit is 60 requests a minute.\n"
REFUNDS, LIMIT = ([{"quote": line}] for line in PAGE.splitlines()[2::2])
ASKED = "I am Jane Zebra and my parcel from last week has still not come, so where is it now?"
WORDY = ["Where is my zebra?", "t::test_answer[is-the-zebra-here]", "zebra@example.com", "555-010-4477-zebra"]
WHY = "--reason 'Jane Zebra said so'"
PEOPLE = ("ann", "bob")

# Each command, in an order in which all of them have something to say. One that writes is a dry run at first.
COMMANDS = f"""
init ../other
import ../more.jsonl --commit HEAD
cases
cases --all --origin generated
export --origin generated -o ../generated.jsonl
record ../new.csv --name v3
runs
runs --prune
score v2
score ../new.csv
compare v1 v2
compare ../old.csv ../new.csv
compare ../old.csv ../new.csv --no-suite --origin sampled
compare ../old.xml ../new.xml --no-suite --origin sampled
screen ../new.csv
flaky
flaky ../old.xml ../new.xml --no-suite
gap v2
power
stale
link
check
reapply g0 {WHY}
audit --save --docs
retire k --force {WHY}
resurrect k {WHY}
dismiss copy {WHY}
reapply lost {WHY}
confirm 'Where is my zebra?' {WHY}
edit r0 'zebra@example.com' --expected 'Zebra again' --input 'Zebra asks' {WHY}
remove r1 '555-010-4477-zebra' {WHY}
restore r1 '555-010-4477-zebra' {WHY}
remove asked --erase {WHY}
reconcile {WHY}
discover ../traffic.csv
label sample ../traffic.csv -o ../sheet.csv --labeller ann --labeller bob
label merge ../sheet-ann.csv ../sheet-bob.csv {WHY}
perturb --kind casing
compare ../variants.csv --perturbed
quality
quality ../made.csv --train ../train.csv --holdout ../holdout.csv --save {WHY}
quality --history
class rename k parcels {WHY}
class merge spare --into parcels {WHY}
log
show 'Where is my zebra?' v1 v2
show stray ../new.csv
show r0
sql 'select * from cases'
sql 'select upper(id) from cases'
sql 'select cluster from cases'
sql 'select tag from tags'
sql 'select quote from sources'
sql 'select path from sources'
sql 'select reason from decisions'
sql 'select case_id from decision_cases'
sql 'select case_id from results order by case_id desc'
report -o ../shared.html --no-text
"""
NOT_FOR_SHARING = {"demo"}  # it has no --format


def real(id, **fields):
    private = {"metadata": {"zebra": "Zebra"}, "cluster": f"zebra-{id}", "tags": ["zebra"], "native": {"x": "Zebra"}}
    texts = {"input": f"Zebra {id} asks", "expected": "10 days, Ms Zebra"}
    return {"id": id, "origin": "sampled", "adjudicated": True, "date": "2026-01-01"} | private | texts | fields


def plant(docs):
    docs.commit({"help.md": PAGE})
    declare("k:\nspare:\n")
    configure("personal_data: keep")
    stray = "Refunds take 10 days, or so Jane Zebra was told."
    planted = [
        *(real(id, sources=REFUNDS) for id in WORDY),
        *(real(f"r{n}") for n in range(30)),
        real("asked", input=ASKED),
        real("lost"),
        real("number", input={"phone": 5550104477}, expected=5550104477, sources=LIMIT),
        real("stray", sources=[{"quote": stray}]),
        real("placed", sources=[{"path": "help.md", "quote": stray, "start_line": 3, "extent": "whole"}]),
        real("pathless", sources=[{"path": "Jane Zebra wrote this"}]),
        {"id": "copy", "input": ASKED, "expected": "60 requests a minute, Ms Zebra", "sources": LIMIT},
        {"id": "echo", "input": "How long?", "expected": "Call Jane Zebra on 5550104477.", "sources": REFUNDS},
        {"id": "invented", "input": "When?", "expected": "Zebra", "sources": [{"quote": stray}]},
        *({"id": f"g{n}", "input": f"What is rule {n} of the limit?", "expected": "See the docs."} for n in range(12)),
    ]
    add(*planted, options=("--commit", "HEAD"))
    (file,) = Path("manifests/cases").iterdir()
    before = file.read_bytes()
    run("edit", "lost", "--expected", "Zebra, as repaired", "--reason", "Zebra")
    file.write_bytes(before)  # as a merge would that kept the other side
    run("edit", "g0", "--expected", "Zebra decided", "--reason", "Zebra")
    for manifest in Path("manifests/cases").glob("*.jsonl"):  # as a merge that loses the edit does
        manifest.write_text(manifest.read_text("utf-8").replace("Zebra decided", "Zebra lost"), "utf-8")
    write_jsonl("../more.jsonl", [real("And my zebra?", sources=[{"path": "Jane Zebra"}, {"quote": stray}])])
    ids = [*(case["id"] for case in planted), "Zebra is no case"]
    for name, verdicts in (("old", [1] * len(ids)), ("new", [0, 0, "", 0, *(n % 2 for n in range(len(ids) - 4))])):
        rows = [
            (id, passed, "Zebra failed" if passed == "" else "", "Zebra says", "Zebra thinks", "zebra")
            for id, passed in zip(ids, verdicts, strict=True)
        ]
        write_csv(f"../{name}.csv", "id,passed,error,output,reason,cluster", rows)
        ends = {1: "", 0: '<failure message="assert Zebra"/>', "": '<error message="Zebra"/>'}
        tests = (f'<testcase classname="t" name="a[Zebra {n}?]">{ends[v]}</testcase>' for n, v in enumerate(verdicts))
        Path(f"../{name}.xml").write_text(f'<testsuite name="pytest">{"".join(tests)}</testsuite>')
    run("record", "../old.csv", "--name", "v1", "--at", "2026-02-01")
    run("record", "../new.csv", "--name", "v2", "--at", "2026-02-02")
    variants = [(f"{id}{end}", int(not end)) for id in ids[:10] for end in ("", "~casing")]
    write_csv("../variants.csv", "id,passed", variants)
    asking = [(f"Zebra {n} here", f"My zebra {n} escaped from pen {n}", "Zebra", "2026-01-05") for n in range(12)]
    write_csv("../traffic.csv", "id,question,answer,date", asking)
    jobs = ("zebra clerk", 'the "zebra" cook', "zebra nurse")
    for name, start, own in (("train", 0, jobs), ("holdout", 100, jobs), ("made", 200, jobs[:1] * 3)):
        rows = [(own[n % 3], 20 + n * 7 % 50, f"zebra parcel {n} is late again") for n in range(start, start + 90)]
        write_csv(f"../{name}.csv", "class,age,message", rows)
    docs.commit({"help.md": PAGE.replace("10", "14").replace("60", "120")})


def fill_in_the_sheets():
    for person in PEOPLE:
        with Path(f"../sheet-{person}.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        for n, row in enumerate(rows):
            correction = "Zebra is right" if n % 2 else f"Zebra, thinks {person}"
            row |= {"class": "k", "answer_is_right": "no", "correction": correction, "comment": "Zebra"}
        write_csv(f"../sheet-{person}.csv", ",".join(rows[0]), [row.values() for row in rows])


def commands(group=cli, above=()):
    for name, command in group.commands.items():
        yield from (
            commands(command, (*above, name)) if isinstance(command, click.Group) else [((*above, name), command)]
        )


def command_of(words):
    return next((name, command) for name, command in commands() if tuple(words[: len(name)]) == name)


def is_a_look(words):
    """Whether a command that can write only reads, so that it refuses --dry-run."""
    return words == ["runs"] or "--history" in words or (words[0] == "compare" and "--accept" not in words)


def output(*words):
    result = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert result.exit_code in (0, 1, 3), (words, result.output)
    return result


def test_every_command_is_tried():
    tried = {" ".join(command_of(shlex.split(line))[0]) for line in COMMANDS.strip().splitlines()}
    assert {" ".join(name) for name, _ in commands()} == tried | NOT_FOR_SHARING


def test_no_shared_output_holds_the_marker(docs):
    plant(docs)
    leaks, revealing = [], set()
    for line in COMMANDS.strip().splitlines():
        words = shlex.split(line)
        options = {option.name: option for option in command_of(words)[1].params}
        dry = ["--dry-run"] if "dry_run" in options and not is_a_look(words) else []
        if words[:2] == ["label", "merge"]:
            fill_in_the_sheets()
        shared = [output(*words, *dry, "--format", "junit")] if "junit" in options["shown_as"].type.choices else []
        whole = output(*words, *dry, "--format", "markdown", "--with-text")
        shared.append(output(*words, "--format", "markdown"))
        assert {one.exit_code for one in shared} == {whole.exit_code}
        leaks += [(line, said) for one in shared for said in one.output.splitlines() if MARKER.search(said)]
        revealing |= {words[0]} if MARKER.search(whole.stdout) else set()
    run("report", "-o", "../earlier.html", "--no-text", "--as-of", "2026-02-03")
    for name in ("shared.html", "earlier.html"):
        leaks += [(name, said) for said in Path("..", name).read_text("utf-8").splitlines() if MARKER.search(said)]
    assert leaks == []
    # The marker does reach these, so the test would notice.
    assert revealing >= {
        "cases",
        "score",
        "compare",
        "flaky",
        "stale",
        "check",
        "edit",
        "remove",
        "quality",
        "log",
        "sql",
    }


def test_the_generated_export_holds_no_users_question(suite):
    add(
        real("r", input=ASKED),
        {"id": "variant", "parent": "r", "input": ASKED.lower()},
        {"id": "copy", "input": ASKED},
        {"id": "own", "input": "How do refunds work?"},
    )
    run("edit", "r", "--input", "Where is my parcel?", "--reason", "No names")
    exported = run("export", "--origin", "generated").output
    assert "How do refunds work?" in exported and not MARKER.search(exported)


def test_a_field_that_nobody_declared_is_withheld():
    class Row(Model):
        id: str
        figure: float

    class New(Result):
        text: str = "Zebra"
        texts: list[str] = ["Zebra"]  # noqa: RUF012
        by_name: dict[str, int] = {"Zebra": 1}  # noqa: RUF012
        anything: Any = 5550104477
        cells: list[dict[str, Any]] = [{"phone": 5550104477}]  # noqa: RUF012
        rows: list[Row] = [Row(id="Zebra", figure=0.25)]  # noqa: RUF012

    result = New()
    shared = Sharing(result).shared()
    assert not MARKER.search(repr(shared)) and shared.rows[0].figure == 0.25
    assert result == New()


@pytest.mark.parametrize(
    ("note", "shared"),
    [
        ('Row 3 has "Jane Zebra", and row 4 "Zebra".', "Row 3 has (withheld), and row 4 (withheld)."),
        ('It says "the "Zebra" of Jane "Z"" in 3 rows.', "It says (withheld) in 3 rows."),
        ('It says "a 5" Zebra pipe" in 3 rows.', "It says (withheld) in 3 rows."),
        ('It says "Zebra', "It says (withheld)"),
        ('It has no "expected" column.', 'It has no "expected" column.'),
        ("Mail jane@zebra.example now.", "Mail (withheld) now."),
    ],
)
def test_a_note_keeps_no_quotation(note, shared):
    assert Sharing(Result(notes=[note])).shared().notes == [shared]


def test_a_stand_in_can_be_looked_up_without_a_suite():
    ids = ["Where is my zebra?", "chat-10002", *(f"r{n}" for n in range(200))]
    files = [
        write_csv(f"{side}.csv", "id,passed", [(id, int(n > 1) | side) for n, id in enumerate(ids)]) for side in (1, 0)
    ]
    stand_in = public_id(ids[0])
    posted = run("compare", *files, "--format", "markdown").stdout
    assert stand_in in posted and "chat-10002" in posted
    assert f"{stand_in} stands for Where is my zebra?\n" in run("compare", *files, "--with-text").stdout


def test_a_query_of_labels_and_figures_is_shown(suite):
    add(real("r17"))
    assert "| r17 | k | 1 |" in run("sql", "select id, class, count(*) from cases", "--format", "markdown").stdout


def test_an_id_that_numbers_a_class_stays_however_long_its_name(suite):
    name = "card_payment_wrong_exchange_rate"
    add(real(f"{name}-17", **{"class": name}))
    assert f"| {name}-17 |" in run("cases", "--format", "markdown").stdout


def test_a_quote_that_was_stored_without_a_look_at_the_docs_is_withheld(suite):
    add(real("r", sources=[{"path": "help.md", "quote": "Refunds take 10 days, Jane Zebra heard.", "start_line": 3}]))
    Repository("../docs").commit({"help.md": PAGE})
    configure("corpus: ../docs")
    run("report", "-o", "../shared.html", "--no-text")
    assert MARKER.search(run("stale", code=1).stdout)
    assert not MARKER.search(
        run("stale", "--format", "markdown", code=1).output + Path("../shared.html").read_text("utf-8")
    )


def test_a_stand_in_names_its_case_in_the_suite(suite):
    add(real("Where is my zebra?"), real("r"))
    assert list(cases("--id", public_id("Where is my zebra?"))) == ["Where is my zebra?"]
