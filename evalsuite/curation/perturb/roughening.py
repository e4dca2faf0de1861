"""Ways in which users' questions are rougher than generated ones. Each changes one property, or nothing."""

import re
import unicodedata
from random import Random

FEWEST_WORDS, FEWEST_CHARACTERS = 4, 10  # of an input that can be truncated
_SPREAD = 0.15  # around the share that truncation leaves

_IDENTIFIER = re.compile(
    r"""
    (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+            # an email address
    | https?://[^\s<>"]*[\w/]
    | \#[\w-]*\d\w*                                     # #79615
    | (?<![\w$€£¥₹-])(?<!\d[.,])(?:
        [A-Z]+(?:_[A-Z0-9]+)+                           # RATE_LIMITED
        | (?=[\w-]{0,40}\d\d)[A-Za-z]+(?:[-_]\w+)+      # INV-9067
        | (?=\w{0,40}\d\w{0,40}\d\w{0,40}\d)\d*[A-Za-z]+\d\w*(?:-\w+)*  # E1042, 1Z999AA1, a UUID
        | \d{5,}(?<!000)(?:[A-Z]+\b)?(?:-\w+)*(?![.,]\d|\ ?[%€£])  # a long number that is no round amount
    )(?!\w)
    """,
    re.VERBOSE | re.ASCII,
)
_NUMBERED = re.compile(r"(?i)\b(order|invoice|ticket|error|code|id|number|no\.|ref|reference) \d{3,}\b(?![.,]\d)")
_GAP = "\0"
# Punctuation that carries meaning: inside a number or a code, and a sign.
_KEPT = re.compile(rf"{_IDENTIFIER.pattern} | (?<!\w)-(?=\d) | \d[.,:/-](?=\d) | [%&]", re.VERBOSE | re.ASCII)


def without_identifiers(text: str, random: Random) -> str:
    """Order numbers, codes and addresses go. Amounts, dates and durations stay."""
    marked = _NUMBERED.sub(rf"\1 {_GAP}", _IDENTIFIER.sub(_GAP, text))
    if _GAP not in marked:
        return text
    marked = re.sub(rf"\({_GAP}\)|\[{_GAP}\]|\"{_GAP}\"|`{_GAP}`", _GAP, marked)
    return re.sub(rf"^{_GAP}[,:]?| ?{_GAP}", "", marked).strip()


def without_case_or_punctuation(text: str, random: Random) -> str:
    """The text in lower case and without punctuation, as people type in a hurry."""
    kept = {place for match in _KEPT.finditer(text) for place in range(*match.span())}
    letters = (
        ("" if letter in "'’" else " ") if place not in kept and unicodedata.category(letter)[0] == "P" else letter
        for place, letter in enumerate(text)
    )
    return re.sub(" +", " ", "".join(letters)).strip().lower()


def truncated(text: str, random: Random, share: float) -> str:
    """Cut after a word or, in scripts without spaces, after a character."""
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    if len(ends) < FEWEST_WORDS:
        is_unspaced = any(unicodedata.east_asian_width(c) == "W" or "\u0e00" <= c <= "\u0eff" for c in text[:50])
        if not is_unspaced or len(text) < FEWEST_CHARACTERS:
            return text
        ends = list(range(1, len(text) + 1))
    left = round(len(ends) * random.uniform(share - _SPREAD, share + _SPREAD))
    return text[: ends[min(max(left, 2), len(ends) - 1) - 1]]
