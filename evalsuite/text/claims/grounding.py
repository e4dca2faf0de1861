"""Figures and identifiers in an answer that its sources do not hold."""

import re
from collections.abc import Sequence
from functools import lru_cache

from evalsuite.text.claims.quantities import COUNT, Quantity, claimed, distinct, supported
from evalsuite.text.normalise import wording
from evalsuite.text.terms import is_negated, terms

_IDENTIFIER = re.compile(
    r"https?://[^\s)>\"']+|[\w.+-]{1,64}@[\w-]+\.[\w.]+|(?<![\w/])/[\w{}.:-]+(?:/[\w{}.:-]+)+|(?<![\w-])--[a-z][\w-]*"
    r"|\+?\b\d+(?:-\d+){2,}\b|\b\d+(?:\.\d+){2,}\b|\b[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+\b"
    r"|\b[A-Z]{2,}-\d\w*|\b(?!USD|EUR|GBP)[A-Za-z]+\d[\w.]*|\b[a-z]{2,}(?:[A-Z][a-z]+)+\b"
    r"|\b[\w-]{2,64}\.(?:json|ya?ml|toml|csv|txt|md|ini|conf|cfg|env|xml|py|js|ts|sh|com|org|net|io)\b"
)
_CODE = re.compile(r"`([^`\n]+)`")
_CODE_WORD = re.compile(r"(?<![<\w-])-*[A-Za-z_][\w.-]*")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_AGREES = re.compile(r"\W*(yes|correct|right)\b", re.IGNORECASE)
_MONTHS_A_YEAR = 12
_MONTHS = "January February March April May June July August September October November December"
_DATED_MONTH = re.compile(
    rf"\b({_MONTHS.replace(' ', '|')}) \d|\d(?:st|nd|rd|th)?(?: of)? ({_MONTHS.replace(' ', '|')})\b"
)
_NUMERIC_DATE = re.compile(r"\d[-/.]\d\d?[-/.]\d|\b\d\d?/\d\d?\b")
# An answer numbers its own steps and makes up its own examples and figures of speech.
_OWN = re.compile(
    r"\b(?:step|option) \d\b|(?<!\S)\(?\d\)|\b(?:for example|for instance|e\.g\.),? \S+|\btakes a (?:minute|second)\b",
    re.IGNORECASE,
)
_STEP_NUMBER = re.compile(r"(?<!\S)\d\d?\.(?= [A-Z])")
_WEEKDAY = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_WEEKDAYS = re.compile(rf"({_WEEKDAY}) ?(?:to|through|-|–) ?({_WEEKDAY})")
_ROUGHLY = re.compile(r"(?:\b(?:about|roughly|around|approximately|nearly|almost) |[~(])$", re.IGNORECASE)
_A_BOUND = re.compile(
    r"\b(?:over|under|above|below|up to|within|at least|than|for|limit|maximum|minimum)\b", re.IGNORECASE
)
_ROUNDING = 0.1
_MOST_OPERANDS = 10  # from more, arithmetic would give nearly any figure
_LIST_SEPARATOR = re.compile(r",? (?:and|or) |, ")


def _identifiers(answer: str) -> list[str]:
    in_code = [word for span in _CODE.findall(answer) for word in _CODE_WORD.findall(span)]
    found = (name.rstrip(".,:") for name in (*_IDENTIFIER.findall(answer), *in_code))
    return [name for name in dict.fromkeys(found) if not _ISO_DATE.fullmatch(name)]


def _holds(text: str, identifier: str) -> bool:
    spelt = re.escape(re.sub(r"^https?://(www\.)?|^v(?=\d)|^\+|/$", "", identifier)).replace(r"\-", r"[-\s.()]{0,2}")
    return bool(re.search(rf"(?:(?<![^\W_])|(?<=\bv)){spelt}(?![^\W_])", text, re.IGNORECASE))


@lru_cache(maxsize=50_000)
def _prose(text: str) -> str:
    """Without identifiers, whose digits are no quantities."""
    return _IDENTIFIER.sub(lambda name: name[0] if _ISO_DATE.fullmatch(name[0]) else " ", wording(text).plain)


def _counts_the_same(one: Quantity, other: Quantity) -> bool:
    return bool(one.of) and one.of == other.of and other.is_claim


def _is_among(claim: Quantity, support: Sequence[Quantity]) -> bool:
    # A bare number may have its unit in a table's header.
    if claim.kind == COUNT and any(other.kind == COUNT and _counts_the_same(claim, other) for other in support):
        # "10 seats" is not held by "5 seats and 10 projects".
        support = [other for other in support if other.rivals(claim)]
    bare = (other.number for other in support if other.kind == COUNT and not (claim.per and other.per))
    if any(map(claim.restates, support)) or claim.number in bare:
        return True
    return claim.kind == COUNT and not claim.of and any(claim.number == other.number for other in support)


def _is_worked_out(claim: Quantity, shown: Sequence[Quantity], support: Sequence[Quantity]) -> bool:
    """From a figure that the case itself shows, and one of the source's."""
    for one in shown:
        results = {one.number * _MONTHS_A_YEAR} if one.kind == claim.kind == "money" else set()
        for other in (other for other in support if claim.kind in (one.kind, other.kind) and other.is_claim):
            if one.kind == other.kind:
                results |= {one.number + other.number, abs(one.number - other.number)}
            if "percent" in (one.kind, other.kind):
                share, whole = (one, other) if one.kind == "percent" else (other, one)
                results |= {
                    whole.number * (base + share.number * sign) / 100 for base, sign in ((0, 1), (100, 1), (100, -1))
                }
            elif one.kind != other.kind:
                results.add(one.number * other.number)
        if round(claim.number, 2) in {round(result, 2) for result in results}:
            return True
    return False


def _counts_its_own_list(claim: Quantity, answer: str) -> bool:
    """As in "There are 3 regions: US, EU and Asia"."""
    _, colon, items = answer[claim.start :].partition(":")
    return claim.kind == COUNT and bool(colon) and len(_LIST_SEPARATOR.split(items)) == claim.number


def _other_dates(answer: str, known: str) -> list[str]:
    """Months of dates, and ends of ranges of weekdays, that are not named in full or in short."""
    named = [] if _NUMERIC_DATE.search(known) else [before or after for before, after in _DATED_MONTH.findall(answer)]
    if _WEEKDAYS.search(known):
        named += [day for days in _WEEKDAYS.findall(answer) for day in days]
    return [name for name in named if name[:3].lower() not in known.lower()]


def _is_converted(claim: Quantity, answer: str, grounded: Sequence[Quantity]) -> bool:
    """As in "23 kg (about 50 lbs)"."""
    sizes = dict(claim.readings)
    return bool(_ROUGHLY.search(answer[max(0, claim.start - 15) : claim.start])) and any(
        abs(sizes[dimension] - size) <= _ROUNDING * size
        for other in grounded
        for dimension, size in other.readings
        if dimension in sizes
    )


def _is_stated_as_the_rule(claim: Quantity, answer: str, source: str, was_asked: bool) -> bool:
    """Whether it takes the place of the source's figure. Then it is wrong although the question yields it."""
    rivals = list(filter(claim.rivals, claimed(source)))
    if not rivals or is_negated(answer):
        return False
    own = terms(answer) - terms(claim.text)
    leads = {tuple(source[: rival.start][-30:].lower().split()[-1:]) for rival in rivals}
    if len(own) >= 2 and own <= terms(source) and tuple(answer[: claim.start].lower().split()[-1:]) in leads:
        return True
    # "Is it 45 days?" "Yes, 45 days." A yes to a figure that is inside a bound is another matter.
    return was_asked and bool(_AGREES.match(answer)) and not (own and _A_BOUND.search(source))


def ungrounded(question: str, answer: str, sources: Sequence[str]) -> list[str]:
    """What the answer states that neither its sources nor its question hold, and simple arithmetic does not give."""
    known, answer = "\n\n".join([*sources, question]), _OWN.sub(" ", answer)
    if answer.startswith("1. "):
        answer = _STEP_NUMBER.sub(" ", answer)
    # A backslash is Markdown's escape in one place, and part of a Windows path in another.
    missing = [name for name in _identifiers(answer) if not _holds(known + "\n" + known.replace("\\", ""), name)]
    missing += _other_dates(answer, known)
    prose = _prose(answer)
    claims = [claim for claim in distinct(claimed(prose)) if not _counts_its_own_list(claim, prose)]
    if not claims:
        return missing
    in_source = distinct(quantity for text in sources for quantity in supported(_prose(text)))
    asked = distinct(supported(_prose(question)))
    grounded = [claim for claim in claims if _is_among(claim, in_source)]
    shown = [*(quantity for quantity in asked if quantity.is_claim), *grounded][:_MOST_OPERANDS]
    for claim in (claim for claim in claims if claim not in grounded):
        is_an_article = claim.kind == COUNT and claim.number == 1 and not any(map(claim.rivals, in_source))
        if is_an_article or _is_converted(claim, prose, grounded):
            continue
        was_asked = _is_among(claim, asked)
        as_the_rule = not grounded and any(_is_stated_as_the_rule(claim, prose, _prose(s), was_asked) for s in sources)
        if as_the_rule or not (was_asked or _is_worked_out(claim, shown, in_source)):
            missing.append(claim.text)
    return list(dict.fromkeys(missing))
