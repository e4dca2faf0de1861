"""What the labellers' opinions about one row come to."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from rapidfuzz.distance import LCSseq

from evalsuite.curation.label.results import Unsettled
from evalsuite.curation.label.rows import AGREE_WITH, CLASS, CORRECTION, KEY_FACTS, SOURCE, VERDICT, Opinion, Versions
from evalsuite.formats.tables import cells
from evalsuite.formats.tools.values import as_text
from evalsuite.model.case import UNSPACED
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import listed, quoted
from evalsuite.sheets.reading import Response

_TOKEN = re.compile(rf"{UNSPACED}|\w+")


class Settled(NamedTuple):
    """What a row comes to."""

    class_: str | None  # None for a row that is unfit to be a case
    expected: Any = None
    verdict: str = "skip"  # on the shown answer


def outcome_of(versions: Versions, shown: Any) -> tuple[list[Opinion], Settled | Unsettled]:
    """Everyone's opinion, and what they come to. The latest look that has any answer decides."""
    opinions: dict[tuple[str, bool], Opinion] = {}
    outcome: Settled | Unsettled = "unfinished"
    for ticket, responses in sorted(versions, key=lambda v: -1 if v[0].before is None else len(v[0].before)):
        for opinion in ticket.before or ():
            opinions.setdefault((opinion.by, opinion.third_look), opinion)
        earlier = list(opinions.values())
        given = [_opinion_of(one, shown, ticket.before) for one in responses if one.answers or one.comment]
        opinions |= {(opinion.by, opinion.third_look): opinion for opinion in given}
        latest = [opinion for opinion in given if opinion.class_ or opinion.verdict]
        if latest:
            outcome = _settle(earlier, latest, shown)
        elif outcome == "unfinished" and earlier:
            outcome = _settle([], [opinion.model_copy(update={"third_look": False}) for opinion in earlier], shown)
    return list(opinions.values()), outcome


def origin_of(expected: Any, shown: Any) -> str:
    """Whose words a settled answer is. One that was cut down or mended is the bot's while most of them are."""
    if expected == shown:
        return "bot"
    before, after = (_TOKEN.findall((as_text(text) or "").casefold()) for text in (shown, expected))
    return "bot_edited" if 2 * LCSseq.similarity(before, after) >= len(after) else "labeller"


def _opinion_of(response: Response, shown: Any, before: Sequence[Opinion] | None) -> Opinion:
    """A correction alone says that the answer is wrong, and key facts alone that it is right."""
    verdict = response.answers.get(VERDICT)
    correction, key_facts = (_rewritten(response.answers.get(column), shown) for column in (CORRECTION, KEY_FACTS))
    if correction is not None and (verdict is None or (verdict == "right" and shown is None)):
        verdict = "wrong"
    said = {
        "class_": response.answers.get(CLASS),
        "verdict": verdict or (None if key_facts is None else "right"),
        "correction": correction,
        "key_facts": key_facts,
        "source": response.answers.get(SOURCE),
    }
    if name := response.answers.get(AGREE_WITH):
        other = _named(name, before or (), response.place)
        # Whoever gives a verdict of their own takes over no text that went with another one.
        taken = said if said["verdict"] in (None, other.verdict) else ["class_"]
        said |= {field: getattr(other, field) for field in taken if said[field] is None}
    seconds, third_look = response.seconds, before is not None
    return Opinion(by=response.person, comment=response.comment, seconds=seconds, third_look=third_look, **said)


def _rewritten(cell: Any, shown: Any) -> Any:
    """A copy of the shown answer changes nothing."""
    text = cells.structured(cell) if isinstance(shown, dict | list) else cell
    return None if text is None or (shown is not None and _words(text) == _words(shown)) else text


def _named(name: str, opinions: Sequence[Opinion], place: str) -> Opinion:
    by_name = {opinion.by.casefold(): opinion for opinion in opinions}
    if (opinion := by_name.get(name.strip().casefold())) is None:
        known = f" It was labelled by {listed(by_name)}." if by_name else ""
        problem = f'{place}: "{AGREE_WITH}" names {quoted(name)}, who has not labelled this row.{known}'
        raise BadInput([problem], "Nothing was merged.")
    return opinion


def _settle(earlier: Sequence[Opinion], latest: Sequence[Opinion], shown: Any) -> Settled | Unsettled:
    """Two people must agree, unless a third look decides between two. `latest` are from the newest sheets."""
    if not any(opinion.third_look for opinion in latest):
        return _unanimous(latest, shown)
    # A third look need not repeat what was never in dispute.
    agreed = {field: _agreed(earlier, field) for field in ("class_", "verdict")}
    latest = [
        opinion.model_copy(update={field: value for field, value in agreed.items() if getattr(opinion, field) is None})
        for opinion in latest
    ]
    if len({opinion.by for opinion in earlier if opinion.verdict}) >= 2:
        offered = _corrections(earlier)
        if len(offered) == 1 and not _corrections(latest):
            latest = [o.model_copy(update={"correction": offered[0]}) if o.verdict == "wrong" else o for o in latest]
        return _unanimous(latest, shown, fewest=1)
    return _unanimous(list({opinion.by: opinion for opinion in (*earlier, *latest)}.values()), shown)


def _agreed(opinions: Sequence[Opinion], field: str) -> Any:
    given = [value for opinion in opinions if (value := getattr(opinion, field))]
    return given[0] if len(given) >= 2 and len(set(given)) == 1 else None


def _unanimous(opinions: Sequence[Opinion], shown: Any, fewest: int = 2) -> Settled | Unsettled:
    verdicts = [opinion.verdict for opinion in opinions if opinion.verdict]
    classes = [opinion.class_ for opinion in opinions if opinion.class_]
    corrections = _corrections(opinions)
    if len(set(classes)) > 1 and set(verdicts) != {"skip"}:
        return "class"
    if len(set(verdicts)) > 1:
        return "verdict"
    if len(verdicts) < fewest:
        return "unfinished"
    if verdicts[0] == "skip":
        return Settled(None)
    if len(classes) < fewest:
        return "unfinished"
    if verdicts[0] == "right":
        shorter = _distinct([opinion.key_facts for opinion in opinions])
        if corrections or len(shorter) > 1:
            return "answer"
        return "no_answer" if shown is None else Settled(classes[0], shorter[0] if shorter else shown, "right")
    if len(corrections) != 1:
        return "answer" if corrections else "no_answer"
    return Settled(classes[0], corrections[0], "wrong")


def _corrections(opinions: Sequence[Opinion]) -> list[Any]:
    return _distinct([opinion.correction for opinion in opinions])


def _distinct(answers: Sequence[Any]) -> list[Any]:
    """The different ones, each as it was first written."""
    return list({_gist(answer): answer for answer in reversed(answers) if answer is not None}.values())


def _words(answer: Any) -> list[str]:
    """Systems differ in how they save an accent."""
    return normalize("NFC", as_text(answer)).split()


def _gist(answer: Any) -> str:
    """Blind to spacing, a capital at the start and a full stop at the end."""
    text = " ".join(_words(answer)).removesuffix(".")
    return text[:1].lower() + text[1:]
