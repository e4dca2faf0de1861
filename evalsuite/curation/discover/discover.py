"""What users ask that no generated case covers, and where unsorted cases belong."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from random import Random

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.curation.discover.results import Candidate, Discovered
from evalsuite.curation.discover.stock_phrases import StockPhrases
from evalsuite.curation.discover.uncovered import uncovered_groups, unlikeness
from evalsuite.curation.questions import text_of
from evalsuite.curation.suggest import examples_among, is_unsorted, suggest, with_text
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.model.case import UNSORTED, Case
from evalsuite.model.classes import class_key
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.progress import tracked
from evalsuite.model.record import Signature
from evalsuite.model.run import Array
from evalsuite.model.settings import DiscoverSettings
from evalsuite.model.wording import counted
from evalsuite.text.similarity.classifier import Sorter
from evalsuite.text.similarity.discriminator import FEWEST_TEXTS, discriminate
from evalsuite.text.similarity.tfidf import spelt
from evalsuite.text.similarity.topics import topic_points

MOST_RANKED = 20_000  # different inputs of each side. Any other real one can still join a group
WORDS, EXAMPLES = 5, 3
_STYLE_WEIGHT = 0.5  # the discriminator goes by phrasing as much as by topic


def discover(catalog: Catalog, traffic: Sequence[Case], min_confidence: float | None, seed: int) -> Discovered:
    """Candidate classes among the real inputs, and a class for each unsorted case that clearly has one."""
    settings = catalog.settings.discover
    min_confidence = settings.min_confidence if min_confidence is None else min_confidence
    if not 0 <= min_confidence <= 1:
        raise EvalsuiteError("The confidence must be between 0 and 1.")
    cases = with_text(catalog)
    real = [case for case in (*cases, *traffic) if case.origin == "sampled" and text_of(case)]
    generated = [case for case in cases if case.origin == "generated"]
    unsorted = sum(map(is_unsorted, cases))
    if not real and not unsorted:
        raise EvalsuiteError("The suite has no real input with its text, and no unsorted case. Name a traffic file.")
    suggested = suggest(catalog, cases, min_confidence, seed)
    result = Discovered(
        real=len(real),
        generated=len(generated),
        unsorted=unsorted,
        suggestions=suggested.suggestions,
        held_out=suggested.held_out,
        notes=list(suggested.notes),
    )
    if unread := sum(not entry.parent for entry in catalog.entries) - len(cases):
        result.notes.append(f"Not read, for lack of text: {counted(unread, 'case')}.")
    if not generated:
        result.notes.append("No generated case has text, so all real inputs were grouped.")
    asked = defaultdict(list)
    for case in real:
        asked[spelt(text_of(case))].append(case)
    if len(asked) < settings.min_group:
        result.notes.append(f"A candidate class takes {settings.min_group} different real inputs.")
        return result
    result.candidates = _candidates(catalog, asked, generated, result, settings, seed)
    # A case that may be of a class of its own is not to be filed under the nearest old one.
    apart = {case_id for group in result.candidates if not _is_filed(group) for case_id in group.ids}
    result.suggestions = [suggestion for suggestion in result.suggestions if suggestion.id not in apart]
    return result


def file_as_suggested(
    result: Discovered, before: Catalog, now: Catalog, signature: Signature
) -> tuple[Discovered, Changes]:
    """Give cases their suggested classes. `discover` ran without the lock, so one that was sorted since is left."""
    classes = {
        one.id: one.class_
        for one in result.suggestions
        if one.id in now.by_id and now.by_id[one.id].class_ == before.by_id[one.id].class_
    }
    pairs = [(old, old.with_fields({"class": classes[old.id]})) for old in now.read(now.require(classes))]
    result.applied = len(pairs)
    return result, revise(now, pairs, "suggest", signature)[1]


def _is_filed(group: Candidate) -> bool:
    """Whether people have sorted enough of its cases for suggestions to follow them."""
    return sum(count for name, count in group.classes.items() if class_key(name) != UNSORTED) >= FEWEST_TEXTS


def _candidates(
    catalog: Catalog,
    asked: dict[str, list[Case]],
    generated: list[Case],
    result: Discovered,
    settings: DiscoverSettings,
    seed: int,
) -> list[Candidate]:
    """It also puts what the discriminator found into the result."""
    random, written = Random(seed), {spelt(text_of(case)): case for case in generated}
    real = random.sample(sorted(asked), len(asked))
    made_up = random.sample(sorted(written), min(len(written), MOST_RANKED))
    ranked = real[:MOST_RANKED]
    order = np.arange(len(ranked))
    points = topic_points([*real, *made_up], order, seed)
    if made_up:
        told = discriminate(ranked, made_up, seed=seed)
        result.auc, result.real_words, result.generated_words = told.auc, told.real_words, told.generated_words
        signs = [(-told.real_scores, _STYLE_WEIGHT)]
        if examples := examples_among(catalog, [written[text] for text in made_up], seed):
            signs.append((-_fit_to_a_class(ranked, examples), 1))
        order = np.argsort(-unlikeness(points[order], points[len(real) :], signs), kind="stable")
    groups = uncovered_groups(points[: len(real)], points[len(real) :], order, settings)
    phrases, found = StockPhrases(real), len(groups)
    groups = [group for group in groups if not phrases.bind(group.rows)]
    if dropped := found - len(groups):
        result.notes.append(f"Left out, for sharing only a stock phrase: {counted(dropped, 'group')}.")
    overall = Counter(word for text in (*real, *made_up) for word in _words(text))
    candidates, covered = [], {case.class_ for case in generated} - {UNSORTED}
    for group in tracked(groups, "Describing groups"):
        texts = [real[row] for row in group.rows]
        members = list({case.id: case for text in texts for case in asked[text]}.values())
        candidates.append(
            Candidate(
                number=0,
                size=len(members),
                words=_telling(texts, overall, len(real) + len(made_up)),
                examples=[text_of(asked[texts[n * len(texts) // (2 * EXAMPLES)]][0]) for n in range(EXAMPLES)],
                ids=[case.id for case in members],
                classes=dict(Counter(case.class_ for case in members).most_common()),
                generated_nearby=group.generated_nearby,
                in_covered_classes=2 * sum(case.class_ in covered for case in members) > len(members),
            )
        )
    candidates.sort(key=lambda candidate: candidate.in_covered_classes)
    for number, candidate in enumerate(candidates, 1):
        candidate.number = number
    return candidates


def _fit_to_a_class(texts: list[str], examples: list[Case]) -> Array:
    rows, known = list(range(len(texts))), list(range(len(texts), len(texts) + len(examples)))
    sorter = Sorter([*texts, *map(text_of, examples)])
    return sorter.guess(rows, known, [case.class_ for case in examples]).margins


def _words(text: str) -> set[str]:
    """A lone letter says nothing, and in scripts without spaces two characters make a word."""
    tokens = text.split()
    pairs = (a + b for a, b in pairwise(tokens) if len(a + b) == 2 and not (a + b).isascii())
    return {word for word in (*tokens, *pairs) if len(word) > 1}


def _telling(texts: list[str], overall: Counter[str], total: int) -> list[str]:
    """Common here, and rare elsewhere."""
    counts = Counter(word for text in texts for word in _words(text))
    scores = {
        word: count * np.log(count / len(texts) * total / overall[word])
        for word, count in counts.items()
        if count >= FEWEST_TEXTS
    }
    return sorted(scores, key=lambda word: (-scores[word], -counts[word], word))[:WORDS]
