"""Whether two answers to one question can both be right."""

import re

from evalsuite.text.claims.quantities import Quantity, claimed, distinct, supported
from evalsuite.text.claims.questions import asked, topic
from evalsuite.text.claims.vocabulary import any_of, meanings
from evalsuite.text.normalise import split_sentences, wording
from evalsuite.text.terms import is_negated, names, terms

COSTS_NOTHING = any_of(
    r"(?<!feel )(?<!toll-)free(?! (?:trial|plan|tier))|no (?:\w+ ){0,3}(?:fee|charge|cost)s?|nothing|waived"
)
_NO_LIMIT = any_of(
    r"unlimited|no (?:\w+ )?(?:limit|cap|maximum|minimum|deadline)|never expires?|indefinitely|forever|"
    "as (?:often|many|much|long) as you"
)
_VERDICT = re.compile(
    r"\W*(?:(yes|yep|yeah|correct|sure|absolutely|of course|no problem|true(?=\W*$))\b|"
    r"(?:no|nope|false)\b(?! \w)|unfortunately|sorry|not (?:at|yet|currently|right now)\b)",
    re.IGNORECASE,
)
_CLAUSE_BREAK = re.compile(r"[;:]\s|,\s|\sbut\s|\sand\s(?!can)")
_DENIED = re.compile(r"(\bnot|n.t|no longer|instead of|rather than) (\w+ )?$", re.IGNORECASE)
_QUALIFIED = any_of("but|unless|except|if|only|however|though|until")
_REFUSING = any_of(
    "optional|unavailable|unsupported|prohibited|forbidden|excluded|ineligible|non-?[a-z]{3,12}able|final sale"
)
_ABOUT_COST = meanings("cost pay free")
_FILLER = topic("go open click choose under page tab section menu set default called via through located handled only")
_OPEN_ENDED = any_of("or|any|either|such as")
_TYPICAL = any_of("usually|typically|normally|on average")
_AT_MOST = any_of("up to|at most|within")
_HOW_OFTEN = any_of(r"how often|frequen\w+")
_EVERY = re.compile(
    r"\b(?:(?:every|each|once an?) (hour|day|night|week|month|year)|(hour|dai|night|week|month|year)ly)\b"
)
_SHORT = 4  # telling words that the question does not have


def figures(answer: str) -> list[Quantity]:
    """Those that it states, and does not deny."""
    return [q for q in claimed(answer) if not _DENIED.search(answer[max(0, q.start - 30) : q.start])]


def clauses(answer: str) -> list[str]:
    return [clause for sentence in split_sentences(answer) for clause in _CLAUSE_BREAK.split(sentence)]


def disagreement(questions: tuple[str, str], answers: tuple[str, str]) -> str | None:
    """How two answers to the same question differ, if they cannot both be right."""
    if answers[0] == answers[1]:
        return None
    one, other = (wording(answer).plain for answer in answers)
    if _HOW_OFTEN.search(" ".join(questions)):
        one, other = _with_intervals(one), _with_intervals(other)
    return (
        _none_against_some(one, other)
        or _none_against_some(other, one)
        or _other_figures(" ; ".join(questions), one, other)
        or _other_verdicts(questions, one, other)
        or _other_things(questions, one, other)
    )


def _with_intervals(answer: str) -> str:
    """With "1 day" for "daily" and "every night", so that it is a figure."""
    days = {"dai": "day", "night": "day"}
    return _EVERY.sub(lambda every: f"1 {days.get(unit := every[1] or every[2], unit)}", answer.lower())


def _none_against_some(one: str, other: str) -> str | None:
    for pattern, what, is_money in ((COSTS_NOTHING, "no cost", True), (_NO_LIMIT, "no limit", False)):
        if pattern.search(one) and not figures(one) and not pattern.search(other) and not _QUALIFIED.search(one):
            for figure in figures(other):
                if figure.number and (figure.kind in ("money", "percent") or not is_money):
                    return f"{what} against {figure.text}"
    return None


def _unmatched(answer: str, elsewhere: str) -> list[Quantity]:
    held = distinct(supported(elsewhere))
    return [figure for figure in distinct(figures(answer)) if not any(map(figure.restates, held))]


def _other_figures(questions: str, one: str, other: str) -> str | None:
    only_one, only_other = _unmatched(one, f"{other} ; {questions}"), _unmatched(other, f"{one} ; {questions}")
    if _is_inside(only_one, only_other) or _is_inside(only_other, only_one):
        return None
    for figure in only_one:
        for rival in filter(figure.rivals, only_other):
            if not (_is_typical_within(figure, one, rival, other) or _is_typical_within(rival, other, figure, one)):
                return f"{figure.text} against {rival.text}"
    return None


def _is_inside(point: list[Quantity], ends: list[Quantity]) -> bool:
    """Both "5 weeks" and "4 to 6 weeks" can be right."""
    if len(point) != 1 or len(ends) != 2 or ends[0].start != ends[1].start or not point[0].rivals(ends[0]):
        return False
    return max(ends[0].readings) < max(point[0].readings) < max(ends[1].readings)


def _is_typical_within(figure: Quantity, answer: str, bound: Quantity, other: str) -> bool:
    """Both "usually 10 minutes" and "up to 24 hours" can be right."""
    typical = _TYPICAL.search(answer) and not (_TYPICAL.search(other) or _AT_MOST.search(answer))
    return bool(typical and _AT_MOST.search(other)) and max(figure.readings)[1] < max(bound.readings)[1]


def _verdict(question: str, answer: str) -> bool | None:
    if verdict := _VERDICT.match(answer):
        return bool(verdict[1])
    if COSTS_NOTHING.search(answer) and meanings(question) & _ABOUT_COST:
        return "free" in terms(question)  # "It is free" is a no to "Is there a fee?" and a yes to "Is it free?"
    if "free" in terms(question) and any(figure.kind == "money" for figure in figures(answer)):
        return None  # the price may be what it costs, or what one has to spend
    first = clauses(answer)[0]
    is_bare = len(first.split()) <= _SHORT and topic(first) <= {"one"}  # "It does", "You can't"
    echoed = meanings(first) & meanings(question)
    denies = is_negated(first) or bool(_REFUSING.search(first) and not _REFUSING.search(question))
    if denies:
        return False if echoed or is_bare else None
    if " only " in f" {first.lower()} " and names(first) - terms(question) and topic(question) - topic(answer):
        return False  # "Do you ship to Canada?" "We only ship to the US."
    if asked(question).kind == "method":
        return None if is_negated(answer) or _QUALIFIED.search(answer) else True
    affirms = (
        echoed and 2 * len(echoed) >= len(meanings(asked(question).core)) + bool(topic(question) <= echoed)
    ) or is_bare
    return True if affirms and not (_QUALIFIED.search(first) or is_negated(split_sentences(answer)[0])) else None


def _other_verdicts(questions: tuple[str, str], one: str, other: str) -> str | None:
    kinds = {asked(question).kind for question in questions}
    explicit = _VERDICT.match(one) and _VERDICT.match(other)
    if not (explicit or (kinds <= {"yes or no", "method", None})) or is_negated(questions[0]) != is_negated(
        questions[1]
    ):
        return None
    first, second = _verdict(questions[0], one), _verdict(questions[1], other)
    if first is None or second is None or first == second:
        return None
    # "Yes, if you have the receipt" and "No, unless you have the receipt".
    yes, no = (one, other) if first else (other, one)
    same_catch = (topic(yes) & topic(no)) - topic(" ".join(questions))
    if same_catch and _QUALIFIED.search(yes) and (_QUALIFIED.search(no) or "without" in no):
        return None
    return "yes against no" if first else "no against yes"


def _ask_for_the_same_thing(questions: tuple[str, str], answers: str) -> bool:
    one, other = map(asked, questions)
    if meanings(one.core) == meanings(other.core):
        return True
    # Two statements of a trouble ask for nothing in particular.
    same_kind = one.kind is not None and one.kind == other.kind
    return same_kind and one.topic ^ other.topic <= meanings(answers)


def _is_a_bare_name(answer: str) -> bool:
    return len(answer.replace(" only", "").split()) <= 2


def _initials(answer: str) -> str:
    return "".join(word[0] for word in answer.split() if word.istitle()).lower()


def _other_things(questions: tuple[str, str], one: str, other: str) -> str | None:
    known = meanings(" ; ".join(questions))
    kinds = {asked(question).kind for question in questions}
    first, second = (topic(answer) - known - _FILLER for answer in (one, other))
    if not (first - second and second - first) or is_negated(one) or is_negated(other):
        return None
    if _initials(one) in terms(other) or _initials(other) in terms(one):
        return None
    # Other words are weak evidence, so the questions must be closer than for figures.
    mine, theirs = map(meanings, questions)
    if topic(questions[0]) != topic(questions[1]) and len(mine & theirs) < max(2, len(mine ^ theirs)):
        return None
    named = [names(own) - terms(theirs) - known for own, theirs in ((one, other), (other, one))]
    if all(named) and (first - named[0] <= second or second - named[1] <= first):
        return "they name different things"
    # There are several ways to do a thing and several reasons for it, and a yes can be backed in any words.
    has_one_answer = not kinds & {"method", "reason", "yes or no"} or all(map(_is_a_bare_name, (one, other)))
    if _VERDICT.match(one) or _VERDICT.match(other):
        return None
    if (
        has_one_answer
        and _ask_for_the_same_thing(questions, f"{one} {other}")
        and not (first & second or _OPEN_ENDED.search(f"{one} {other}") or figures(one) or figures(other))
    ):
        return "they name different things" if max(len(first), len(second)) <= _SHORT else None
    return None
