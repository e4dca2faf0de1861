"""A condition that a source attaches to a fact, and an answer leaves out."""

import re
from collections.abc import Sequence

from evalsuite.text.claims.cues import GROUPS, Force
from evalsuite.text.claims.quantities import COUNT, claimed, distinct
from evalsuite.text.claims.questions import asked
from evalsuite.text.claims.statements import Condition, Statement, statements
from evalsuite.text.claims.vocabulary import any_of, meanings
from evalsuite.text.normalise import wording
from evalsuite.text.terms import is_negated, names

_HEDGE = any_of(
    r"by default|usually|normally|typically|generally|depend\w*|standard|(?<!at )(?<!the )most|eligible \w+s|"
    r"qualifying|some|certain|selected|exceptions?|exclusions|restrictions|conditions"
)
_OWN_CONDITION = any_of(
    "except|unless|excluding|apart from|other than|if|provided|as long as|but|only|when|once|though|before|after|"
    "just|until|with|must|need|needs|requires?|subject to|while|and for"
)
# They make a clause a condition, and do not say which.
_MARKER_WORDS = meanings(
    "except exception unless excluding excluded other apart aside save barring only provided long condition subject "
    "assuming event case exempt however note important apply available eligible qualify require need plan customer "
    "user feature offer included supported least over under although though"
)
_VERDICT = re.compile(r"\W*(yes|no)\b", re.IGNORECASE)
_PLACED_NAME = re.compile(r"\b(on|under|with|in|to|for)(?: the| a| our| my)? ([A-Z]\w+)")
_FOR_AN_ITEM = re.compile(r"\bfor (?:(?:an?|my|the) )?(\w{3,30})\W{0,3}$")
_EVERY_GROUP = any_of(f"(?:all|every|any) (?:{GROUPS})")
_WHO_I_AM = any_of(r"(?:i['’]?m|i am|we['’]re|we are) an?")
_A_CHARGE = any_of("fee|penalty|charged?|fine")
_WAIVED = any_of("no|free|waived?")
_KIND_OF_GROUP = re.compile(rf"\b([\w-]+) ({GROUPS})\b", re.IGNORECASE)
_OWN_STORY = any_of(
    r"if|when|after|i['’]?m|i am|i['’]?ve|i was|i have|we['’]re|we are|we have|as an?|(?:my|our) \w+ (?:is|was|got|has)"
)


def dropped_conditions(question: str, answer: str, sources: Sequence[str]) -> list[str]:
    found = statements("\n\n".join(sources))
    if not any(statement.conditions for statement in found):
        return []
    answer = wording(answer).plain
    statement = _statement_behind(question, answer, found)
    if not statement or _is_hedged(question, answer, statement):
        return []
    binding = [condition for condition in statement.conditions if _binds(condition, question, answer, statement)]
    dropped = [condition.text for condition in binding if not _is_met(condition, question, answer, statement)]
    return [] if dropped and _rewords_a_condition(question, answer, statement) else dropped


def _statement_behind(question: str, answer: str, found: Sequence[Statement]) -> Statement | None:
    """The statement that the answer gives, by its figures and then by its words."""
    figures = distinct(claimed(answer))

    def support(statement: Statement) -> tuple[int, int, int]:
        same = sum(any(map(figure.equals, claimed(statement.fact))) for figure in figures)
        told = meanings(statement.sentence)
        return same, len(told & meanings(answer)), len(told & meanings(question))

    def rank(statement: Statement) -> tuple[int, int, int]:
        same, in_answer, in_question = support(statement)
        return same, 2 * in_answer + in_question, -len(meanings(statement.sentence))

    best = max(found, key=rank)
    same, in_answer, in_question = support(best)
    return best if same or in_answer >= 2 or (_VERDICT.match(answer) and in_answer + in_question) else None


def _is_hedged(question: str, answer: str, statement: Statement) -> bool:
    # "Standard delivery" is no hedge where that is the thing's name.
    named = f"{question} {statement.fact}".lower()
    return any(hedge.lower() not in named for hedge in _HEDGE.findall(answer))


def _binds(condition: Condition, question: str, answer: str, statement: Statement) -> bool:
    """Whether an answer of this kind has to carry the condition."""
    kind = asked(question).kind
    if condition.force is Force.ASIDE:
        # "When you order, we send an email" tells the time, "when you fly abroad" a condition of what is granted.
        sets_the_scene = statement.sentence.startswith(condition.text)
        return kind == "yes or no" and not sets_the_scene and not is_negated(answer)
    if condition.force is Force.SITUATION:
        # Whoever asks what the late fee is knows that it is for being late.
        triggers_a_charge = _A_CHARGE.search(question) and not _WAIVED.search(statement.fact) and kind != "yes or no"
        return kind not in ("method", "place", "reason") and not (
            triggers_a_charge and condition.text[:2].lower() == "if"
        )
    return True


def _subject(condition: Condition, statement: Statement) -> frozenset[str]:
    own = meanings(condition.text) - meanings(statement.fact) - _MARKER_WORDS
    return (names(condition.text) & own) or own


def _is_met(condition: Condition, question: str, answer: str, statement: Statement) -> bool:
    """Whether the answer states it, or the question settles it."""
    subject = _subject(condition, statement)
    if condition.force is Force.EXCEPTION and _gives_the_rule_for_the_exception(subject, question, answer, statement):
        return False
    in_answer, said = subject & meanings(answer), subject & (meanings(question) | meanings(answer))
    # An asker who describes their situation needs only to touch on the condition.
    tells_a_story = asked(question).core != question or _OWN_STORY.search(question)
    if not subject or 3 * len(in_answer - meanings(question)) >= len(subject) or 2 * len(said) > len(subject):
        return True
    if said and (tells_a_story or said & names(condition.text)):
        return True
    for limit in distinct(claimed(condition.text)):
        if any(map(limit.equals, claimed(answer))) and not any(map(limit.equals, claimed(statement.fact))):
            return True
        # "Is my $120 order free?" is already on one side of "over $75".
        if any(figure.kind == limit.kind or limit.kind == COUNT for figure in claimed(question)):
            return True
    if condition.force is Force.EXCEPTION:
        return _asks_about_another(condition, question, statement)
    # "We are a charity" answers "only to nonprofits" in words that no list could foresee.
    return bool(_WHO_I_AM.search(question)) and len(subject) <= 2 and not names(condition.text)


def _gives_the_rule_for_the_exception(subject: frozenset[str], question: str, answer: str, rule: Statement) -> bool:
    """Asked about Enterprise, it gives the 30 days that hold for everyone else."""
    if not subject or not subject <= meanings(question) or is_negated(question) or is_negated(answer):
        return False
    general = claimed(rule.fact)
    return bool(claimed(answer)) and all(any(map(figure.equals, general)) for figure in claimed(answer))


def _asks_about_another(exception: Condition, question: str, statement: Statement) -> bool:
    """A question about one plan, place or item settles an exception for another."""
    core, known = asked(question).core, meanings(statement.fact)
    excepted = meanings(exception.text)
    for kind, group in _KIND_OF_GROUP.findall(question):
        if meanings(kind) - known and (meanings(group) & excepted or (kind.istitle() and names(exception.text))):
            return True
    if names(exception.text) and names(core) - known and _EVERY_GROUP.search(statement.fact):
        return True
    if names(exception.text):
        # Like for like: "on Starter" is another plan than "on Enterprise", and "in Acme" is not.
        ways = {way for way, _ in _PLACED_NAME.findall(exception.text)}
        return any(meanings(name) - known and way in (ways or {way}) for way, name in _PLACED_NAME.findall(core))
    item = _FOR_AN_ITEM.search(core)
    picks_from_a_list = names(core) & known and ", " in statement.fact
    return bool(picks_from_a_list or (item and meanings(item[1]) - known - excepted == meanings(item[1])))


def _rewords_a_condition(question: str, answer: str, statement: Statement) -> bool:
    """Whether the answer has a condition in words of its own, which may well be the source's."""
    marker = _OWN_CONDITION.search(answer)
    if not marker:
        return False
    clause = meanings(answer[marker.end() :]) - _MARKER_WORDS
    new = clause - meanings(statement.sentence) - meanings(question)
    return bool(new) and 2 * len(new) >= len(clause)
