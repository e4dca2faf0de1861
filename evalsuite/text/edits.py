"""What an edit did to a text's words."""

import re
from collections import Counter
from functools import lru_cache

from evalsuite.text.claims.quantities import Quantity, claimed
from evalsuite.text.normalise import Wording, code_differs, plain_text, words
from evalsuite.text.terms import NEGATIONS, terms

_PLANS = "free|starter|pro|premium|business|enterprise"
_FACT_WORDS = re.compile(
    # negations
    f"{NEGATIONS.pattern}|nothing|nobody|off|true|false|(un|non)?(supported|limited)|unavailable|(en|dis)abled?|"
    "excluded?|(dis)?allowed|deprecated|removed|"
    # conditions and bounds
    "if|unless|except|only|until|before|after|always|must|may|required?|requires|optional|or|all|"
    "least|most|more|less|fewer|minimum|maximum|below|under|outside|"
    # times
    "usd|eur|gbp|half|once|twice|first|second|third|last|hourly|daily|weekly|monthly|yearly|annually|"
    "(hour|day|week|month|year)s?|(mon|tues|wednes|thurs|fri|satur|sun)days?|"
    "january|february|march|april|june|july|august|september|october|november|december|free"
)
_HEADING_FACTS = re.compile(rf".*\d.*|{NEGATIONS.pattern}|{_PLANS}|only|deprecated|removed|legacy|unsupported")
# A capital inside a sentence or a word, or before another capital.
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+|\b\w+[A-Z]\w*|\b[A-Z]\w+(?= [A-Z])")
_REVERSING = ("un", "in", "im", "ir", "il", "non", "dis")
_LIMITING = re.compile(
    r"\b(only|except|exception|unless|no longer|deprecated|discontinued|excluded|exempt|limited to|restricted to|"
    r"(not|doesnt|dont|isnt|arent) (apply|applicable|available|supported|allowed|possible|included|eligible)|"
    r"unavailable|cannot|however)\b"
)


def removed_from(old: str, new: str, answer: str) -> list[str]:
    """The figures and content words of an answer that an edit took out of its source."""
    figures, lost_terms = _removed(old, new)
    said = [figure.text for figure in claimed(answer) if any(map(figure.equals, figures))]
    counted_already = terms(" ".join(said))
    return said + [word for word in words(answer) if terms(word) & (lost_terms - counted_already)]


@lru_cache(maxsize=50_000)
def _removed(old: str, new: str) -> tuple[list[Quantity], frozenset[str]]:
    before, after = plain_text(old), plain_text(new)
    # By count: the 30 that became 90 went, although the next row still says 30.
    left = Counter(figure.readings for figure in claimed(before)) - Counter(
        figure.readings for figure in claimed(after)
    )
    return [figure for figure in claimed(before) if figure.readings in left], terms(before) - terms(after)


def changes_a_fact(old: Wording, new: Wording) -> bool:
    """Whether a number, name, symbol, piece of code, negation or condition differs."""

    def facts(text: Wording) -> list[object]:
        marked = [word for word in text.key.lower().split() if not word.isalpha() or _FACT_WORDS.fullmatch(word)]
        return [*marked, *((figure.readings, figure.bound) for figure in claimed(text.plain))]

    before, after = set(old.key.lower().split()), set(new.key.lower().split())
    changed = before ^ after
    reversed_word = any(prefix + word in changed for word in changed for prefix in _REVERSING)
    named = {name.lower() for text in (old, new) for name in _NAME.findall(text.plain)}
    if reversed_word or terms(" ".join(named & changed)) - (terms(old.plain) & terms(new.plain)):
        return True
    return facts(old) != facts(new) or code_differs(old, new) or code_differs(new, old)


def changes_a_value(old: Wording, new: Wording) -> bool:
    """Whether a figure or a piece of code went, or another took its place."""
    before, after = ({figure.readings for figure in claimed(text.plain)} for text in (old, new))
    return bool(before - after) or code_differs(old, new)


def heading_fact_differs(old: Wording, new: Wording) -> bool:
    """Stricter than for a paragraph, since headings are often reworded whole."""
    changed = set(old.key.lower().split()) ^ set(new.key.lower().split())
    return any(_HEADING_FACTS.fullmatch(word) for word in changed)


def limits_a_claim(text: Wording) -> bool:
    """Whether it has a word by which docs take back what they said nearby."""
    return bool(_LIMITING.search(text.key.lower()))
