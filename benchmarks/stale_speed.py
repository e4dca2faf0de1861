"""Import, `stale` and `check` on a large made-up corpus, a fifth of whose pages change.

Usage: python benchmarks/stale_speed.py [PAGES [CASES [SEED]]]
"""

import json
import random
import string
import sys
import tempfile
from itertools import accumulate
from pathlib import Path

from measuring import EVALSUITE, commit_all, measure
from tabulate import tabulate

PARAGRAPHS_A_PAGE = 24


class Writer:
    """Prose with Zipf's word frequencies, and some figures, code and links."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = [
            "".join(self.random.choices(string.ascii_lowercase, k=2 + n.bit_length() // 2)) for n in range(30_000)
        ]
        self.weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))

    def sentence(self):
        words = self.random.choices(self.words, cum_weights=self.weights, k=self.random.randint(8, 20))
        mark = self.random.choice(["{}", "{}", "`{}`", "**{}**", "[{}](page.md)", f"{self.random.randint(2, 99)} {{}}"])
        words[4] = mark.format(words[4])
        return " ".join(words).capitalize() + "."

    def paragraph(self):
        return "\n".join(self.sentence() for _ in range(self.random.randint(2, 4)))

    def edited(self, paragraph):
        roll = self.random.random()
        if roll < 0.1:
            return paragraph.replace(" ", " not ", 1)
        return self.paragraph() if roll < 0.15 else paragraph.replace("\n", " ") if roll < 0.3 else paragraph


def write(docs, pages):
    for path, paragraphs in pages.items():
        blocks = [f"## Part {n}\n\n{text}" if n % 4 == 0 else text for n, text in enumerate(paragraphs)]
        (docs / path).parent.mkdir(parents=True, exist_ok=True)
        (docs / path).write_text("\n\n".join(blocks) + "\n")


def main(page_count=5_000, case_count=100_000, seed=None):
    writer, rows = Writer(seed), []
    pages = {f"{n % 50}/page-{n}.md": [writer.paragraph() for _ in range(PARAGRAPHS_A_PAGE)] for n in range(page_count)}
    for number, path in enumerate(writer.random.choices(list(pages), k=case_count)):
        quote = writer.random.choice(pages[path])
        sentence = writer.random.choice(quote.split("\n"))
        # A third each: a paragraph with its path, a bare paragraph, and a bare sentence.
        source = [{"path": path, "quote": quote}, {"quote": quote}, {"quote": sentence}][number % 3]
        rows.append(
            json.dumps({"id": f"g{number}", "input": writer.sentence(), "expected": sentence, "sources": [source]})
        )
    with tempfile.TemporaryDirectory() as scratch:
        docs = Path(scratch, "docs")
        Path(scratch, "cases.jsonl").write_text("\n".join(rows))
        write(docs, pages)
        commit = commit_all(docs)
        changed = writer.random.sample(list(pages), page_count // 5)
        for number, path in enumerate(changed):
            (docs / path).unlink()
            write(docs, {f"moved/{path}" if number % 10 == 0 else path: list(map(writer.edited, pages[path]))})
        commit_all(docs)
        measure(EVALSUITE, "init", "--corpus", "docs", folder=scratch)
        commands = {
            "import, locating the sources": ["import", "cases.jsonl", "--origin", "generated", "--commit", commit],
            "stale, no index": ["stale"],
            "stale": ["stale"],
            "check": ["check"],
        }
        results = [[name, *measure(EVALSUITE, *command, folder=scratch)] for name, command in commands.items()]
    print(tabulate(results, [f"{page_count:,} pages, {case_count:,} cases", "seconds", "MB"], "github", floatfmt=".1f"))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
