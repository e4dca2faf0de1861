"""Each kind of sheet from the draw to the merge, in Chromium and in Firefox."""

import json
from pathlib import Path

from evalsuite.sheets.form import COMMENT, DocsPassage, Form, Link, Question, Row, TextChange
from evalsuite.sheets.reading import read_filled
from evalsuite.sheets.writing import write_sheets
from tests.browsers import eventually
from tests.helpers import add, ask, cases, declare, refused, run, write_csv, write_jsonl

MARKUP = '</script><script>window.ran = 1</script>"><img src=x onerror="window.ran = 1">{{ 7 * 7 }}<!-- ![a](b.png)'
RIGHT = Question("right", "Is it right?", "choice", ("yes", "no"), "yn")
MENDED = Question("mended", "Mend it", "text", when={"right": ("no",)}, starts_from="answer")
FORM = Form("Review", {"input": "Question", "answer": "Answer", "more": "More"}, (RIGHT, MENDED, COMMENT))
WARNS = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
BOT = "Thanks for asking! Logs are kept for 30 days."


def page(number=3, person="ann", **cells):
    rows = [Row(n, {"input": f"Question {n}", "answer": f"Answer {n}\r\nends"} | cells) for n in range(number)]
    write_sheets({person: Path(f"{person}.html")}, FORM, rows)
    return f"{person}.html"


def answers(file):
    return [row["ann"].answers for row in read_filled([file], FORM).rows.values()]


def test_labelling_and_the_third_look(browser, docs):
    docs.commit({"logs.md": "# Logs\n\nLogs are kept for 30 days.\n\nLogs can be exported as CSV.\n"})
    declare("billing:\nlogs:\nwebhooks:\n")
    add({"input": "Where is my invoice?", "class": "billing"}, {"input": "How long are logs kept?", "class": "logs"})
    rows = [(f"t{n}", f"How long are logs kept, {n}?", BOT) for n in range(4)]
    drawn = ask("label", "sample", write_csv("../traffic.csv", "id,question,answer", rows), "--to", "html")
    accepted, cut, corrected, skipped = drawn["ids"]
    assert "*.answers.json" in refused("label", "merge", *drawn["files"])
    files = []
    for path, correction in zip(drawn["files"], ("A month", "One month"), strict=True):
        browser.open(path)
        assert "<mark>30</mark>" in browser.evaluate("document.querySelector('.quote').innerHTML")
        browser.press("Enter", "y")
        browser.press("k")
        browser.rewrite("30 days")
        browser.press("Escape", "a", "/", "w", "e", "Enter", "y")
        browser.press("2", "n")
        browser.rewrite(correction)
        browser.press("Escape", ".")
        browser.type("too chatty")
        browser.press("Control+Enter", "s")
        assert "Every row is done" in browser.text("#message")
        files.append(browser.save())
    merged = ask("label", "merge", *files)
    assert (merged["adjudicated"], merged["skipped"], merged["third_look"][0]["id"]) == (2, 1, corrected)
    browser.open(merged["third_look_sheet"])
    assert "too chatty" in browser.text("#case")
    browser.press("2")
    assert ask("label", "merge", browser.save())["waiting"] == 0
    stored = cases("--origin", "sampled")
    assert {name: (case["class"], case["expected"], case["expected_from"]) for name, case in stored.items()} == {
        accepted: ("logs", BOT, "bot"),
        cut: ("webhooks", "30 days", "bot_edited"),
        corrected: ("logs", "One month", "labeller"),
    }
    assert skipped not in stored
    assert [(s["quote"], s.get("inferred", False)) for s in stored[cut]["sources"]] == [
        ("Logs are kept for 30 days.", False)
    ]
    records = "".join(path.read_text() for path in Path("manifests/decisions").iterdir())
    assert (records.count("seconds:"), "too chatty" in records) == (9, False)


def test_quality_review(browser):
    for name, start in (("train", 0), ("holdout", 100), ("synthetic", 200)):
        write_jsonl(f"{name}.jsonl", [{"seconds": start + n + 0.5, "plan": "ab"[n % 2]} for n in range(100)])
    judging = ("quality", "synthetic.jsonl", "--train", "train.jsonl", "--holdout", "holdout.jsonl")
    sheet = ask(*judging, "--review-sheet", "review.html", "--review-rows", 4, code=1)["review_sheets"][0]
    browser.open(sheet)
    assert "plan" in browser.text("#case")
    browser.press("y", "y", "n", "y")
    assert "accepted 3 of 4 rows" in " ".join(
        run(*judging, "--reviewed", browser.save(), "--json", code=1).stdout.split()
    )


def test_case_text_stays_text(browser):
    call = {"role": "assistant", "content": None, "tool_calls": [{"function": {"name": "look", "arguments": MARKUP}}]}
    chat = [
        {"role": "system", "content": MARKUP},
        {"role": "user", "content": MARKUP},
        call,
        {"role": MARKUP, "content": "x"},
    ]
    more = [DocsPassage(MARKUP, MARKUP, ["script"]), TextChange(MARKUP, MARKUP, "new")]
    browser.open(page(input=chat, answer=f"**Bold** {MARKUP}\n\n| a |\n| -: |\n| `b` |", more=more))
    assert browser.evaluate("[window.ran ?? 0, document.scripts.length, document.images.length]") == [0, 2, 0]
    assert MARKUP in browser.text(".user")
    assert [browser.count(f"#case {part}") for part in ("details:not([open])", "strong", "td code", "del")] == [
        3,
        1,
        1,
        1,
    ]
    browser.press("t")
    assert "**Bold**" in browser.text("#case")
    browser.open(page(more=Link("javascript:window.ran = 1")))
    assert browser.count("#case a") == 0


def test_no_work_is_lost(browser, new_tab):
    browser.open(path := page())
    assert not browser.evaluate(WARNS)
    browser.press("y", "n")
    browser.rewrite("half typ")
    assert browser.evaluate(WARNS)
    browser.open(path)
    assert (browser.text("#position"), browser.evaluate(WARNS)) == ("Row 2 ✓", True)
    assert browser.evaluate("document.querySelector('textarea').value") == "half typ"
    file = browser.save()
    assert answers(file) == [{"right": "yes"}, {"right": "no", "mended": "half typ"}, {}]
    assert not browser.evaluate(WARNS)

    elsewhere = new_tab()
    elsewhere.open(page(person="bo"))
    elsewhere.upload("#file", file)
    assert "someone else's" in eventually(lambda: elsewhere.text("#message"))
    elsewhere.open(path)
    elsewhere.press("ArrowRight", "y")  # which is newer than the file's
    elsewhere.upload("#file", file)
    eventually(lambda: elsewhere.text("#count") == "2 of 3 done")
    assert answers(elsewhere.save()) == [{"right": "yes"}, {"right": "yes"}, {}]
    elsewhere.close()


def test_undo_and_a_change_of_mind(browser):
    browser.open(page())
    browser.press("y", "u")
    assert (browser.text("#position"), browser.text("#count")) == ("Row 1", "0 of 3 done")
    browser.press("n", "x", "Backspace", "Control+Enter")
    assert browser.text("#position") == "Row 1"  # an unchanged answer mends nothing
    browser.click("textarea")
    browser.type("!")
    browser.click("button[value=yes]")
    records = json.loads((file := browser.save()).read_text())
    assert answers(file) == [{"right": "yes"}, {}, {}]
    assert (records[0]["seconds"] > 0, records[2]["seconds"]) == (True, 0)


def test_an_option_keeps_its_key_on_a_row_that_lacks_others(browser):
    action = Question("action", "What now?", "choice", ("accept", "keep", "remove"), "akr")
    form, row = Form("Repair", {}, [action]), Row(0, {}, options={"action": {"keep": "Keep", "remove": "Remove"}})
    write_sheets({"ann": Path("ann.html")}, form, [row])
    browser.open("ann.html")
    browser.press("k", "a")
    assert list(read_filled([browser.save()], form).answers("action").values()) == [{"ann": "keep"}]


def test_keys_work_on_a_keyboard_for_another_script(browser):
    browser.open(page())
    browser.evaluate(
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'غ', code: 'KeyY', bubbles: true}))"
    )
    assert browser.text("#count") == "1 of 3 done"


def test_a_phone_and_right_to_left(browser):
    browser.resize(320, 640)
    browser.open(page(input="كم يوماً تُحفظ السجلات؟", answer=f"{'x' * 300}\n\n```\n{'y' * 300}\n```"))
    assert browser.evaluate("document.documentElement.scrollWidth") <= 320
    directions = "[...document.querySelectorAll('.prose p')].map(one => getComputedStyle(one).direction)"
    assert browser.evaluate(directions) == ["rtl", "ltr"]


def test_a_long_sheet_draws_one_row(browser):
    browser.open(page(2000))
    browser.press("y", "y")
    assert (browser.text("#count"), browser.count("body *") < 100) == ("2 of 2000 done", True)
