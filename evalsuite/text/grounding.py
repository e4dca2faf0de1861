"""Figures and identifiers in an answer that its sources do not hold."""

import re
from collections.abc import Sequence

from evalsuite.text.normalise import wording
from evalsuite.text.quantities import COUNT, Quantity, claimed, supported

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


def _identifiers(answer: str) -> list[str]:
    in_code = [word for span in _CODE.findall(answer) for word in _CODE_WORD.findall(span)]
    found = (name.rstrip(".,:") for name in (*_IDENTIFIER.findall(answer), *in_code))
    return [name for name in dict.fromkeys(found) if not _ISO_DATE.fullmatch(name)]


def _holds(text: str, identifier: str) -> bool:
    spelt = re.escape(re.sub(r"^https?://(www\.)?|^v(?=\d)|^\+|/$", "", identifier)).replace(r"\-", r"[-\s.()]{0,2}")
    return bool(re.search(rf"(?:(?<![^\W_])|(?<=\bv)){spelt}(?![^\W_])", text, re.IGNORECASE))


def _prose(text: str) -> str:
    """Without identifiers, whose digits are no quantities."""
    return _IDENTIFIER.sub(lambda name: name[0] if _ISO_DATE.fullmatch(name[0]) else " ", wording(text).plain)


def _is_among(claim: Quantity, support: Sequence[Quantity]) -> bool:
    # A bare number may have its unit in a table's header.
    return any(claim.equals(other) or (other.kind == COUNT and claim.number == other.number) for other in support) or (
        claim.kind == COUNT and not claim.of and any(claim.number == other.number for other in support)
    )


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


def ungrounded(question: str, answer: str, sources: Sequence[str]) -> list[str]:
    """What the answer states that neither its sources nor its question hold, and simple arithmetic does not give."""
    source = "\n\n".join(sources)
    missing = [name for name in _identifiers(answer) if not _holds(f"{source}\n{question}".replace("\\", ""), name)]
    claims = claimed(_prose(answer))
    if not claims:
        return missing
    in_source = [quantity for text in sources for quantity in supported(_prose(text))]
    asked = supported(_prose(question))
    grounded = [claim for claim in claims if _is_among(claim, in_source)]
    shown = [*(quantity for quantity in asked if quantity.is_claim), *grounded]
    for claim in (claim for claim in claims if claim not in grounded):
        # "Is it 45 days?" "Yes, 45 days": the question's figure is then the claim.
        only_agrees = _AGREES.match(answer) and not grounded and any(map(claim.rivals, in_source))
        if only_agrees or not (_is_among(claim, asked) or _is_worked_out(claim, shown, in_source)):
            missing.append(claim.text)
    return list(dict.fromkeys(missing))
