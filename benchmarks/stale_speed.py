"""Import, `stale` and `check` on a large made-up corpus, a fifth of whose pages change.

Usage: python benchmarks/stale_speed.py [PAGES [CASES [SEED]]]
"""

import json
import sys
import tempfile
from pathlib import Path

from made_up import PARAGRAPHS_A_PAGE, Writer, write_pages
from measuring import EVALSUITE, commit_all, measure
from tabulate import tabulate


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
        write_pages(docs, pages)
        commit = commit_all(docs)
        changed = writer.random.sample(list(pages), page_count // 5)
        for number, path in enumerate(changed):
            (docs / path).unlink()
            write_pages(docs, {f"moved/{path}" if number % 10 == 0 else path: list(map(writer.edited, pages[path]))})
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
