"""Answers that contradict a known fact, or each other."""

import re

from evalsuite.model.facts import Fact
from evalsuite.text.normalise import split_sentences, wording
from evalsuite.text.quantities import Quantity, claimed, supported
from evalsuite.text.terms import is_negated, mentions, names, terms

_VERDICT = re.compile(r"\W*(?:(yes|correct|sure)\b|(no|nope)\b(?! \w))", re.IGNORECASE)
_YES_OR_NO = re.compile(r"\W*(can|could|do|does|did|is|are|am|was|will|would|should|may|has|have)\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[;:]\s|,\s|\s(?:and|but)\s")
_COSTS_NOTHING = re.compile(r"\b(free|no (?:\w+ )?(?:fee|charge|cost)|nothing|waived)\b", re.IGNORECASE)
_ASKS_FOR_A_FIGURE = re.compile(r"\b(how (much|many|long|soon|often|big|large|fast|quickly)|what|when|which)\b", re.I)
_DENIED = re.compile(r"(\bnot|n.t|no longer|instead of|rather than) (\w+ )?$", re.IGNORECASE)


def _figures(answer: str) -> list[Quantity]:
    return [q for q in claimed(answer) if not _DENIED.search(answer[max(0, q.start - 30) : q.start])]


def _clauses(answer: str) -> list[str]:
    return [clause for sentence in split_sentences(answer) for clause in _CLAUSE_BREAK.split(sentence)]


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
        if any(mentions(clause, phrase) and is_negated(clause) == is_negated(phrase) for clause in _clauses(answer)):
            return phrase
    right = claimed(fact.value or "")
    if not right or any(figure.equals(value) for figure in _figures(answer) for value in right):
        return None
    on_subject = [clause for clause in _clauses(answer) if _is_about(clause, fact.about)]
    asked = _is_about(question, fact.about) and _ASKS_FOR_A_FIGURE.match(question.split(". ")[-1].strip())
    for clause in _clauses(answer) if asked else on_subject:
        for figure in _figures(clause):
            if any(map(figure.rivals, right)) and not any(map(figure.equals, claimed(question))):
                return figure.text
    costs = any(value.kind in ("money", "percent") and value.number for value in right)
    denials = (rf"\bno {re.escape(phrase)}" for phrase in fact.about)
    nothing = re.search("|".join(denials), answer, re.IGNORECASE) or _COSTS_NOTHING.search(" ".join(on_subject))
    return nothing[0] if nothing and costs and not _figures(answer) else None


def _verdict(question: str, answer: str) -> bool | None:
    if verdict := _VERDICT.match(answer):
        return bool(verdict[1])
    if _COSTS_NOTHING.search(answer):  # "It is free" is a no to "Is there a fee?" and a yes to "Is it free?"
        return None
    first = (_clauses(answer) or [""])[0]
    if _YES_OR_NO.match(question) and len(terms(first) & terms(question)) >= 2:
        return not is_negated(first)
    return None


def disagreement(questions: tuple[str, str], answers: tuple[str, str]) -> str | None:
    """How two answers to the same question differ, if they cannot both be right."""
    one, other = (wording(answer).plain for answer in answers)
    if one == other:
        return None
    for own, theirs in ((one, other), (other, one)):
        if _COSTS_NOTHING.search(own) and not _figures(own) and not _COSTS_NOTHING.search(theirs):
            prices = [figure.text for figure in _figures(theirs) if figure.kind == "money" and figure.number]
            if prices:
                return f"no cost against {prices[0]}"
    only_one, only_other = (
        [figure for figure in _figures(own) if not any(map(figure.equals, supported(f"{theirs} ; {question}")))]
        for own, theirs, question in ((one, other, questions[0]), (other, one, questions[1]))
    )
    for figure in only_one:
        if rival := next(filter(figure.rivals, only_other), None):
            return f"{figure.text} against {rival.text}"
    verdicts = [_verdict(question, answer) for question, answer in zip(questions, (one, other), strict=True)]
    if None not in verdicts and verdicts[0] != verdicts[1] and is_negated(questions[0]) == is_negated(questions[1]):
        return "yes against no" if verdicts[0] else "no against yes"
    asked = terms(questions[0]) | terms(questions[1])
    named = [names(own) - terms(theirs) - asked for own, theirs in ((one, other), (other, one))]
    if all(named) and terms(one) - named[0] <= terms(other) | asked:
        return "they name different things"
    return None
