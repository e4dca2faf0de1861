"""What an edit did to a text's words."""

import re
from collections import Counter
from functools import lru_cache

from evalsuite.text.normalise import Wording, code_differs, wording, words
from evalsuite.text.quantities import Quantity, claimed
from evalsuite.text.terms import NEGATIONS, terms

_FACT_WORDS = re.compile(
    # negations
    f"{NEGATIONS.pattern}|nothing|nobody|"
    "(un|non)?(supported|available|limited)|(en|dis)abled?|(in|ex)cluded?|(dis)?allowed|deprecated|true|false|"
    # conditions
    "if|unless|except|only|until|before|after|always|must|may|required?|requires|optional|"
    "least|most|more|less|fewer|minimum|maximum|"
    # numbers in words, and their units
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty|fifty|sixty|"
    "ninety|hundred|thousand|million|billion|half|once|twice|first|second|third|last|"
    "(millisecond|second|minute|hour|day|week|month|quarter|year)s?|hourly|daily|weekly|monthly|yearly|annually|"
    "[kmgt]i?b|(mon|tues|wednes|thurs|fri|satur|sun)days?"
)
_LIMITING = re.compile(
    r"\b(only|except|exception|unless|no longer|deprecated|discontinued|excluded|exempt|limited to|restricted to|"
    r"(not|doesnt|dont|isnt|arent) (apply|applicable|available|supported|allowed|possible|included|eligible)|"
    r"unavailable|cannot|however)\b"
)


def removed_from(old: str, new: str, answer: str) -> list[str]:
    """The figures and telling words of an answer that an edit took out of its source."""
    figures, lost_terms = _removed(old, new)
    said = [figure.text for figure in claimed(answer) if any(map(figure.equals, figures))]
    counted_already = terms(" ".join(said))
    return said + [word for word in words(answer) if terms(word) & (lost_terms - counted_already)]


@lru_cache(maxsize=50_000)
def _removed(old: str, new: str) -> tuple[list[Quantity], frozenset[str]]:
    before, after = wording(old).plain, wording(new).plain
    # By count: the 30 that became 90 went, although the next row still says 30.
    left = Counter(figure.readings for figure in claimed(before)) - Counter(
        figure.readings for figure in claimed(after)
    )
    return [figure for figure in claimed(before) if figure.readings in left], terms(before) - terms(after)


def changes_a_fact(old: Wording, new: Wording) -> bool:
    """Whether a number, symbol, piece of code, negation or condition differs."""
    in_code = {word for code in (*old.code, *new.code) for word in words(code)}

    def facts(text: Wording) -> list[str]:
        return [
            word.lower() if word.isalpha() and word not in in_code else word
            for word in text.key.split()
            if not word.isalpha() or word in in_code or _FACT_WORDS.fullmatch(word.lower())
        ]

    return facts(old) != facts(new) or code_differs(old, new)


def limits_a_claim(text: Wording) -> bool:
    return bool(_LIMITING.search(text.key.lower()))
