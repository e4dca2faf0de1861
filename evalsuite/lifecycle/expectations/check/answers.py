"""Findings about one expected answer, against the suite's facts and its own sources."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from evalsuite.lifecycle.expectations.check.results import Flaw
from evalsuite.lifecycle.expectations.check.subjects import Subject
from evalsuite.model.facts import Fact
from evalsuite.model.wording import listed, quoted
from evalsuite.text.claims.conditions import dropped_conditions
from evalsuite.text.claims.conflicts import against_fact, applies, is_no_answer
from evalsuite.text.claims.evidence import rested_on
from evalsuite.text.claims.grounding import ungrounded, ungrounded_figures
from evalsuite.text.claims.meaning import weakest_claims

if TYPE_CHECKING:
    from evalsuite.text.models import Models

SHOWN = 400  # characters of a source


def by_rules(subject: Subject, facts: Mapping[str, Fact]) -> Iterator[Flaw]:
    """What the rules find wrong with its answer."""
    question, answer, sources = subject.question, subject.answer, subject.case.sources
    given = " ".join(source.quote or source.path or "" for source in sources if not source.inferred)
    if is_no_answer(answer, given):
        shown = rested_on(question, subject.passages.texts, SHOWN)
        yield subject.flaw("no_answer", "It is a placeholder or a stock refusal.", shown, subject.passages.place)
        return
    explained = []
    for name, fact in facts.items() if facts and not subject.pinned else ():
        if said := against_fact(question, answer, fact):
            explained.append(said)
            rule = f"never {quoted(said)}" if said in fact.never else fact.value
            yield subject.flaw("contradicts_fact", f"It says {quoted(said)}.", f"{fact.about[0]}: {rule}", name)
    if not sources or _fits_its_quotes(subject):
        return
    passages = subject.passages
    # Policy that the team wrote down needs no page.
    policy = [f"{fact.value}" for fact in facts.values() if fact.value and applies(question, answer, fact)]
    known = [*passages.texts, *passages.around, *policy]
    if subject.is_cited:
        missing = ungrounded(question, answer, known)
    else:
        missing = ungrounded_figures(question, answer, known, only_conflicts=True)
    if missing := [claim for claim in missing if claim not in explained]:
        shown = rested_on(f"{answer} {question}", passages.texts, SHOWN)
        yield subject.flaw("ungrounded", f"No source holds {listed(map(quoted, missing))}.", shown, passages.place)
    if subject.is_cited and (conditions := dropped_conditions(question, answer, passages.texts)):
        shown = rested_on(" ".join([*conditions, answer]), passages.texts, SHOWN)
        evidence = f"It leaves out {listed(map(quoted, conditions))}."
        yield subject.flaw("dropped_condition", evidence, shown, passages.place)


def _fits_its_quotes(subject: Subject) -> bool:
    """Most answers do, which saves reading the docs. A quoted list may have lost the markup that makes it one."""
    quotes, asked = subject.whole_quotes, (subject.question, subject.answer)
    if quotes and not subject.is_cited:
        return not ungrounded_figures(*asked, quotes)
    if not quotes or any(":" in quote for quote in quotes):
        return False
    return not (ungrounded(*asked, quotes) or dropped_conditions(*asked, quotes))


def by_model(subjects: Sequence[Subject], models: "Models", at_least: float) -> Iterator[Flaw]:
    """The answers that a model finds no support for in their sources."""
    read = [subject for subject in subjects if subject.answer and subject.entry.has_sources and subject.passages.texts]
    claims = weakest_claims([(one.question, one.answer, one.passages.texts) for one in read], models)
    for subject, claim in zip(read, claims, strict=True):
        if claim and claim.support < at_least:
            shown = rested_on(claim.text, subject.passages.texts, SHOWN)
            evidence = f"A model finds no support for {quoted(claim.text)}."
            flaw = subject.flaw("unsupported", evidence, shown, subject.passages.place)
            yield flaw.model_copy(update={"support": round(claim.support, 5)})
