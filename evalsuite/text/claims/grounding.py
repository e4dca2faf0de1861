"""Figures and identifiers in an answer that its sources do not hold."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import isclose, log10

from evalsuite.text.claims.evidence import rested_on
from evalsuite.text.claims.quantities import COUNT, MONTHS, Quantity, asserted, claimed, supported
from evalsuite.text.normalise import plain_text
from evalsuite.text.terms import is_negated, terms

_IDENTIFIER = re.compile(
    r"https?://[^\s)>\"']+|[\w.+-]{1,64}@[\w-]+\.[\w.]+|(?<![\w/])/[\w{}.:-]+(?:/[\w{}.:-]+)+|(?<![\w-])--[a-z][\w-]*"
    r"|\+?\b\d+(?:-\d+){2,}\b|\b\d+(?:\.\d+){2,}\b(?<!\.\d{3})|\b[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+\b"
    r"|\b[A-Z]{2,}-\d\w*|\b(?!USD|EUR|GBP)[A-Za-z]+\d[\w.]*|\b[a-z]{2,}(?:[A-Z][a-z]+)+\b"
    r"|\b[\w-]{2,64}\.(?:json|ya?ml|toml|csv|txt|md|ini|conf|cfg|env|xml|py|js|ts|sh|com|org|net|io)\b",
    re.ASCII,
)
_CODE = re.compile(r"`([^`\n]+)`")
_CODE_WORD = re.compile(r"(?<![<\w-])-*[A-Za-z_][\w.-]*")
# A pattern that starts with a character, and looks behind only then, is searched several times faster.
_NUMERIC_DATE = re.compile(r"\d(?<![\d.-]\d)(?:\d{3}([-/.])\d\d?\1\d\d?|\d?([-/.])\d\d?\2\d{4})(?![\d-])")
_DATED_MONTH = re.compile(rf"\b({MONTHS}) \d|\d(?:st|nd|rd|th)?(?: of)? ({MONTHS})\b")
_WEEKDAYS = re.compile(r"\b([A-Z][a-z]{2,5}day) ?(?:to|through|-|–) ?([A-Z][a-z]{2,5}day)")
# An answer has its own JSON keys, numbered steps and examples.
_OWN = re.compile(
    r"""(?<=[{,])\s{0,40}["'][^"'\n]{1,80}["'] ?:|(?<!\S)\(?\d\)|(?:^|(?<=[.:] ))\d\d?\.(?= [A-Z])"""
    r"|\b(?i:for example|for instance|e\.g\.),? \S+",
    re.MULTILINE,
)
_SIGN_OF_OWN = re.compile(r"[:)]|\d\. |example|instance|e\.g\.")  # in small letters. Most answers have none
_SYMBOL = re.compile(r"[^\W\d]{1,3}|\w+[A-Z]\w*")  # psi, IU, mmHg
ROUGHLY = 0.1
CONVERTED = 0.05
MOST_OPERANDS = 10  # from more, arithmetic would give nearly any figure


def ungrounded(question: str, answer: str, sources: Sequence[str]) -> list[str]:
    """The identifiers, dates and figures that the answer states and neither its sources nor its question hold."""
    if _is_quoted(answer, sources):
        return []
    known, stated = "\n\n".join([*sources, question]), _without_its_own(answer)
    figures = _other_figures(question, stated, sources, only_conflicts=False)
    return list(dict.fromkeys([*_other_identifiers(stated, known), *_other_dates(stated, known), *figures]))


def ungrounded_figures(question: str, answer: str, sources: Sequence[str], only_conflicts: bool = False) -> list[str]:
    """The answer's figures that neither its sources nor its question hold, and simple arithmetic does not give.

    With `only_conflicts`, just those for which a source has another value.
    """
    if _is_quoted(answer, sources):
        return []
    return _other_figures(question, _without_its_own(answer), sources, only_conflicts)


def _other_figures(question: str, answer: str, sources: Sequence[str], only_conflicts: bool) -> list[str]:
    if not (claims := asserted(_prose(answer))):
        return []
    held, missing = [one for text in sources for one in supported(_prose(text))], []
    grounded = [claim for claim in claims if _is_among(claim, held)]
    asked = supported(_prose(question)) if len(grounded) < len(claims) else []
    shown = [*(one for one in asked if one.is_claim), *grounded][:MOST_OPERANDS]
    for claim in (claim for claim in claims if claim not in grounded):
        # An answer counts things for itself, and names what its source takes for granted.
        is_slight = claim.is_name or (claim.text[0].isalpha() and (claim.kind == COUNT or claim.number == 1))
        if (only_conflicts or is_slight) and not _conflicts(claim, claims, answer, sources):
            continue
        follows = _is_among(claim, asked) or _is_worked_out(claim, shown, held)
        if not follows or (not grounded and _is_stated_as_the_rule(claim, answer, held, sources)):
            missing.append(claim.text)
    return list(dict.fromkeys(missing))


def _is_quoted(answer: str, sources: Sequence[str]) -> bool:
    return any(f" {answer.strip()} " in f" {source} ".replace("\n", " ") for source in sources)


def _without_its_own(answer: str) -> str:
    return _OWN.sub(" ", answer) if _SIGN_OF_OWN.search(answer.lower()) else answer


def _other_identifiers(answer: str, known: str) -> list[str]:
    in_code = [word for span in _CODE.findall(answer) for word in _CODE_WORD.findall(span)]
    found = (name.rstrip(".,:") for name in (*_IDENTIFIER.findall(_NUMERIC_DATE.sub(" ", answer)), *in_code))
    # A backslash is Markdown's escape in one place, and part of a Windows path in another.
    return [name for name in dict.fromkeys(found) if not _holds(known + "\n" + known.replace("\\", ""), name)]


def _holds(text: str, identifier: str) -> bool:
    spelt = re.escape(re.sub(r"^https?://(www\.)?|^v(?=\d)|^\+|/$", "", identifier)).replace(r"\-", r"[-\s.()]{0,2}")
    return bool(re.search(rf"(?:(?<![^\W_])|(?<=\bv)){spelt}(?![^\W_])", text, re.IGNORECASE | re.ASCII))


def _other_dates(answer: str, known: str) -> list[str]:
    months = [before or after for before, after in _DATED_MONTH.findall(answer)]
    named = months if months and not _NUMERIC_DATE.search(known) else []
    if (spans := _WEEKDAYS.findall(answer)) and _WEEKDAYS.search(known):
        named += [day for days in spans for day in days]
    return [name for name in named if name[:3].lower() not in known.lower()]


@lru_cache(maxsize=50_000)
def _prose(text: str) -> str:
    """With dates as their parts, and without identifiers, whose digits are no quantities."""
    parted = _NUMERIC_DATE.sub(lambda date: re.sub(r"\D", " ; ", date[0]), plain_text(text))
    # The pattern is slow, and no identifier has a space or is a plain word.
    return " ".join([w if w.isalpha() and w.islower() else _IDENTIFIER.sub(" ", w) for w in parted.split(" ")])


def _is_among(claim: Quantity, held: Sequence[Quantity]) -> bool:
    alike = [other for other in held if other.is_claim and claim.of & other.of and claim.rivals(other)]
    if claim.kind == COUNT and alike:  # "10 seats" is not held by "5 seats and 10 projects"
        held = [other for other in held if other.rivals(claim)]
    if any(_restates(claim, other) for other in held):
        return True
    rivals = alike or [other for other in held if other.is_claim and other.kind == claim.kind]
    if claim.bound in (None, "limit") or not rivals:
        return False
    # "Over 50" is true of 72. It does not restate "over 72", which is another rule.
    nearest = min(rivals, key=lambda other: abs(log10(1 + _size(other)) - log10(1 + _size(claim))))
    if claim.bound == "about":
        return isclose(_size(claim), _size(nearest), rel_tol=ROUGHLY)
    is_a_rule = nearest.bound in (claim.bound, "limit") or (claim.lead in ("before", "after") and claim.kind != COUNT)
    return not is_a_rule and (_size(nearest) > _size(claim)) == (claim.bound == "above")


def _size(quantity: Quantity) -> float:
    return max(quantity.readings)[1]


def _restates(claim: Quantity, other: Quantity) -> bool:
    if COUNT in (claim.kind, other.kind) and (claim.number == other.number or claim.equals(other)):
        # A bare number may have its unit in a table's header. Two symbols in the same place are two units.
        units = {claim.unit.lower(), other.unit.lower()}
        are_symbols = all(_SYMBOL.fullmatch(one.unit) and terms(one.unit) for one in (claim, other))
        other_unit = len(units) > 1 and are_symbols and claim.lead == other.lead
        return not other_unit and (claim.per == other.per or not (claim.per and other.per))
    if claim.kind == other.kind and claim.kind in ("weight", "length") and claim.number and other.number:
        factor = log10(_size(claim) / claim.number * other.number / _size(other))
        if not isclose(factor, round(factor), abs_tol=1e-9):  # pounds against kilograms are rounded
            return isclose(_size(claim), _size(other), rel_tol=CONVERTED)
    return claim.equals(other)


def _conflicts(claim: Quantity, claims: Sequence[Quantity], answer: str, sources: Sequence[str]) -> bool:
    """Whether the sentences behind the answer have another value for the same thing, which the answer lacks."""
    return any(
        claim.rivals(other)
        and (claim.kind != COUNT or claim.of & other.of or claim.lead == other.lead != "")
        and not any(map(other.equals, claims))
        for other in claimed(_prose(rested_on(answer, sources, 2 * len(answer))))
    )


def _is_worked_out(claim: Quantity, shown: Sequence[Quantity], held: Sequence[Quantity]) -> bool:
    """From a figure that the case itself shows, and one of the source's."""
    for one in shown:
        results = {one.number * 12} if one.kind == claim.kind == "money" else set()  # a year's worth
        for other in (other for other in held if claim.kind in (one.kind, other.kind) and other.is_claim):
            if one.kind == other.kind:
                results |= {one.number + other.number, abs(one.number - other.number)}
            elif "percent" in (one.kind, other.kind):
                part, whole = one.number * other.number / 100, (other if one.kind == "percent" else one).number
                results |= {part, whole + part, whole - part}
            else:
                results.add(one.number * other.number)
        if round(claim.number, 2) in {round(result, 2) for result in results}:
            return True
    return False


def _is_stated_as_the_rule(claim: Quantity, answer: str, held: Sequence[Quantity], sources: Sequence[str]) -> bool:
    """Whether it takes the place of the source's figure. Then it is wrong although the question yields it."""
    own = terms(answer) - terms(claim.text)
    in_its_place = any(claim.rivals(other) and claim.lead == other.lead for other in held if other.is_claim)
    return in_its_place and len(own) >= 2 and own <= terms(" ".join(sources)) and not is_negated(answer)
