"""What users ask that no generated case covers, and where unsorted cases belong."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise
from random import Random

import numpy as np
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.curation.discover.results import Candidate, Discovered
from evalsuite.curation.discover.stock_phrases import StockPhrases
from evalsuite.curation.discover.uncovered import Group, uncovered_groups
from evalsuite.curation.questions import text_of
from evalsuite.curation.suggest import is_unsorted, suggest, with_text
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.model.case import UNSORTED, Case
from evalsuite.model.classes import class_key
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.progress import tracked
from evalsuite.model.record import Signature
from evalsuite.model.run import Array
from evalsuite.model.wording import counted
from evalsuite.text.models import Models
from evalsuite.text.similarity.discriminator import FEWEST_TEXTS, discriminate
from evalsuite.text.similarity.topics import topic_points
from evalsuite.text.terms import spelt

MOST_COMPARED = 20_000  # different inputs of each side
WORDS, EXAMPLES = 5, 3
_MEANING = 1.2  # the weight of an embedding beside the words, which carry the languages that the model lacks


def discover(
    catalog: Catalog, traffic: Sequence[Case], min_confidence: float | None, seed: int, models: Models | None
) -> Discovered:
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
    with threadpool_limits(1):  # on a busy machine, threads spin while they wait for each other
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
    asked, written = _by_words(real, seed), dict(islice(_by_words(generated, seed).items(), MOST_COMPARED))
    if len(asked) < settings.min_group:
        result.notes.append(f"A candidate class takes {settings.min_group} different real inputs.")
        return result
    texts = [text_of(same[0]) for same in (*asked.values(), *written.values())] if models else []
    meanings = models.embeddings(texts) if models else None
    with threadpool_limits(1):
        told = discriminate(list(asked)[:MOST_COMPARED], list(written), seed=seed)
        points = _points(list(asked), list(written), meanings, seed)
        groups = uncovered_groups(points[: len(asked)], points[len(asked) :], settings)
    result.auc, result.real_words, result.generated_words = told.auc, told.real_words, told.generated_words
    covered = {case.class_ for case in generated} - {UNSORTED}
    result.candidates = _candidates(asked, list(written), groups, covered, result.notes)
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


def _by_words(cases: Sequence[Case], seed: int) -> dict[str, list[Case]]:
    """The cases that have each wording. The wordings are in random order, so the first ones are a fair sample."""
    same = defaultdict(list)
    for case in cases:
        same[spelt(text_of(case))].append(case)
    return {words: same[words] for words in Random(seed).sample(sorted(same), len(same))}


def _is_filed(group: Candidate) -> bool:
    """Whether people have sorted enough of its cases for suggestions to follow them."""
    return sum(count for name, count in group.classes.items() if class_key(name) != UNSORTED) >= FEWEST_TEXTS


def _points(real: list[str], generated: list[str], meanings: Array | None, seed: int) -> Array:
    points = topic_points(real, generated, seed)
    if meanings is None:
        return points
    # What all inputs have in common, such as the product, is no topic.
    return np.asarray(normalize(np.hstack([points, _MEANING * normalize(meanings - meanings.mean(axis=0))])))


def _candidates(
    asked: dict[str, list[Case]], made_up: list[str], groups: list[Group], covered: set[str], notes: list[str]
) -> list[Candidate]:
    real = list(asked)
    phrases, found = StockPhrases(real), len(groups)
    groups = [group for group in groups if not phrases.bind(group.rows)]
    if dropped := found - len(groups):
        notes.append(f"Left out, for sharing only a stock phrase: {counted(dropped, 'group')}.")
    overall = Counter(word for text in (*real, *made_up) for word in _words(text))
    candidates = []
    for group in tracked(groups, "Describing groups"):
        texts = [real[row] for row in group.rows]
        if not (words := _telling(texts, overall, len(real) + len(made_up))):
            continue
        members = list({case.id: case for text in texts for case in asked[text]}.values())
        candidates.append(
            Candidate(
                number=0,
                size=len(members),
                words=words,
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
