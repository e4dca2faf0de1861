"""A condition that a source attaches to a fact, and an answer leaves out."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from evalsuite.text.normalise import split_sentences, wording
from evalsuite.text.quantities import claimed
from evalsuite.text.terms import names, terms

_EXCEPTING = "except|unless|with the exception of|excluding|other than|apart from|but not|save for|barring"
_REQUIRING = (
    "only if|only when|only (?:on|for|to|in|with|after|during|from)|if|provided(?: that)?(?! (?:by|to|in|for|with)\\b)|"
    "providing|as long as|so long as|on condition|subject to|assuming|when|after which|but only|requires?"
)
_CLAUSE = re.compile(rf"\b(?:(?P<excepting>{_EXCEPTING})|{_REQUIRING})\b(?:(?! and the |, and )[^;()])*", re.IGNORECASE)
_OPENING = re.compile(r"(?:If|Unless|When|With|Within|For|On|Provided|Except)\b[^,;]{3,120}(?=,)")
_QUALIFYING = re.compile(
    r"\bonly\b|\b(?P<excepting>exclu\w+|exempt|exceptions?|however|(?:does|do) not apply|doesn.t apply|"
    r"not (?:available|eligible|covered|included|supported))\b|\bmust\b|\brequire[sd]?\b",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(by default|usually|normally|typically|generally|in most|depend\w*|standard|most|eligible|qualifying|some)\b",
    re.IGNORECASE,
)
_CONDITIONAL = re.compile(
    rf"\b({_EXCEPTING}|if|provided|as long as|but|only|when|once|though|before|just)\b", re.IGNORECASE
)
_MARKER_TERMS = terms(f"{_EXCEPTING} {_REQUIRING} excluded exempt however apply available plan plans customers case")
_NAMES_A_PLAN = re.compile(r"\b(?:on|under|with)(?: the| a| our| my)? [A-Z]|[A-Z]\w+ (?:plan|tier|account|member)")
_VERDICT = re.compile(r"\W*(yes|no)\b", re.IGNORECASE)
_ITEM_BREAK = re.compile(r"(?<![:,])(?<! and)(?<! or)\n(?=\s*[-*+|\d])|\n\n")


class Condition(NamedTuple):
    text: str
    excepting: bool


class Statement(NamedTuple):
    fact: str  # the sentence without its conditions
    conditions: tuple[Condition, ...]


@lru_cache(maxsize=100_000)
def _statements(source: str) -> list[Statement]:
    sentences = [
        " ".join(part.split())
        for item in _ITEM_BREAK.split(source)
        for sentence in split_sentences(wording(item).plain)
        for part in sentence.split(";")
    ]
    statements = []
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
        opening = _OPENING.match(sentence)
        rest = sentence[opening.end() :] if opening else sentence
        conditions = [Condition(clause[0].strip(" .,"), bool(clause["excepting"])) for clause in _CLAUSE.finditer(rest)]
        if opening:
            conditions.append(Condition(opening[0], opening[0].startswith(("Unless", "Except"))))
        fact = _CLAUSE.sub(" ", rest)
        if (qualifier := _QUALIFYING.search(following)) and _is_about(following, fact, bool(qualifier["excepting"])):
            conditions.append(Condition(following.strip(" ."), bool(qualifier["excepting"])))
        statements.append(Statement(fact, tuple(conditions)))
    return statements


def _is_about(sentence: str, fact: str, excepting: bool) -> bool:
    """Whether a sentence qualifies the one before it, and does not start a subject of its own."""
    refers_back = re.match(r"(This|These|That|It|They|However|Note|Available|Only|Applies|Not|Requires?)\b", sentence)
    return bool(excepting or refers_back) and bool(terms(sentence) - terms(fact))


def dropped_conditions(question: str, answer: str, sources: Sequence[str]) -> list[str]:
    statements = [statement for source in sources for statement in _statements(source)]
    if not any(statement.conditions for statement in statements):
        return []
    answer = wording(answer).plain
    stated = _statement_behind(question, answer, statements)
    return list(_dropped(question, answer, stated)) if stated else []


def _statement_behind(question: str, answer: str, statements: list[Statement]) -> Statement | None:
    """The statement that the answer gives, by its figures and then by its words."""
    figures = claimed(answer)

    def support(statement: Statement) -> tuple[int, int, int]:
        same = sum(any(map(figure.equals, claimed(statement.fact))) for figure in figures)
        return same, len(terms(statement.fact) & terms(answer)), len(terms(statement.fact) & terms(question))

    best = max(statements, key=lambda s: (support(s)[0], 2 * support(s)[1] + support(s)[2], not s.conditions))
    same_figures, in_answer, in_question = support(best)
    return best if same_figures or in_answer >= 2 or (_VERDICT.match(answer) and in_answer + in_question) else None


def _dropped(question: str, answer: str, statement: Statement) -> Iterator[str]:
    said = terms(question) | terms(answer)
    for condition in statement.conditions:
        own = terms(condition.text) - terms(statement.fact) - _MARKER_TERMS
        subject = (names(f"x {condition.text}") & own) or own
        # An asker who describes their situation needs only to touch on the condition.
        enough = 1 if len(split_sentences(question)) > 1 else len(subject) / 3
        if len(subject & said) >= min(enough, len(subject)) or _HEDGE.search(answer):
            continue
        # A question about another plan settles an exception for this one.
        about_another = condition.excepting and names(condition.text) and names(question) - terms(statement.fact)
        if about_another and _NAMES_A_PLAN.search(question):
            continue
        if _CONDITIONAL.search(answer) and terms(answer) - terms(statement.fact) - terms(question):
            continue
        yield condition.text
