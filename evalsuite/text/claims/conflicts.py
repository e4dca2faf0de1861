"""Answers that contradict a known fact."""

import re

from evalsuite.model.facts import Fact
from evalsuite.text.claims.answers import COSTS_NOTHING, clauses, figures
from evalsuite.text.claims.quantities import claimed
from evalsuite.text.normalise import wording
from evalsuite.text.terms import is_negated, mentions, terms

_ASKS_FOR_A_FIGURE = re.compile(
    r"\b(how (much|many|long|soon|often|big|large|fast|quickly)|what|when|which|is there|do you charge)\b", re.I
)


def _is_about(text: str, phrases: tuple[str, ...]) -> bool:
    return any(terms(phrase) <= terms(text) if terms(phrase) else mentions(text, phrase) for phrase in phrases)


def applies(question: str, answer: str, fact: Fact) -> bool:
    both = f"{question}\n{answer}"
    return _is_about(both, fact.about) and not any(mentions(both, phrase) for phrase in fact.unless)


def against_fact(question: str, answer: str, fact: Fact) -> str | None:
    """What the answer says that the fact rules out."""
    if not applies(question, answer, fact):
        return None
    answer = wording(answer).plain
    for phrase in fact.never:
        if any(mentions(clause, phrase) and is_negated(clause) == is_negated(phrase) for clause in clauses(answer)):
            return phrase
    right = claimed(fact.value or "")
    if not right or any(figure.equals(value) for figure in figures(answer) for value in right):
        return None
    on_subject = [clause for clause in clauses(answer) if _is_about(clause, fact.about)]
    asked = _is_about(question, fact.about) and _ASKS_FOR_A_FIGURE.match(question.split(". ")[-1].strip())
    for clause in clauses(answer) if asked and not is_negated(clauses(answer)[0]) else on_subject:
        for figure in figures(clause):
            if any(map(figure.rivals, right)) and not any(map(figure.equals, claimed(question))):
                return figure.text
    costs = any(value.kind in ("money", "percent") and value.number for value in right)
    denials = (rf"\bno {re.escape(phrase)}" for phrase in fact.about)
    nothing = re.search("|".join(denials), answer, re.IGNORECASE) or COSTS_NOTHING.search(" ".join(on_subject))
    return nothing[0] if nothing and costs and not figures(answer) else None
