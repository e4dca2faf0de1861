"""Classes for unsorted cases, learnt from the sorted ones."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.curation.questions import text_of
from evalsuite.curation.results import Suggestion
from evalsuite.model.case import UNSORTED, Case
from evalsuite.model.classes import class_key
from evalsuite.model.errors import EvalsuiteError
from evalsuite.stats.estimates import Rate
from evalsuite.text.similarity.classifier import Classifier
from evalsuite.text.terms import spelt

MOST_EXAMPLES = 20_000
HELD_OUT, FEWEST_HELD_OUT = 5, 20  # one real case in five, if that makes twenty
TOO_FEW = "Guessing a class takes sorted cases in two classes or more, with their text."


class Suggested(NamedTuple):
    suggestions: list[Suggestion]
    held_out: Rate | None = None
    notes: Sequence[str] = ()


def is_unsorted(case: Case) -> bool:
    """Whether nobody has given it a class."""
    return class_key(case.class_) == UNSORTED


def examples_among(catalog: Catalog, cases: Sequence[Case], seed: int) -> list[Case]:
    """The cases to learn from, or none if they are all of one class. An earlier suggestion is no evidence."""
    by_class = defaultdict(list)
    for case in Random(seed).sample(list(cases), len(cases)):
        filings = [d.action for d, change in catalog.history.changes.get(case.id, ()) if "class" in change.after]
        guessed = filings[-1:] == ["suggest"] and case.id not in catalog.history.labelled
        if not (is_unsorted(case) or guessed):
            by_class[case.class_].append(case)
    in_turn = [case for case in chain.from_iterable(zip_longest(*by_class.values())) if case]
    return in_turn[:MOST_EXAMPLES] if len(by_class) > 1 else []


def with_text(catalog: Catalog) -> list[Case]:
    """Retired ones too, and no variants. By id, so that the order of files changes nothing."""
    entries = sorted((entry for entry in catalog.entries if not entry.parent), key=lambda entry: entry.id)
    return [case for case in catalog.read(entries) if text_of(case)]


def best_guesses(catalog: Catalog, cases: Sequence[Case]) -> dict[str, str]:
    """However unsure."""
    if not (examples := examples_among(catalog, with_text(catalog), 0)):
        raise EvalsuiteError(f"These rows have no classes to aim by. {TOO_FEW}")
    guesses = _Lesson(examples, cases).suggestions(catalog, 1e-9)
    return {suggestion.id: suggestion.class_ for suggestion in guesses}


def suggest(catalog: Catalog, cases: Sequence[Case], min_confidence: float, seed: int) -> Suggested:
    """A class for each unsorted case that clearly has one, and how often such suggestions are right."""
    if not (unsorted := list(filter(is_unsorted, cases))):
        return Suggested([])
    if not (examples := examples_among(catalog, cases, seed)):
        return Suggested([], notes=[TOO_FEW])
    lesson = _Lesson(examples, unsorted)
    return Suggested(
        lesson.suggestions(catalog, min_confidence),
        lesson.held_out(min_confidence, catalog.settings.release.alpha, seed),
    )


class _Lesson:
    def __init__(self, examples: Sequence[Case], unsorted: Sequence[Case]) -> None:
        self.examples, self.unsorted = examples, unsorted
        self.classifier = Classifier([text_of(case) for case in (*examples, *unsorted)])

    def suggestions(self, catalog: Catalog, min_confidence: float) -> list[Suggestion]:
        known = list(range(len(self.examples)))
        rows = [len(known) + row for row in range(len(self.unsorted))]
        guesses = self.classifier.guess(rows, known, [case.class_ for case in self.examples])
        return [
            Suggestion(id=case.id, class_=name, confidence=sure, input=text_of(case), private=catalog.is_private(case))
            for case, name, sure in zip(self.unsorted, guesses.classes, guesses.confidence.tolist(), strict=True)
            if sure >= min_confidence
        ]

    def held_out(self, min_confidence: float, alpha: float, seed: int) -> Rate | None:
        """Real cases only: generated ones resemble each other, and would flatter it."""
        from evalsuite.stats.rates import estimate

        texts = [spelt(text_of(case)) for case in self.examples]
        real = {texts[row]: row for row, case in enumerate(self.examples) if case.origin == "sampled"}
        hidden = set(Random(seed).sample(sorted(real), len(real) // HELD_OUT))
        known = [row for row, text in enumerate(texts) if text not in hidden]
        classes, rows = [self.examples[row].class_ for row in known], sorted(real[text] for text in hidden)
        if len(rows) < FEWEST_HELD_OUT or len(set(classes)) < 2:
            return None
        guesses = self.classifier.guess(rows, known, classes)
        right = np.array([self.examples[row].class_ == name for row, name in zip(rows, guesses.classes, strict=True)])
        if not len(right := right[guesses.confidence >= min_confidence]):
            return None
        rate, interval, _ = estimate(right.astype(float), None, alpha)
        return Rate(cases=len(right), rate=rate, interval=interval)
