"""Linking answers without sources to a large made-up corpus, and `stale` after a fifth of its pages change.

Usage: python benchmarks/link_speed.py [PAGES [CASES [SEED]]]
"""

import json
import sys
import tempfile
from pathlib import Path

from made_up import PARAGRAPHS_A_PAGE, Writer, write_pages
from measuring import EVALSUITE, commit_all, measure
from tabulate import tabulate


def case_about(writer, paragraph):
    """The answer keeps two thirds of the words of one sentence, and the question a few words of the paragraph."""
    words = writer.random.choice(paragraph.split("\n")).split()
    answer = writer.random.sample(words, 2 * len(words) // 3) + writer.sentence().split()[:3]
    question = writer.random.sample(paragraph.split(), 3) + writer.sentence().split()[:4]
    return {"input": " ".join(question), "expected": " ".join(answer).replace(".", "")}


def main(page_count=5_000, case_count=100_000, seed=None):
    writer = Writer(seed)
    pages = {f"{n % 50}/page-{n}.md": [writer.paragraph() for _ in range(PARAGRAPHS_A_PAGE)] for n in range(page_count)}
    paths = writer.random.choices(list(pages), k=case_count)
    rows = [{"id": f"g{n}"} | case_about(writer, writer.random.choice(pages[path])) for n, path in enumerate(paths)]
    with tempfile.TemporaryDirectory() as scratch:
        docs = Path(scratch, "docs")
        Path(scratch, "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
        write_pages(docs, pages)
        commit_all(docs)
        measure(EVALSUITE, "init", "--corpus", "docs", folder=scratch)

        def timed(name, *command):
            return [name, *measure(EVALSUITE, *command, folder=scratch, cpu=True)]

        results = [timed("import, linking the answers", "import", "cases.jsonl", "--origin", "generated")]
        for number, path in enumerate(writer.random.sample(list(pages), page_count // 5)):
            (docs / path).unlink()
            write_pages(docs, {f"moved/{path}" if number % 10 == 0 else path: list(map(writer.edited, pages[path]))})
        commit_all(docs)
        results += [timed("stale", "stale"), timed("audit", "audit")]
        files = Path(scratch, "manifests", "cases").glob("*.jsonl")
        stored = (json.loads(line) for file in files for line in file.read_text().splitlines())
        right = sum(any(s["path"] == paths[int(case["id"][1:])] for s in case.get("sources", ())) for case in stored)
    header = [f"{page_count:,} pages, {case_count:,} cases", "CPU seconds", "MB"]
    print(tabulate(results, header, "github", floatfmt=".1f"))
    print(f"\nLinked to the page that they were written from: {right / case_count:.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
