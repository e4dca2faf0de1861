"""Docs in other formats than Markdown, and in other kinds of repository."""

import json
import zipfile
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pytest

from evalsuite.corpus.pages import kinds
from evalsuite.corpus.pages.split_asciidoc import split_asciidoc
from tests.helpers import Repository, add, ask, cases, configure, refused, run, said

LOGS, SEATS = "Logs are kept for 30 days.", "Seats are billed at the start of each month."


def pdf(*paragraphs):
    text = " ".join(f"BT /F 11 Tf 72 {700 - 40 * n} Td ({words}) Tj ET" for n, words in enumerate(paragraphs))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{n} 0 obj\n{one}\nendobj\n" for n, one in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()


def docx(*paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{words}</w:t></w:r></w:p>" for words in paragraphs)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(content := BytesIO(), "w") as file:
        file.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    return content.getvalue()


def html(*paragraphs):
    return "".join(f"<p>{words}</p>" for words in paragraphs)


WRITERS = {
    "a.pdf": pdf,
    "a.docx": docx,
    "a.adoc": lambda *text: "= Help\n:toc:\n\n" + "\n\n".join(text),
    "a.ipynb": lambda *text: json.dumps({"cells": [{"cell_type": "markdown", "source": [one]} for one in text]}),
    "zendesk.json": lambda *text: json.dumps({"articles": [{"title": "Help", "draft": False, "body": html(*text)}]}),
    "intercom.json": lambda *text: json.dumps({"data": [{"title": "Help", "description": "", "body": html(*text)}]}),
    "freshdesk.json": lambda *text: json.dumps([{"title": "Help", "status": 2, "description": html(*text)}]),
    "confluence.json": lambda *text: json.dumps({"title": "Help", "body": {"storage": {"value": html(*text)}}}),
}


def statuses(code=1):
    return {case["id"]: case["status"] for case in ask("stale", code=code)["cases"]}


@pytest.mark.parametrize(("name", "write"), WRITERS.items())
def test_only_the_case_whose_paragraph_changed_is_stale(docs, name, write):
    docs.commit({name: write(LOGS, SEATS)})
    add({"id": "logs", "sources": [LOGS]}, {"id": "seats", "sources": [SEATS]}, options=["--commit", "HEAD"])
    docs.commit({name: write(LOGS.replace("30", "14"), SEATS)})
    assert statuses() == {"logs": "changed"}
    run("confirm", "logs")
    assert cases()["logs"]["sources"][0]["quote"] == "Logs are kept for 14 days."
    run("stale")


def test_an_article_that_became_a_draft_is_gone(docs):
    article = {"title": "Logs", "body": html(LOGS)}
    docs.commit({"a.json": json.dumps([article, {"title": "Seats", "body": html(SEATS)}]), "b.json": "{broken"})
    add({"id": "logs", "sources": [LOGS]})
    docs.commit({"a.json": json.dumps([article | {"draft": True}, {"title": "Seats", "body": html(SEATS)}])})
    assert statuses() == {"logs": "gone"}


@pytest.mark.parametrize(("name", "before", "after"), [("a.pdf", pdf(), pdf() + b" "), ("a.json", "[30]", "[14]")])
def test_a_file_without_text_is_watched_whole(docs, name, before, after):
    docs.commit({name: before})
    add({"id": "a", "sources": [{"path": name, "quote": LOGS}]})
    run("stale")
    docs.commit({name: after})
    assert statuses() == {"a": "changed"}


def test_without_the_extra_nothing_passes_and_nothing_is_gone(docs, monkeypatch):
    docs.commit({"a.pdf": pdf(LOGS), "b.md": SEATS})
    add({"id": "logs", "sources": [LOGS]}, {"id": "seats", "sources": [SEATS]})
    monkeypatch.setattr(kinds, "_is_installed", lambda library: False)
    assert "evalsuite[docs]" in refused("stale")
    assert "evalsuite[docs]" in refused("confirm", "logs", "--drop-gone")
    assert "evalsuite[docs]" in said("stale", "--id", "seats", code=3)
    assert "evalsuite[docs]" in json.dumps(add({"id": "again", "sources": [LOGS]}))


def test_git_lfs_is_read_from_its_store_and_a_bare_pointer_is_a_doubt(docs):
    content = pdf(LOGS)
    oid = sha256(content).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {len(content)}\n"
    docs.commit({"a.pdf": pointer, "b.md": SEATS})
    add({"id": "seats", "sources": [SEATS]})
    assert "git lfs pull" in said("stale", code=3)
    docs.write({f".git/lfs/objects/{oid[:2]}/{oid[2:4]}/{oid}": content, "a.pdf": pdf(LOGS.replace("30", "14"))})
    add({"id": "logs", "sources": [LOGS]}, options=["--commit", "HEAD"])
    assert statuses() == {"logs": "changed"}


def test_a_sha256_repository(suite):
    configure("corpus: ../docs")
    Repository("../other").git("init", "-q", "--object-format=sha256", "../docs")
    docs = Repository("../docs")
    assert len(docs.commit({"a.md": LOGS})) == 64
    add({"id": "quote", "sources": [LOGS]}, {"id": "file", "sources": ["a.md"]}, options=["--commit", "HEAD"])
    run("stale")
    docs.commit({"a.md": LOGS.replace("30", "14")})
    assert ask("stale", "--since", "HEAD~", code=1)["need_review"] == 2


def test_a_sheet_among_the_docs_is_no_page(docs):
    docs.commit({"a.md": LOGS, "b.md": SEATS})
    add({"id": "a", "expected": LOGS, "sources": [LOGS]})
    docs.write({"a.md": None})
    run("stale", "--review-sheet", "../docs/sheet.html", code=1)
    assert kinds.is_our_own(Path("../docs/sheet.html").read_text("utf-8"), kinds.HTML)
    assert statuses() == {"a": "gone"}


def test_asciidoc_has_the_blocks_that_readers_see():
    page = (
        "= Help\n:toc:\n\n== Logs\n\n// a comment\nSee https://example.com[the policy].\n\n"
        "[WARNING]\n====\nNot on Free.\n"
        "====\n\n[source,sh]\n----\n= not a title\n----\n\n|===\n|Plan |Days\n\n|Pro |30\n|===\n\n////\nhidden\n////\n"
    )
    assert [(block.kind, block.key, block.in_note, block.end) for block in split_asciidoc(page)] == [
        ("heading", "Help", False, 1),
        ("heading", "Logs", False, 4),
        ("text", "See the policy", False, 7),
        ("text", "Not on Free", True, 11),
        ("code", "= not a title", False, 17),
        ("table", "Plan Days Pro 30", False, 22),
    ]


BESIDE = {
    "hugo alert": ("a.md", f"{LOGS}\n", '\n{{% alert title="Mind" %}}\n\nFree projects have none.\n\n{{% /alert %}}\n'),
    "hugo note, no blank line": ("a.md", f"{LOGS}\n", "{{< note >}}Free projects have none.{{< /note >}}\n"),
    "gitbook hint": ("a.md", f"{LOGS}\n", '\n{% hint style="info" %}\nFree projects have none.\n{% endhint %}\n'),
    "asciidoc note": ("a.adoc", f"{LOGS}\n", "\nNOTE: Free projects have none.\n"),
    "confluence panel": (
        "a.html",
        html(LOGS),
        '<ac:structured-macro ac:name="info"><ac:rich-text-body><p>Free has none.</p></ac:rich-text-body>'
        "</ac:structured-macro>",
    ),
    "dutch": ("a.md", "De termijn is 30 dagen of meer.\n", "\nDit is niet voor bedrijven.\n"),
    "polish": ("a.md", "Zwrot to 30 dni.\n", "\nNie dotyczy to firm.\n"),
    "japanese": ("a.md", "返金は30日。\n", "\n法人は対象外。\n"),
    "a german list": ("a.md", "- Die Frist ist 30 Tage.\n", "\nDas gilt nicht für Firmen.\n"),
    "french in an english page": ("a.md", f"{LOGS} {SEATS}\n", "\nCeci ne vaut pas pour les entreprises.\n"),
}


@pytest.mark.parametrize(("name", "page", "added"), BESIDE.values(), ids=BESIDE)
def test_text_added_beside_a_source(docs, name, page, added):
    docs.commit({name: page})
    add({"id": "a", "sources": [f"{name}:1"]})
    docs.commit({name: page + added})
    assert statuses() == {"a": "context"}


@pytest.mark.parametrize("date", ['<time datetime="{}" />', '<time datetime="{}"></time>'])
def test_a_date_in_confluence(docs, date):
    docs.commit({"a.html": html(f"Support ends on {date.format('2027-03-01')}.")})
    add({"id": "a", "sources": ["a.html"]})
    docs.commit({"a.html": html(f"Support ends on {date.format('2027-01-01')}.")})
    assert statuses() == {"a": "changed"}


@pytest.mark.parametrize("command", [("stale",), ("show", "a")])
def test_our_markdown_among_the_docs_is_no_page(docs, command):
    docs.commit({"a.md": LOGS, "b.md": SEATS})
    add({"id": "a", "expected": LOGS, "sources": [LOGS]})
    docs.write({"a.md": None})
    report = run(*command, "--format", "markdown", code=int(command == ("stale",))).stdout
    assert kinds.is_our_own(report, kinds.MARKDOWN)
    assert not kinds.is_our_own(f"# Our tests\n\n{report}", kinds.MARKDOWN)
    docs.write({"report.md": report})
    assert statuses() == {"a": "gone"}


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.ipynb", "zendesk.json"])
@pytest.mark.parametrize("whole_file", [False, True])
def test_a_file_that_becomes_damaged_is_named(docs, name, whole_file):
    docs.commit({name: WRITERS[name](LOGS)})
    add({"id": "a", "sources": [name if whole_file else LOGS]})
    docs.commit({name: WRITERS[name](LOGS)[:30]})
    for command in (["stale"], ["confirm", "a", "--drop-gone"]):
        assert f"{name}, which cannot be read, since it is" in refused(*command)


def test_a_broken_export_is_a_doubt_and_broken_settings_are_none(docs):
    docs.commit({"a.md": LOGS, "tsconfig.json": "// a comment\n{}"})
    add({"id": "a", "sources": [LOGS]})
    run("stale")
    docs.commit({"help.json": WRITERS["zendesk.json"](SEATS)[:-5]})
    assert "not valid JSON" in said("stale", code=3)


@pytest.mark.parametrize("title", [{}, {"title": None}, {"title": ""}])
def test_an_article_needs_no_title_and_its_comments_are_not_docs(docs, title):
    docs.commit({"a.json": json.dumps([title | {"body": html(LOGS)}])})
    add({"id": "a", "sources": [LOGS]})
    run("stale")
    docs.commit({"a.json": json.dumps([title | {"body": html(SEATS), "comments": [{"body": html(LOGS)}]}])})
    assert statuses() == {"a": "gone"}
