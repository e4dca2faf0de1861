"""One edit to the docs, and what it must make of a case."""

import pytest

from tests.helpers import add, ask, run

LOGS = "Audit logs are kept for 30 days in every workspace."
PLANS = "# Plans\n\n## Free\n\n{}\n\n## Pro\n\n{}"
TABLE = "| Plan | SSO | Export |\n|---|---|---|\n| Starter | {} |"
FENCE = "Install the agent like this:\n\n```sh\nagent install\n\nagent start --port {}\n```"
OTHER = "Invoices go out on the first working day of the month."


def case(before, after, quote, want, page="a.md"):
    """`before` and `after` are a page's text, or all pages."""
    pages = [text if isinstance(text, dict) else {page: text} for text in (before, after)]
    return (*pages, quote, want)


def swap(old, new, want, text=LOGS):
    assert old in text
    return case(text, text.replace(old, new), text, want)


EDITS = {
    "reflow": swap("kept for", "kept\nfor", "current"),
    "emphasis": swap("30 days", "**30 days**", "current"),
    "backticks": swap("workspace", "`workspace`", "current"),
    "punctuation": swap("days in", "days, in", "current"),
    "link target": swap("(old.md)", "(new.md#x)", "current", "See [the logs page](old.md) for more."),
    "bullet style": swap("- ", "* ", "current", "- one thing\n- another thing"),
    "renumbered list": swap("2.", "1.", "current", "1. one thing\n2. another thing"),
    "loosened list": swap("\n", "\n\n", "current", "- one thing\n- another thing"),
    "curly quotes": swap("'", "’", "current", "You can't undo a deletion."),
    "reflow without spaces": swap("保存", "保\n存", "current", "ログは30日間保存されます。"),
    "split paragraph": swap(". ", ".\n\n", "current", f"{LOGS} {OTHER}"),
    "joined paragraphs": case(f"{LOGS}\n\n{OTHER}", f"{LOGS} {OTHER}", LOGS, "current"),
    "another paragraph": case(f"{LOGS}\n\n{OTHER}", f"{LOGS}\n\nInvoices are weekly.", LOGS, "current"),
    "number": swap("30", "90", "changed fact"),
    "longer number": swap("30", "130", "changed fact"),
    "unit": swap("days", "weeks", "changed fact"),
    "negation": swap("are kept", "are not kept", "changed fact"),
    "decimal point": swap("2.5", "25", "changed fact", "Uploads may be 2.5 GB each."),
    "sign": swap("-5", "5", "changed fact", "The sensor works down to -5 degrees."),
    "operator": swap(">=", ">", "changed fact", "It needs Python >= 3.9 to run."),
    "currency": swap("$", "€", "changed fact", "A seat costs $20 a month."),
    "strikethrough": swap("30 days", "~~30 days~~", "changed fact"),
    "code punctuation": swap("*.log", "**/*.log", "changed fact", "Files that match `*.log` are skipped."),
    "code brackets": swap("items", "items[]", "changed fact", "Send the list as `items` in the body."),
    "letter case": swap("DEBUG", "debug", "changed fact", "Set the level to `DEBUG` first."),
    "component value": swap('"20"', '"25"', "changed fact", 'A seat costs <Price amount="20" /> a month.'),
    "wording": swap("kept", "stored", "changed wording"),
    "sentence grew": swap(
        "workspace.", "workspace unless an owner has turned the audit feature off entirely.", "changed fact"
    ),
    "elsewhere in its block": case(f"{OTHER} {LOGS}", f"{OTHER} {LOGS}".replace("first", "last"), LOGS, "changed fact"),
    "most of its block went": case(f"{LOGS} {OTHER} {OTHER}", LOGS, LOGS, "changed fact"),
    "tick": case(TABLE.format("✓ | ✓"), TABLE.format("✗ | ✓"), "| Starter | ✓ | ✓ |", "changed fact"),
    "tick moved": case(TABLE.format("✓ | "), TABLE.format(" | ✓"), "| Starter | ✓ |  |", "changed fact"),
    "list item added": case(
        "- red things\n- blue things", "- red things\n- blue things\n- more", "red things", "changed fact"
    ),
    "inside a fence": case(FENCE.format(80), FENCE.format(81), "agent install", "changed fact"),
    "deleted": case(f"{LOGS}\n\n{OTHER}", OTHER, LOGS, "gone"),
    "page deleted": case({"a.md": LOGS, "b.md": OTHER}, {"b.md": OTHER}, LOGS, "gone"),
    "commented out": case(LOGS, f"<!--\n\n{LOGS}\n\n-->", LOGS, "gone"),
    "page split": case({"a.md": f"{LOGS}\n\n{OTHER}"}, {"b.md": LOGS, "c.md": OTHER}, LOGS, "moved"),
    "moved and edited": case({"a.md": LOGS}, {"b.md": LOGS.replace("30", "90")}, LOGS, "changed fact"),
    "a copy stood elsewhere": case(
        {"a.md": LOGS, "b.md": LOGS}, {"a.md": OTHER, "b.md": f"{LOGS}\n\nNew."}, LOGS, "gone"
    ),
    "an archived copy": case({"a.md": LOGS}, {"a.md": LOGS.replace("30", "90"), "v1/a.md": LOGS}, LOGS, "changed fact"),
    "plans swapped": case(PLANS.format(LOGS, OTHER), PLANS.format(OTHER, LOGS), LOGS, "changed fact"),
    "its twin stayed": case(
        PLANS.format(LOGS, LOGS), PLANS.format(LOGS.replace("30", "7"), LOGS), f"## Free\n\n{LOGS}", "changed fact"
    ),
    "its twin changed": case(
        PLANS.format(LOGS, LOGS), PLANS.format(LOGS, LOGS.replace("30", "7")), f"## Free\n\n{LOGS}", "current"
    ),
    "either twin may be meant": case(
        PLANS.format(LOGS, LOGS), PLANS.format(LOGS, LOGS.replace("30", "7")), LOGS, "changed fact"
    ),
    "tabs swapped": case(
        f'=== "Free"\n\n    {LOGS}\n\n=== "Pro"\n\n    x',
        f'=== "Free"\n\n    x\n\n=== "Pro"\n\n    {LOGS}',
        LOGS,
        "changed fact",
    ),
    "heading reworded": case(f"## Logs\n\n{LOGS}", f"## About your logs\n\n{LOGS}", LOGS, "current"),
    "heading's fact": case(f"## Version 2\n\n{LOGS}", f"## Version 3\n\n{LOGS}", LOGS, "context"),
    "left its section": case(
        f"## Free\n\n{OTHER}\n\n{LOGS}", f"## Free\n\n{OTHER}\n\n## Team\n\n{LOGS}", LOGS, "context"
    ),
    "sentence appended": swap("workspace.", "workspace. Enterprise differs.", "context"),
    "mkdocs note": case(LOGS, f"{LOGS}\n\n!!! warning\n\n    Trials have none.", LOGS, "context"),
    "docusaurus note": case(LOGS, f":::caution\n\nTrials have none.\n\n:::\n\n{LOGS}", LOGS, "context"),
    "github note went": case(f"{LOGS}\n\n> [!NOTE]\n> Trials have none.", LOGS, LOGS, "context"),
    "note's fact": case(f"{LOGS}\n\n> Trials get 3 days.", f"{LOGS}\n\n> Trials get 5 days.", LOGS, "context"),
    "note reworded": case(f"{LOGS}\n\n> Trials get 3 days.", f"{LOGS}\n\n> Trials have 3 days.", LOGS, "current"),
    "limiting claim": case(LOGS, f"{LOGS}\n\nThis does not apply to trials.", LOGS, "context"),
    "plain neighbour": case(LOGS, f"{LOGS}\n\n{OTHER}", LOGS, "current"),
    "note in another section": case(LOGS, f"{LOGS}\n\n## Trials\n\n> Trials have none.", LOGS, "current"),
    "example below": case(FENCE.format(80), FENCE.format(81), "Install the agent like this:", "context"),
    "lead-in": case(
        "These are allowed:\n\n- red things", "These are not allowed:\n\n- red things", "red things", "context"
    ),
    "html": case(
        f"<h1>Logs</h1><p>{LOGS}</p><p>x 1</p>",
        f"<h1>Logs</h1><p>{LOGS.replace('30', '90')}</p>",
        LOGS,
        "changed fact",
        "a.html",
    ),
    "html restyled": case(
        f"<p>{LOGS}</p><p>x 1</p>", f"<div class=x>\n<p><b>{LOGS}</b></div><p>x 2</p>", LOGS, "current", "a.html"
    ),
    "html note": case(
        f"<p>{LOGS}</p>", f'<p>{LOGS}</p><div class="admonition"><p>Trials have none.</div>', LOGS, "context", "a.html"
    ),
    "rest note": case(LOGS, f"{LOGS}\n\n.. warning:: Trials have none.", LOGS, "context", "a.rst"),
    "repeated code": swap("`tags` to", "`tags[]` to", "changed fact", "Set `tags` to a list, as `tags` is needed."),
    "space in code": swap("/tmp", "/ tmp", "changed fact", "Run `rm -r /tmp/cache` first."),
    "indentation": case("```\na:\n  b: 1\n```", "```\na:\nb: 1\n```", "b: 1", "changed fact"),
    "wider indentation": case("```\na:\n  b: 1\n```", "```\na:\n    b: 1\n```", "b: 1", "current"),
    "index": swap("[1]", "[2]", "changed fact", "The total is in rows[0][1] of the reply."),
    "wildcard": swap("*.", "", "changed fact", "Allow *.example.invalid in the firewall."),
    "component": swap("Check", "Cross", "changed wording", "Single sign-on: <Check />"),
    "sign after reflow": swap(" > ", "\n> ", "current", "It fails when size > limit holds."),
    "an item that another list has": case(
        PLANS.format("- chat", "- chat\n- phone"),
        PLANS.format("- chat\n- phone", "- chat\n- phone"),
        "## Free\n\n- chat",
        "changed fact",
    ),
    "versioned folders": case(
        {"a.md": LOGS}, {"v1/a.md": LOGS, "v2/a.md": LOGS.replace("30", "90")}, LOGS, "changed fact"
    ),
    "put between its blocks": case(
        f"{LOGS}\n\n{OTHER}", f"{LOGS}\n\nTrials get a week.\n\n{OTHER}", f"{LOGS}\n\n{OTHER}", "context"
    ),
    "steps swapped": case(
        "1. Stop it.\n\n2. Copy it.", "1. Copy it.\n\n2. Stop it.", "1. Stop it.\n\n2. Copy it.", "changed fact"
    ),
    "bold labels swapped": case(
        f"**Free**\n\n{LOGS}\n\n**Pro**\n\nx", f"**Free**\n\nx\n\n**Pro**\n\n{LOGS}", LOGS, "changed fact"
    ),
    "plan renamed": case(f"## Starter plan\n\n{LOGS}", f"## Enterprise plan\n\n{LOGS}", LOGS, "context"),
    "rest comment": case(LOGS, f"..\n   {LOGS}", LOGS, "gone", "a.rst"),
    "rest option": case(
        ".. confval:: age\n   :default: 30",
        ".. confval:: age\n   :default: 90",
        ":default: 30",
        "changed fact",
        "a.rst",
    ),
    "rest plural": case("Use ``Box``\\ s [#a]_ here.", "Use `Box`\\ s here.", "Use Boxs", "current", "a.rst"),
    "html hidden": case(f"<p>{LOGS}</p>", f"<p hidden>{LOGS}</p>", LOGS, "gone", "a.html"),
    "opposite": swap("valid", "invalid", "changed fact", "A key is valid in the sandbox."),
    "another lead-in": case(
        "Yes:\n\n- red\n\n- blue\n\nNo:\n\n- green", "Yes:\n\n- red\n\nNo:\n\n- blue\n\n- green", "- blue", "context"
    ),
    "plain text": case(LOGS, LOGS.replace("30", "90"), LOGS, "changed fact", "a.txt"),
    "crlf": case(f"# Logs\n\n{LOGS}\n", f"# Logs\r\n\r\n{LOGS}\r\n", LOGS, "current", "données/é.md"),
}


@pytest.mark.parametrize("name", EDITS)
def test_edit(docs, name):
    before, after, quote, want = EDITS[name]
    source = {"path": next(iter(before)), "quote": quote}
    assert add({"id": "a", "sources": [source]}, options=["--commit", docs.commit(before)])["unanchored"] == []
    docs.commit(dict.fromkeys(before) | after)
    found = ask("stale", code=int(want not in ("current", "moved")))["cases"]
    assert [f"{case['status']} {case['kind'] or ''}".strip() for case in found] == ([] if want == "current" else [want])
    if want not in ("gone", "current"):
        run("confirm", "a")
        assert ask("stale")["cases"] == []


REST = """\
.. _logs:

Audit logs
==========

Call :func:`~acme.logs.export` or see :ref:`the guide <guide>` and `our site <https://example.invalid>`_.
The ``--since`` flag takes *one* date, like so::

    acme export --since 2026-01-01

Limits
------

.. note::
   Exports are capped at 5 GB.

#. Open the page.
#. Press **Export**.

.. code-block:: python
   :linenos:

   acme.export()

======= =====
Plan    Days
======= =====
Free    30
======= =====
"""
MARKDOWN = """\
(logs)=
# Audit logs

Call {func}`~acme.logs.export` or see [the guide](guide.md) and [our site](https://example.invalid). The `--since`
flag takes _one_ date, like so:

```
acme export --since 2026-01-01
```

## Limits

```{note}
Exports are capped at 5 GB.
```

1. Open the page.
2. Press **Export**.

```python
acme.export()
```

| Plan | Days |
| ---- | ---- |
| Free | 30   |
"""


def test_converting_rest_to_markdown_needs_no_review(docs):
    add({"id": "a", "sources": [{"path": "a.rst", "quote": REST}]}, options=["--commit", docs.commit({"a.rst": REST})])
    docs.commit({"a.rst": None, "a.md": MARKDOWN})
    result = ask("stale")
    assert ([case["status"] for case in result["cases"]], result["changed_paragraphs"]) == (["moved"], 0)
