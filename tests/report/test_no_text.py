"""Words are planted wherever a user's could be, and none may be in the file."""

import re
from pathlib import Path

import pytest

from tests.helpers import add, run, write_csv
from tests.report.building import quality_file, record, report

PAGE = "# Help\n\nRefunds take 10 days, says zzdocs.\n\nThe limit is 60 requests a minute.\n"
LONG_QUESTION = "my zzleaked parcel from last week has still not come and I want to know where it is now"


def real(id, **fields):
    return {"id": id, "origin": "sampled", "adjudicated": True, "date": "2026-01-01"} | fields


def plant(docs):
    docs.commit({"help.md": PAGE})
    refunds, limit = ([{"quote": line}] for line in PAGE.splitlines()[2::2])
    add(
        real("flip", input={"message": "zzinput"}, expected="zzexpected", metadata={"name": "zzmetadata"}),
        real("stale", input="zzasked", expected="10 days for zzanswer", sources=refunds),
        real("lost", input="where", expected="there", sources=[{"quote": "I am zzquoted and I wrote this myself."}]),
        real("wrong", input="how many", expected="It is 987654 requests a minute, zzwrong.", sources=limit),
        real("asked", input=LONG_QUESTION, expected="Track it."),
        real("again", input=f"{LONG_QUESTION} zzagain", expected="Track it."),
        real("edited", input="hello", expected="zzbefore"),
        real("removed", input="zzremoved", expected="bye"),
        {"id": "variant", "parent": "stale", "input": "zzvariant", "expected": "60 zzvaried", "sources": limit},
        {"id": "copy", "input": LONG_QUESTION, "expected": "60 requests a minute.", "sources": limit},
        {"id": "made", "input": "a generated question", "expected": "60 requests a minute.", "sources": limit},
        options=("--commit", "HEAD"),
    )
    run("edit", "edited", "--expected", "zzafter", "--reason", "They said zzreason")
    run("remove", "removed", "--reason", "zzperson asked")
    record("v1", "2026-02-01", ["flip", "stale"])
    record("v2", "2026-02-02", ["stale"], ["flip"])
    docs.commit({"help.md": PAGE.replace("10", "14").replace("60", "120")})


def markers(text):
    return set(re.findall(r"zz[a-z]+|987654", text))


def test_no_text_leaves_every_users_word_out_of_the_file(docs):
    plant(docs)
    options = ("--quality", quality_file("zzcategory"))
    shown = "input expected asked answer docs quoted wrong leaked again variant varied reason person category"
    shown += " before after"  # an edit, opened in the decision log
    assert markers(report(*options)[1]) == {"987654", *(f"zz{word}" for word in shown.split())}
    result, page = report(*options, "--no-text")
    assert markers(page + str(result)) == {"zzdocs"}
    assert not result["with_text"]


def test_no_text_keeps_ids_and_the_docs(docs):
    plant(docs)
    _, page = report("--no-text")
    for kept in ("<code>flip</code>", "<code>lost</code>", "<del>60</del> <ins>120</ins>"):
        assert kept in page
    assert "a generated question" not in page


def test_no_text_holds_for_what_quality_really_writes(suite):
    def table(name, start, jobs):
        rows = [
            (jobs[n % 3], 20 + n * 7 % 50, f"zzsays that parcel {n} is late again") for n in range(start, start + 90)
        ]
        return write_csv(f"../{name}.csv", "job,age,message", rows)

    real_jobs = ("zzclerk", "zzcook", "zznurse")
    files = (table("made", 200, real_jobs[:1] * 3), "--train", table("train", 0, real_jobs))
    result = run("quality", *files, "--holdout", table("holdout", 100, real_jobs), "--save", "--json", code=1)
    Path("../quality.json").write_text(result.stdout)
    for options in ((), ("--quality", "../quality.json")):
        assert "zzcook" in markers(report(*options)[1])
        assert markers(report(*options, "--no-text")[1]) == set()


def test_a_suite_that_stores_no_text_has_a_report(suite):
    settings = Path("evalsuite.yaml")
    settings.write_text(settings.read_text() + "\nstore_text: false\n")
    add(real("flip", input="zzinput"))
    record("v1", "2026-02-01", ["flip"])
    record("v2", "2026-02-02", [], ["flip"])
    _, page = report()
    assert "none stored" in page
    assert markers(page) == set()


@pytest.mark.parametrize("command", [["dismiss", "copy"], ["remove", "real", "--erase"]])
def test_a_copy_of_a_users_question_stays_out_when_its_finding_has_gone(docs, command):
    commit = docs.commit({"logs.md": "Logs are kept for 30 days."})
    asked = {"input": "Where did the zebrafish logs of my account go last week?"}
    source = {"sources": [{"quote": "Logs are kept for 30 days."}], "corpus_commit": commit}
    add({"id": "real", "origin": "sampled", "adjudicated": True} | asked, {"id": "copy"} | asked | source)
    docs.commit({"logs.md": "Logs are kept for 90 days."})
    assert "copy" in run(*command, "--reason", "x").output
    for options, shown in (([], True), (["--no-text"], False)):
        run("report", "-o", "../report.html", *options)
        assert ("zebrafish" in Path("../report.html").read_text(encoding="utf-8")) == shown
