"""What an edit did to a text's words."""

import re
from collections import Counter
from difflib import SequenceMatcher
from typing import Literal

from evalsuite.text.normalise import Wording, code_differs, words

_FACT_WORDS = re.compile(
    # negations
    "no|not|never|none|nor|neither|nothing|nobody|cannot|without|(ca|do|does|did|is|are|was|were|wo|has|have|should)nt|"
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

Piece = tuple[Literal["same", "removed", "added"], str]


def changed_words(old: Wording, new: Wording) -> tuple[list[str], list[str]]:
    """The words that went, and those that came."""
    before, after = Counter(old.key.split()), Counter(new.key.split())
    return list(before - after), list(after - before)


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


def word_diff(old: str, new: str) -> list[Piece]:
    before, after = old.split(), new.split()
    pieces: list[Piece] = []
    # difflib's junk heuristic blurs short diffs, and only it keeps long ones fast.
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > 2000)
    for operation, i, j, k, m in matcher.get_opcodes():
        if operation == "equal":
            pieces.append(("same", " ".join(before[i:j])))
            continue
        if j > i:
            pieces.append(("removed", " ".join(before[i:j])))
        if m > k:
            pieces.append(("added", " ".join(after[k:m])))
    return pieces
