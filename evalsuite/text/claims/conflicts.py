"""Answers that contradict a known fact or each other, and answers that are none."""

import re

from evalsuite.model.facts import Fact
from evalsuite.text.claims.quantities import Quantity, asserted, claimed, supported
from evalsuite.text.claims.questions import asked, topic, verdict_of
from evalsuite.text.normalise import plain_text, split_sentences
from evalsuite.text.terms import any_of, is_negated, mentions, names, terms

_CLAUSE_BREAK = re.compile(r"[;:,]\s|[，；]|\sbut\s|\sand\s")
_QUALIFIED = any_of("but|unless|except|if|only|however|though|until")
_TYPICAL = any_of("usually|typically|normally|on average")
_COSTS_NOTHING = any_of(r"(?:is|are|for) free|no (?:\w+ ){0,3}(?:fee|charge|cost)s?")
_PLACEHOLDER = re.compile(
    r"\W{0,3}(?:nan|<na>|#?n/a|null|none|undefined|todo|tbd|object object|[-?.…]{1,3})[^\w.]{0,3}", re.IGNORECASE
)
_MATERIAL = r"(?:the |this )?(?:(?:provided|given|above) )?(?:context|passage|text|document)s?"
_REFUSAL = re.compile(
    rf"\b(?:(?:not|n['’]t|cannot) (?:\w+ ){{0,2}}(?:present|found|mentioned|provided|available|specified|stated|"
    rf"determined?|answer(?:ed)?|find)|(?:no|not enough|insufficient) information)\b[^.]{{0,40}}"
    rf"\b(?:in|from|on|by) {_MATERIAL}(?: provided| given)?\W*$"
    rf"|^\W*{_MATERIAL}(?: provided)? do(?:es)?(?: not|n['’]t) (?:contain|mention|provide|specify|say|include|state)"
    r"|^\W*(?:as an ai\b|(?:sorry, )?i (?:do not|don['’]t) know\W*$)",
    re.IGNORECASE,
)
LONGEST_REFUSAL = 200  # characters; a longer answer goes on to say something


def is_no_answer(answer: str, quotes: str) -> bool:
    """Whether it is a placeholder, or a generator's refusal to answer from a source that it was given."""
    answer = answer.strip()
    if not quotes:  # "None" may be a label, and a refusal the right answer
        return answer in ("nan", "<NA>", "#N/A", "[object Object]", "TODO")
    if len(answer) > LONGEST_REFUSAL or not (_PLACEHOLDER.fullmatch(answer) or _REFUSAL.search(answer)):
        return False
    return not (terms(answer) or answer.isalpha()) or not mentions(quotes, answer)


def _clauses(answer: str) -> list[str]:
    return [clause for sentence in split_sentences(answer) for clause in _CLAUSE_BREAK.split(sentence)]


def _is_about(text: str, phrases: tuple[str, ...]) -> bool:
    return any(terms(phrase) <= terms(text) if terms(phrase) else mentions(text, phrase) for phrase in phrases)


def applies(question: str, answer: str, fact: Fact) -> bool:
    """Whether a case is on the fact's subject."""
    both = f"{question}\n{answer}"
    return _is_about(both, fact.about) and not any(mentions(both, phrase) for phrase in fact.unless)


def against_fact(question: str, answer: str, fact: Fact) -> str | None:
    """What the answer says that the fact rules out."""
    if not applies(question, answer, fact):
        return None
    answer = plain_text(answer)
    clauses, right = _clauses(answer), claimed(fact.value or "")
    for phrase in fact.never:
        if any(mentions(clause, phrase) and is_negated(clause) == is_negated(phrase) for clause in clauses):
            return phrase
    if not right or any(figure.equals(value) for figure in asserted(answer) for value in right):
        return None
    asks_for_it = _is_about(question, fact.about) and asked(question).kind in ("amount", "time", "thing", None)
    on_subject = [clause for clause in clauses if _is_about(clause, fact.about)]
    for clause in clauses if asks_for_it and not is_negated(clauses[0]) else on_subject:
        for figure in asserted(clause):
            if any(map(figure.rivals, right)) and not any(map(figure.equals, claimed(question))):
                return figure.text
    free = _COSTS_NOTHING.search(" ".join(on_subject))
    return free[0] if free and any(map(_is_a_cost, right)) and not asserted(answer) else None


def _is_a_cost(figure: Quantity) -> bool:
    return figure.kind in ("money", "percent") and figure.number > 0


def disagreement(questions: tuple[str, str], answers: tuple[str, str]) -> str | None:
    """How two answers to the same question differ, if they cannot both be right."""
    one, other = (plain_text(answer) for answer in answers)
    both = " ; ".join(questions)
    only_one, only_other = _unmatched(one, f"{other} ; {both}"), _unmatched(other, f"{one} ; {both}")
    is_inside = _is_inside(only_one, only_other) or _is_inside(only_other, only_one)
    # Both "usually 10 minutes" and "up to 24 hours" can be right.
    if not is_inside and bool(_TYPICAL.search(one)) == bool(_TYPICAL.search(other)):
        for figure in only_one:
            for rival in filter(figure.rivals, only_other):
                return f"{figure.text} against {rival.text}"
    for free, figures, costs in ((one, only_one, only_other), (other, only_other, only_one)):
        if _COSTS_NOTHING.search(free) and not (figures or _QUALIFIED.search(free)):
            for cost in filter(_is_a_cost, costs):
                return f"no cost against {cost.text}"
    kinds = {asked(question).kind for question in questions} - {None}
    first, second = _says_yes(questions[0], one), _says_yes(questions[1], other)
    if kinds == {"yes or no"} and {first, second} == {True, False}:
        # "Yes, if you have the receipt" and "No, unless you have the receipt".
        agree = _QUALIFIED.search(one) and _QUALIFIED.search(other)
        if not agree and is_negated(questions[0]) == is_negated(questions[1]):
            return "yes against no" if first else "no against yes"
    # There are several ways to do a thing and several reasons for it, and a yes can be backed in any words.
    has_one_answer = not kinds & {"method", "reason", "yes or no"} and not is_negated(f"{one} {other}")
    if has_one_answer and _own_names(one, f"{other} {both}") and _own_names(other, f"{one} {both}"):
        return "they name different things"
    return None


def _says_yes(question: str, answer: str) -> bool | None:
    """By its first word, or else by whether it affirms or denies the question's own words."""
    clause, verdict = _clauses(answer)[0], verdict_of(answer)
    if verdict is not None or _COSTS_NOTHING.search(answer) or _QUALIFIED.search(answer):
        return verdict
    if is_negated(clause):
        return False if topic(clause) & topic(question) else None
    return True if topic(question) and topic(question) <= topic(clause) and not is_negated(answer) else None


def _own_names(answer: str, elsewhere: str) -> frozenset[str]:
    """The names in a short answer that the other text lacks."""
    return names(answer) - terms(elsewhere) if len(terms(answer) - terms(elsewhere)) <= 2 else frozenset()


def _unmatched(answer: str, elsewhere: str) -> list[Quantity]:
    held = supported(elsewhere)
    return [figure for figure in asserted(answer) if not any(map(figure.equals, held))]


def _is_inside(point: list[Quantity], ends: list[Quantity]) -> bool:
    """Both "5 weeks" and "4 to 6 weeks" can be right."""
    if len(point) != 1 or len(ends) != 2 or ends[0].text != ends[1].text or not point[0].rivals(ends[0]):
        return False
    return max(ends[0].readings) < max(point[0].readings) < max(ends[1].readings)
