"""Writing the report of a made-up suite with a year of runs, and using it in headless Chromium.

Usage: python benchmarks/report_speed.py [FOLDER]

The suite has 32,000 real and 8,000 generated cases, a release every week and a screening run on other days.
FOLDER keeps it for the next time.
"""

import random
import shutil
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from measuring import EVALSUITE, commit_all, measure
from playwright.sync_api import sync_playwright

from evalsuite import Suite

REAL, GENERATED, PAGES, CLASSES = 32_000, 8_000, 200, 24
START = date(2025, 1, 1)
AS_OF = ("--as-of", "2025-12-31")
WORDS = ["".join(random.Random(n).choices("aeioubdklmnprst", k=3 + n % 6)) for n in range(5_000)]


def words(count):
    return " ".join(random.choices(WORDS, k=count))


def build(folder):
    paragraphs = [f"The {words(3)} allows {10 + n % 80} {words(14)}." for n in range(GENERATED // 2)]

    def write_docs():
        for page in range(PAGES):
            (folder / "docs" / f"{page}.md").write_text("\n\n".join([f"# Page {page}", *paragraphs[page::PAGES]]))

    def case(id, day, **fields):
        return {"id": id, "class": f"class_{random.randrange(CLASSES)}", "date": str(day), "input": words(25)} | fields

    (folder / "docs").mkdir(parents=True)
    write_docs()
    commit = commit_all(folder / "docs")
    Suite.init(folder, corpus=folder / "docs")
    suite = Suite.open(folder)
    real = [case(f"r{n}", START + timedelta(n * 350 // REAL), expected=words(20)) for n in range(REAL)]
    generated = [case(f"g{n}", START, expected=p, sources=[{"quote": p}]) for n, p in enumerate(paragraphs * 2)]
    suite.import_cases(real, origin="sampled", adjudicated=True)
    suite.import_cases(generated, origin="generated", commit=commit)
    skill = {one["id"]: random.random() for one in real + generated}
    for number in range(365):
        day = START + timedelta(number)
        ran = generated + [one for one in real if one["date"] <= str(day)] * (number % 7 == 0)
        bar = 0.7 + number / 4000
        results = [{"id": one["id"], "passed": skill[one["id"]] + random.gauss(0, 0.15) < bar} for one in ran]
        suite.record(results, name=f"day-{number}", at=str(day))
    paragraphs[::2] = [paragraph.replace(" allows ", " allows 1") for paragraph in paragraphs[::2]]
    write_docs()


def in_a_browser(file):
    def timed(name, action):
        start = time.perf_counter()
        action()
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        print(f"{name}: {time.perf_counter() - start:.2f} s")

    with sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        timed("load", lambda: page.goto(file.as_uri()))
        print(page.locator("output").all_text_contents())
        timed("search the flips", lambda: page.fill("#flips input", WORDS[5]))
        timed("open the stale cases", lambda: page.click("nav a[href='#expectations']"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch).resolve()
        if not (folder / "evalsuite.yaml").exists():
            random.seed(0)
            build(folder)
        seconds, peak = measure(EVALSUITE, "report", "-o", "report.html", *AS_OF, folder=folder)
        print(f"report: {seconds:.1f} s, {peak} MB, a file of {(folder / 'report.html').stat().st_size / 1e6:.1f} MB")
        in_a_browser(folder / "report.html")
