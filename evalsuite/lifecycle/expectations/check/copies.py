"""Findings about two cases that ask the same. A finding is about the later one."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING

from evalsuite.lifecycle.expectations.check.results import Flaw
from evalsuite.lifecycle.expectations.check.subjects import Subject
from evalsuite.model.settings import CheckSettings
from evalsuite.text.claims.conflicts import disagreement
from evalsuite.text.claims.quantities import claimed
from evalsuite.text.claims.questions import core_of
from evalsuite.text.terms import spelt

if TYPE_CHECKING:
    from evalsuite.text.models import Models


def in_pairs(
    subjects: Sequence[Subject],
    wanted: set[str],
    settings: CheckSettings,
    models: "Models | None",
) -> list[Flaw]:
    """At most one finding of each kind for each wanted case."""
    subjects = sorted(subjects, key=_seniority)
    # A declared variant is meant to resemble its parent, and so whatever its parent resembles.
    asking = [subject for subject in subjects if subject.question and not subject.entry.parent]
    found: dict[tuple[str, str], Flaw] = {}
    for flaws in (
        _by_words(asking, wanted, settings) if len(asking) > 1 else (),
        _by_hashes(subjects, wanted, found.keys()),
        _by_meaning(asking, wanted, settings, models) if models else (),
    ):
        for flaw in flaws:
            found.setdefault((flaw.id, flaw.kind), flaw)
    return list(found.values())


def _seniority(subject: Subject) -> tuple[bool, bool, str, str]:
    """Real cases come first, and then the oldest."""
    entry = subject.entry
    return entry.origin != "sampled", not entry.is_real, entry.date, entry.id


def _copy(later: Subject, earlier: Subject, relation: str) -> Flaw:
    across, other = earlier.entry.origin != later.entry.origin, earlier.entry.id
    evidence = f"Its input {relation} {f'the real case {other}' if across else other}."
    return later.flaw("leak" if across else "duplicate", evidence, earlier.question or "(not stored)", other, earlier)


def _by_words(asking: list[Subject], wanted: set[str], settings: CheckSettings) -> Iterator[Flaw]:
    from evalsuite.text.similarity import near_copies, shingles

    places = near_copies.candidates([one.question for one in asking], [one.entry.id in wanted for one in asking])
    pairs = [(asking[later], asking[earlier]) for earlier, later in places]
    texts = [(spelt(later.question), spelt(earlier.question)) for later, earlier in pairs]
    copied: set[tuple[str, str]] = set()
    for (later, earlier), spelt_alike in zip(pairs, shingles.are_near_copies(texts, settings.near_copy), strict=True):
        questions, answers = (later.question, earlier.question), (later.answer, earlier.answer)
        across = earlier.entry.origin != later.entry.origin
        may_conflict = across and all(answers) and not (earlier.pinned or later.pinned)
        same = may_conflict and near_copies.ask_the_same(questions, answers, settings.same_question)
        if same and (conflict := disagreement(questions, answers)):
            evidence = f"The real case {earlier.entry.id} asks the same and expects otherwise: {conflict}."
            against = f"{earlier.question}\n\n{earlier.answer}"
            yield later.flaw("contradicts_real", evidence, against, earlier.entry.id, earlier)
        if (later.entry.id, earlier.entry.origin) in copied:
            continue
        # A generator that copies a real question tends to leave out the story around it.
        forms = {earlier.question, core_of(earlier.question)} if across else {earlier.question}
        # Two users who ask the same in other words are traffic. A generator that does so adds nothing.
        reworded = later.entry.origin == "generated" and any(
            near_copies.is_reworded(later.question, form, settings.near_copy) for form in forms
        )
        if reworded or (spelt_alike and not near_copies.swap_a_word(questions, answers)):
            copied.add((later.entry.id, earlier.entry.origin))
            yield _copy(later, earlier, "is a near-copy of")


def _by_hashes(subjects: Sequence[Subject], wanted: set[str], found: Container[tuple[str, str]]) -> Iterator[Flaw]:
    """Exact copies, by their hashes, which a suite has even where it stores no text or has masked it."""
    firsts: dict[str, dict[str, Subject]] = {}
    counts = Counter(hashed for subject in subjects for hashed in subject.entry.input_hashes)
    repeated = {hashed for hashed, count in counts.items() if hashed and count > 1}
    for later in subjects if repeated else ():
        entry = later.entry
        for hashed in filter(repeated.__contains__, entry.input_hashes if not entry.parent else ()):
            by_origin = firsts.setdefault(hashed, {})
            for origin, earlier in by_origin.items() if entry.id in wanted else ():
                kind = "duplicate" if origin == entry.origin else "leak"
                if earlier is not later and (entry.id, kind) not in found:
                    yield _copy(later, earlier, "is the same as that of")
            by_origin.setdefault(entry.origin, later)


def _by_meaning(asking: list[Subject], wanted: set[str], settings: CheckSettings, models: "Models") -> Iterator[Flaw]:
    """Generated inputs that reword an earlier one."""
    from evalsuite.text.similarity.near_copies import are_opposed, closest_earlier

    rows = [n for n, one in enumerate(asking) if one.entry.origin == "generated" and one.entry.id in wanted]
    if not rows:
        return
    vectors = models.embeddings([one.question for one in asking])
    real = sum(one.entry.origin == "sampled" for one in asking)
    for among in (range(real), range(real, len(asking))):
        for second, first in closest_earlier(vectors, rows, among, settings.same_meaning):
            later, earlier = asking[second], asking[first]
            # An embedding hardly sees a negation or a figure.
            questions, answers = (later.question, earlier.question), (later.answer, earlier.answer)
            figures = [{figure.readings for figure in claimed(question)} for question in questions]
            other_figures = all(figures) and figures[0] != figures[1]
            if not (other_figures or are_opposed(*questions) or disagreement(questions, answers)):
                yield _copy(later, earlier, "means the same as that of")
