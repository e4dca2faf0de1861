"""A condition that a source attaches to a fact, and an answer leaves out. The words that mark one are English."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from evalsuite.text.claims.evidence import sentences_of
from evalsuite.text.claims.quantities import claimed
from evalsuite.text.claims.questions import asked, verdict_of
from evalsuite.text.terms import any_of, is_negated, names, terms

_EXCEPTION = r"except|unless|with the exception of|exclud(?:es|ing)|other than|apart from|but not|not including"
_REQUIREMENT = (
    r"only (?:if|when|where|on|for|to|in|at|with|after)|(?<=, )provided|provid(?:ed|ing) (?:that|you|it|they)|"
    r"(?:as|so) long as|on condition|subject to|(?<!even )(?<!as )(?<!see )(?<!check )(?<!ask )if|"
    r"in the event|(?<=\ws )who|(?<=\ws )(?:over|under|above|below)(?= [$€£]?\d)|(?<=\()[^()]{1,40} only(?=\))"
)
_MARKER = any_of(f"{_EXCEPTION}|{_REQUIREMENT}")
_EXCLUSION = (
    r"exclu(?:ded|sions?)|exempt|(?:\w+n['’]t|not) (?:be )?(?:apply|available|eligible|qualify|covered|included)"
)
_EXCEPTING = any_of(f"{_EXCEPTION}|{_EXCLUSION}")
_RESTRICTION = "only|must"
_RESTRICTING = any_of(_RESTRICTION)
_REFERS_BACK = re.compile(r"\W*(?:This|These|That|It|They|Not|Note|However|But|Available)\b")
_LEADS_CONDITIONS = any_of("if|when|unless|except|provided|as long as|must|qualify|eligible")
# Whether the reader wants or notices something limits no fact.
_ASIDE = re.compile(
    r"if (?:any|so|needed|necessary|(?:you|we|i)(?:['’]d| would)? (?:want|wish|like|prefer|look|think|see|remember|"
    r"recall|will|have (?:any )?questions))\b",
    re.IGNORECASE,
)
# "..., and if it rains we stay" is a statement of its own.
_NEW_STATEMENT = re.compile(r"; |,? (?:and|so|or|because|like),? (?=if\b)")
_CLAUSE_END = re.compile(r"[()|]|, and |$")
_MAIN_VERB = any_of("can|may|will|must|are|get")
_HEDGE = any_of(r"by default|usually|normally|typically|generally|depend\w*|exceptions?|conditions|but|until|only")
_OWN_STORY = any_of(
    r"i['’](?:m|ve)|we['’](?:re|ve)|(?:i|we) (?:am|are|was|were|had|\w+ed)|(?:my|our) \w+ (?:is|was|has|got|\w+ed)"
)
_EMPTY = terms("except exception unless excluding excluded only provided long condition subject apply available plan")
# For text in small letters, since a pattern that ignores case is several times slower.
_SIGNS = re.compile(rf"\b(?:{_EXCEPTION}|{_REQUIREMENT}|{_EXCLUSION}|{_RESTRICTION})\b")
LONGEST_CAVEAT = 12  # content words; a longer sentence is an explanation


class _Statement(NamedTuple):
    fact: str  # without its conditions
    conditions: tuple[str, ...]
    all_needed: bool = False  # its conditions are a list, of which none is an alternative


def dropped_conditions(question: str, answer: str, sources: Sequence[str]) -> list[str]:
    """The conditions on the answer's fact that the answer does not state and the question does not settle."""
    source = "\n\n".join(sources)
    if not (":" in source or _SIGNS.search(source.lower())) or _MARKER.search(answer) or _HEDGE.search(answer):
        return []
    statement = _behind(question, answer, _statements(source))
    # A no is not weakened by what a yes would need.
    if not statement or (is_negated(answer) and not is_negated(statement.fact)):
        return []
    kind = asked(question).kind
    explains = kind in ("method", "place", "reason") or (kind == "thing" and not claimed(answer))
    binding = [one for one in statement.conditions if not (explains and one.lower().startswith("if"))]
    dropped = [one for one in binding if not _is_settled(one, question, answer, statement.fact)]
    if len(dropped) < len(binding) and not statement.all_needed:
        return []
    # People who describe their situation put a short condition in words of their own.
    tells_a_story = _OWN_STORY.search(question) or asked(question).core != question
    return [one for one in dropped if not tells_a_story or _EXCEPTING.search(one) or len(terms(one) - _EMPTY) >= 3]


def _behind(question: str, answer: str, statements: Sequence[_Statement]) -> _Statement | None:
    """The statement that the answer gives, by its figures and then by its words and the question's."""
    figures, said, wanted = claimed(answer), terms(answer), terms(asked(question).core)

    def support(statement: _Statement) -> tuple[int, int]:
        told = terms(statement.fact)
        same = sum(any(map(figure.equals, claimed(statement.fact))) for figure in figures)
        return same, 2 * len(told & said) + len(told & wanted)

    best = max(statements, key=lambda statement: (*support(statement), bool(statement.conditions)), default=None)
    least = 1 if verdict_of(answer) is not None else 3
    return best if best and support(best) >= (0, least) else None


def _is_settled(condition: str, question: str, answer: str, fact: str) -> bool:
    subject = terms(condition) - terms(fact) - _EMPTY
    if not subject or subject & terms(answer):
        return True
    if _EXCEPTING.search(condition) and names(condition):
        # A question about Starter settles an exception for Enterprise. One about Enterprise needs it all the more.
        places = re.findall(r"\b(on|for|in|to|with)(?: the)? ([A-Z]\w+)", question)
        return any(f" {way} " in condition and name not in condition + fact for way, name in places)
    # "Is my $120 order free?" is already on one side of "over $75".
    compared = any(figure.kind == limit.kind for figure in claimed(question) for limit in claimed(condition))
    return compared or bool(subject & terms(question))


@lru_cache(maxsize=50_000)
def _statements(source: str) -> list[_Statement]:
    found = list(_one_by_one(source))
    for n, (statement, after) in enumerate(pairwise(list(found))):
        if _is_a_caveat(after.fact, statement.fact):
            found[n] = statement._replace(conditions=(*statement.conditions, after.fact.strip(" .")))
    return found


def _is_a_caveat(sentence: str, fact: str) -> bool:
    if len(terms(sentence)) > LONGEST_CAVEAT or "|" in sentence:  # a table's rows have each their own subject
        return False
    refers_back, shared = _REFERS_BACK.match(sentence), len(terms(sentence) & terms(fact))
    if _EXCEPTING.search(sentence):
        return bool(refers_back or shared or "exclu" in sentence.lower()) and not is_negated(fact)
    return bool(_RESTRICTING.search(sentence)) and bool(shared >= 2 or (refers_back and "only" in sentence.lower()))


def _one_by_one(source: str) -> Iterator[_Statement]:
    # The pieces alternate: prose, then the list that its last sentence leads into.
    pieces = re.split(r"(?<=:)[ \t*]{0,9}\n\s{0,9}((?:[ \t]{0,9}(?:[-*+•]|\d{1,3}[.)])[ \t].*\n{0,2})+)", source)
    for prose, listed in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        parts = [part for sentence in sentences_of(prose) for part in _NEW_STATEMENT.split(sentence)]
        items = [item.strip(" .,") for item in sentences_of(listed)]
        if items and parts and _LEADS_CONDITIONS.search(lead := parts[-1]):
            yield from map(_split, parts[:-1])
            either = any_of("any|one of|either|or").search(lead) or any(item.endswith(" or") for item in items)
            yield _Statement(lead, tuple(items), all_needed=not (either or _EXCEPTING.search(lead)))
        else:
            yield from map(_split, [*parts, *items])


def _split(sentence: str) -> _Statement:
    """Into the fact and the conditions that stand in the same sentence."""
    conditions, fact, done = [], [], 0
    for marker in _MARKER.finditer(sentence):
        start = marker.start()
        if start >= done and not _ASIDE.match(sentence, start):
            comma = sentence.find(", ") if start == 0 else -1
            end = comma if comma > 0 else next(_CLAUSE_END.finditer(sentence, marker.end())).start()
            # In "Drivers under 70 can renew", the fact goes on after the condition.
            if len(sentence[:start].split()) == 1 and (verb := _MAIN_VERB.search(sentence, marker.end() + 5, end)):
                end = verb.start()
            conditions.append(sentence[start:end].strip(" .,"))
            fact.append(sentence[done:start])
            done = end
    return _Statement(" ".join([*fact, sentence[done:]]), tuple(conditions))
