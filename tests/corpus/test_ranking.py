"""Which stale cases come first, and what a pull request and a release make of them."""

from tests.helpers import add, add_many, ask, cases, drop_excerpts, run, said, write_csv

LOGS = "Logs are kept for 30 days and shown in the console."
SEATS = "Owners invite guests by sending them a link."
FAX = "Faxes are answered by the Leeds office."
BEFORE = {"logs.md": LOGS, "seats.md": SEATS, "fax.md": FAX}


def add_on(docs, commit, **sources):
    rows = [{"id": id, "sources": [quote], "expected": expected} for id, (quote, expected) in sources.items()]
    add(*rows, options=["--commit", commit])


def test_removed_words_in_the_answer_come_first_and_then_the_kind(docs):
    add_on(
        docs,
        docs.commit(BEFORE),
        a_wording=(SEATS, "With a link."),
        b_fact=(LOGS, "In the console."),
        c_gone=(FAX, "Ask support."),
        d_hit=(LOGS, "For thirty days."),
    )
    docs.commit({"logs.md": LOGS.replace("30", "90"), "seats.md": SEATS.replace("sending", "mailing"), "fax.md": None})
    result = ask("stale", code=1)
    assert [case["id"] for case in result["cases"]] == ["d_hit", "c_gone", "b_fact", "a_wording"]
    assert [(edit["cases"], edit["in_expected"]) for edit in result["edits"]] == [
        (["d_hit", "b_fact"], ["thirty days"]),
        (["c_gone"], []),
        (["a_wording"], []),
    ]


def test_since_shows_only_what_this_branch_breaks(docs):
    add_on(docs, docs.commit(BEFORE), logs=(LOGS, ""), seats=(SEATS, ""), fax=(FAX, ""))
    docs.commit({"logs.md": LOGS.replace("30", "90")})
    docs.git("branch", "pull")
    docs.commit({"fax.md": None, "logs.md": LOGS})  # main moves on
    docs.git("switch", "-q", "pull")
    assert ask("stale", "--since", "main")["stale_before"] == 1
    docs.commit({"seats.md": SEATS.replace("Owners", "Admins")})
    result = ask("stale", "--since", "main", code=1)
    assert ([case["id"] for case in result["cases"]], result["changed_paragraphs"]) == (["seats"], 1)
    docs.commit({"logs.md": LOGS.replace("30", "7")})
    assert ask("stale", "--since", "main", code=1)["need_review"] == 2


def test_since_sees_the_text_around_a_quote_that_has_no_commit(docs):
    docs.commit(BEFORE)
    add({"id": "a", "sources": ["shown in the console"]})
    drop_excerpts()
    docs.write({"logs.md": LOGS.replace("30", "90")})
    assert ask("stale", code=3)["in_doubt"] == ["a"]
    assert ask("stale", "--since", "HEAD", code=1)["need_review"] == 1


def test_compare_marks_stale_flips_and_gives_the_verdict_without_them(docs):
    add_many("r", 100)
    add_many("r-logs", 12, sources=[LOGS], corpus_commit=docs.commit(BEFORE))
    docs.commit({"logs.md": LOGS.replace("30", "90")})
    lost = {f"r-logs{n}" for n in range(10)}
    files = [
        write_csv(f"../{n}.csv", "id,passed", [(id, id not in failing) for id in cases()])
        for n, failing in enumerate(((), lost))
    ]
    result = ask("compare", *files, code=1)
    assert {flip["id"] for flip in result["flipped"] if flip["stale"]} == lost
    assert [result["without_stale"][key] for key in ("verdict", "stale", "paired", "lost")] == ["no_worse", 12, 100, 0]
    assert "of which 10 flipped. Without the stale ones: NO WORSE" in said("compare", *files, code=1)
    run("confirm", *(f"r-logs{n}" for n in range(12)))
    assert ask("compare", *files, code=1)["without_stale"] is None
