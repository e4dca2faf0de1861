"""How many withheld intents `discover` brings back, and how right its suggested classes are.

    python benchmarks/discover_banking77.py FOLDER

FOLDER holds Banking77's test.csv and train.csv, and synth_chatgpt.csv with its paraphrases of some training rows.
Each has the columns text and category. The real side is test.csv, imported with no classes. The method was tuned on
train.csv with other seeds, which --real train.csv --first-seed 100 repeats.
"""

import argparse
import csv
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from evalsuite import Suite

WITHHELD, REAL = 10, 3080


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def discover(generated, real, sorted_real=0):
    """The first `sorted_real` real cases keep their classes."""
    with tempfile.TemporaryDirectory() as folder:
        Suite.init(folder)
        suite = Suite.open(folder)
        made = [{"id": f"g{n}", "input": row["text"], "class": row["category"]} for n, row in enumerate(generated)]
        asked = [
            {"id": str(n), "input": row["text"], "class": row["category"] if n < sorted_real else None}
            for n, row in enumerate(real)
        ]
        suite.import_cases(made, origin="generated")
        suite.import_cases(asked, origin="sampled", adjudicated=False)
        return suite.discover()


def report(title, found, real, withheld=frozenset()):
    """A candidate is an intent's when half of its inputs or more have that intent."""
    majorities = [Counter(real[int(n)]["category"] for n in group.ids).most_common(1)[0] for group in found.candidates]
    intents = [
        name for (name, count), group in zip(majorities, found.candidates, strict=True) if 2 * count >= group.size
    ]
    truths = [real[int(suggestion.id)]["category"] for suggestion in found.suggestions]
    counts = Counter(
        withheld=len(withheld),
        back=len(withheld.intersection(intents)),
        candidates=len(found.candidates),
        on_withheld=sum(name in withheld for name in intents),
        unsorted=found.unsorted,
        suggested=len(truths),
        right=sum(truth == suggestion.class_ for truth, suggestion in zip(truths, found.suggestions, strict=True)),
    )
    own = f"; its own estimate {found.held_out.rate:.1%}" if found.held_out else ""
    print(sentence(title, counts) + own, flush=True)
    return counts


def sentence(title, c):
    return (
        f"{title}: {c['back']} of {c['withheld']} intents back; {c['on_withheld']} of {c['candidates']} candidates are "
        f"withheld intents; {c['suggested']:,} of {c['unsorted']:,} unsorted get a class, "
        f"{c['right']:,} ({c['right'] / max(c['suggested'], 1):.1%}) rightly"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--real", default="test.csv")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    generated = rows(options.folder / "synth_chatgpt.csv")
    real = Random(0).sample(rows(options.folder / options.real), REAL)
    intents, total = sorted({row["category"] for row in generated}), Counter()
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        withheld = frozenset(Random(seed).sample(intents, WITHHELD))
        found = discover([row for row in generated if row["category"] not in withheld], real)
        total.update(report(f"seed {seed}", found, real, withheld))
    print(sentence("in all", total))
    report("nothing withheld", discover(generated, real), real)
    report("and 1,000 real cases sorted", discover(generated, real, 1000), real)


if __name__ == "__main__":
    main()
