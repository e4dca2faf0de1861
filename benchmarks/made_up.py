"""Inputs for the benchmarks, from a fresh seed."""

import csv
import random
import string
from itertools import accumulate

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


def write_pages(docs, pages):
    for path, paragraphs in pages.items():
        blocks = [f"## Part {n}\n\n{text}" if n % 4 == 0 else text for n, text in enumerate(paragraphs)]
        (docs / path).parent.mkdir(parents=True, exist_ok=True)
        (docs / path).write_text("\n\n".join(blocks) + "\n")


def write_csv(path, header, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])


def two_runs(ids):
    """The second is in another order, and one case in twenty has flipped."""
    before = [(one, int(random.random() < 0.74)) for one in ids]
    return before, [(one, passed ^ (random.random() < 0.05)) for one, passed in random.sample(before, len(before))]
