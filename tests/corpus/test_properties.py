"""What must hold for any page."""

import random

import pytest

from evalsuite import Suite
from tests.helpers import add

SENTENCES = [
    "Logs are kept for {} days.",
    "Only {} owners invite *guests*.",
    "It costs ${}, see [here](a.md).",
    "Set ``x[{}]`` first.",
]
BLOCKS = {
    "md": [
        "{}",
        "{0} {0}",
        "## {}",
        "- {0}\n- {0}",
        "```\n{}\n\nrun\n```",
        "!!! note\n\n    {}",
        "| a | {} |\n|---|---|",
        "**Pro**",
    ],
    "rst": [
        "{}",
        "{0}\n{0}",
        "{}\n" + "-" * 50,
        "#. {0}\n#. {0}",
        "So::\n\n    {}",
        ".. note:: {}",
        ".. data:: X\n\n   {}",
    ],
    "html": ["<p>{}</p>", "<h2>{}</h2>", "<ul><li>{0}<li>{0}</ul>", "<pre>{}</pre>", "<aside><p>{}</p></aside>"],
}
DEBRIS = [
    *[
        "Logs are kept for 30 days.",
        "ログは30日間",
        "a_b `x[0]`",
        "\n",
        "\n\n",
        "\n\n",
        " ",
        "    ",
        "# ",
        "- ",
        "1. ",
        "> ",
    ],
    *[
        "| a |",
        "---",
        "```",
        "~~~",
        ":::note",
        ":::",
        "!!! tip",
        '=== "Tab"',
        ".. note::",
        "..",
        "::",
        "====",
        "**Pro**",
    ],
    *[
        "[",
        "](x)",
        "`",
        "*",
        "<!--",
        "-->",
        "<p>",
        "</p>",
        "<ul><li>",
        "<h2>",
        "</h2>",
        "<pre>",
        '<Tab title="A">',
        "\\",
    ],
]


def history(docs, chance, piece):
    """Import quotes of random pages, half with a commit. Returns the ids not found, and a function that edits."""
    pages = {f"{n}.{kind}": [piece(kind) for _ in range(30)] for n, kind in enumerate(list(BLOCKS) * 5)}
    commit = docs.commit({path: "".join(pieces) for path, pieces in pages.items()})
    rows = []
    for number, path in enumerate(chance.choices(list(pages), k=100)):
        start = chance.randrange(25)
        source = {"path": path if number % 3 else None, "quote": "".join(pages[path][start : start + 4])}
        rows.append({"id": str(number), "sources": [source], "corpus_commit": commit if number % 2 else None})

    def edit():
        for path, pieces in pages.items():
            for place in chance.sample(range(30), 3):
                pieces[place] = piece(path.partition(".")[2])
        docs.commit({path: "".join(pieces) for path, pieces in pages.items()})

    return {source["id"] for source in add(*rows)["unanchored"]}, edit


@pytest.mark.parametrize("seed", range(4))
def test_unchanged_pages_flag_nothing_and_confirming_settles_any_change(docs, seed):
    chance, suite = random.Random(seed), Suite.open()

    def block(kind):
        return chance.choice(BLOCKS[kind]).format(chance.choice(SENTENCES).format(chance.randrange(999))) + "\n\n"

    unanchored, edit = history(docs, chance, block)
    assert (unanchored, suite.stale().cases) == (set(), [])
    edit()
    suite.confirm([case.id for case in suite.stale().cases], drop_gone=True)
    assert suite.stale().cases == []


@pytest.mark.parametrize("seed", range(4))
def test_broken_markup_still_gives_a_result(docs, seed):
    chance = random.Random(seed)
    _, edit = history(docs, chance, lambda kind: chance.choice(DEBRIS))
    edit()
    result = Suite.open().stale()
    assert result.checked + result.without_sources == 100
    assert result.need_review > 0
