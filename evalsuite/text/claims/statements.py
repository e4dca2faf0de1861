"""A source as statements, each with the conditions that the source attaches to it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from evalsuite.text.claims import cues
from evalsuite.text.claims.cues import Force
from evalsuite.text.claims.quantities import claimed
from evalsuite.text.claims.vocabulary import meanings
from evalsuite.text.normalise import split_sentences, wording


class Condition(NamedTuple):
    text: str
    force: Force


class Statement(NamedTuple):
    sentence: str
    fact: str  # the sentence without its conditions
    conditions: tuple[Condition, ...]


_BULLET = r"[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]"
_ITEM_BREAK = re.compile(rf"\n(?={_BULLET}|[ \t]*[|>*]|\n)")
_IS_ITEM = re.compile(_BULLET)
_LONGEST_CAVEAT = 12  # telling words; a longer sentence is an explanation
_REACH = 2  # sentences on either side that may qualify one


def _split(sentence: str) -> Statement:
    """Into the fact and the conditions that stand in the same sentence."""
    conditions, fact, done = [], [], 0
    if (opening := cues.OPENING.match(sentence)) and not cues.NO_LIMIT.match(sentence):
        singles_out = claimed(opening[0]) or cues.GROUP.search(opening[0]) or opening[0].startswith("With")
        conditions.append(Condition(opening[0], Force.SITUATION if singles_out else Force.ASIDE))
        done = opening.end()
    for marker in cues.CLAUSE.finditer(sentence):
        start = marker.start()
        if start < done or any(
            m.end() > start >= m.start() for m in cues.NO_LIMIT.finditer(sentence, start - 6, start + 40)
        ):
            continue
        end = _end_of_clause(sentence, marker)
        conditions.append(Condition(sentence[start:end].strip(" .,"), Force[marker.lastgroup or ""]))
        fact.append(sentence[done:start])
        done = end
    rest = " ".join([*fact, sentence[done:]])
    for pattern, force in ((cues.ONLY, Force.REQUIREMENT), (cues.OTHER_FIGURE, Force.EXCEPTION)):
        if found := pattern.search(rest):
            conditions.append(Condition(found[0].strip(), force))
            rest = rest.replace(found[0], " ")
    return Statement(sentence, rest, tuple(conditions))


def _end_of_clause(sentence: str, marker: re.Match[str]) -> int:
    stop = cues.CLAUSE_END.search(sentence, marker.end())
    end = stop.start() if stop else len(sentence)
    before = sentence[: marker.start()]
    if not before and (comma := sentence.find(", ", 0, end)) > 0:
        return comma
    in_subject = marker["SITUATION"] and marker[0].lower() != "if" and len(before.split(maxsplit=4)) <= 3
    if (
        in_subject
        and not cues.MAIN_VERB.search(before)
        and (verb := cues.MAIN_VERB.search(sentence, marker.end() + 2, end))
    ):
        return verb.start()
    return end


def _sentences(source: str) -> Iterator[Statement]:
    items = [item.strip("\n") for item in _ITEM_BREAK.split(source) if item.strip()][::-1]
    while items:
        plain = " ".join(wording(items.pop()).plain.split())
        *parts, last = [part.strip() for sentence in split_sentences(plain) for part in sentence.split("; ")]
        yield from map(_split, filter(None, parts))
        excepting = cues.LEADS_EXCEPTIONS.search(last)
        listed = []
        if last.rstrip("*").endswith(":") and (excepting or cues.LEADS_CONDITIONS.search(last)):
            while items and _IS_ITEM.match(items[-1]):
                listed.append(" ".join(wording(items.pop()).plain.split()).strip(" .,"))
        if not listed:
            yield _split(last)
        elif excepting:
            yield _split(f"{last} {', '.join(listed)}")
        else:
            yield Statement(" ".join([last, *listed]), last, tuple(Condition(i, Force.REQUIREMENT) for i in listed))


def _qualifies(other: Statement, statement: Statement, distance: int) -> Force | None:
    """How a sentence at this distance after a statement limits it, if it does not start a subject of its own."""
    sentence, fact = other.sentence, statement.fact
    if "|" in sentence and "|" in fact:  # a table's rows are each about their own subject
        return None
    if cues.ELABORATES.match(sentence) or len(meanings(sentence)) > _LONGEST_CAVEAT or cues.EXCLUDING.search(fact):
        return None
    shared = len(meanings(other.fact) & meanings(statement.sentence))
    refers_back = distance == 1 and bool(cues.REFERS_BACK.match(sentence))
    related = refers_back or shared >= (1 if distance == 1 else 2)
    if cues.EXCLUDING.search(other.fact) and (related or (distance > 0 and cues.LEANS_BACK.search(other.fact))):
        return Force.EXCEPTION
    # "Basic fares do not earn miles" takes back the statement's own verb. "They cannot be sold" says something else.
    if distance > 0 and meanings(" ".join(cues.DENIED_VERB.findall(other.fact))) & meanings(fact):
        return Force.EXCEPTION
    if distance == 1 and shared and other.conditions and sentence.startswith(("However", "But")):
        return Force.EXCEPTION
    caveat = refers_back or (distance > 0 and bool(cues.SIGNALS_A_CAVEAT.match(sentence)))
    if cues.RESTRICTING.search(sentence) and (caveat or shared >= 2 or (related and sentence.startswith("Only"))):
        return Force.REQUIREMENT
    if distance == 1 and cues.DEMANDING.search(other.fact) and not other.conditions:
        return Force.ASIDE if related or sentence.startswith("You") or re.search(cues.PAPERS, sentence) else None
    if distance == 1 and cues.GROUP.search(sentence) and not cues.GROUP.search(statement.sentence):
        # "The limit is 600. Trial accounts are limited to 60."
        rivals = (a.rivals(b) and not a.equals(b) for a in claimed(fact) for b in claimed(sentence))
        return Force.EXCEPTION if (caveat or shared) and any(rivals) else None
    return None


@lru_cache(maxsize=100_000)
def statements(source: str) -> tuple[Statement, ...]:
    alone = list(_sentences(source))
    found = []
    for n, statement in enumerate(alone):
        near = (m for m in range(max(0, n - _REACH), min(len(alone), n + _REACH + 1)) if m != n)
        forces = ((alone[m].sentence.strip(" ."), _qualifies(alone[m], statement, m - n)) for m in near)
        more = (Condition(text, force) for text, force in forces if force)
        found.append(statement._replace(conditions=(*statement.conditions, *more)))
    return tuple(found)
