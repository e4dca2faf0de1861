"""What the labellers' opinions about one row come to."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from evalsuite.curation.label.results import Unsettled
from evalsuite.curation.label.rows import CLASS, CORRECTION, VERDICT, Opinion, Versions
from evalsuite.formats.tables import cells
from evalsuite.formats.tools.values import as_text
from evalsuite.sheets.reading import Response


class Settled(NamedTuple):
    class_: str | None  # None for a row that is unfit to be a case
    expected: Any = None


def outcome_of(versions: Versions, shown: Any) -> tuple[list[Opinion], Settled | Unsettled]:
    """Everyone's opinion, and what they come to. The latest look that has any answer decides."""
    opinions: dict[tuple[str, bool], Opinion] = {}
    outcome: Settled | Unsettled = "unfinished"
    for ticket, responses in sorted(versions, key=lambda v: -1 if v[0].before is None else len(v[0].before)):
        for opinion in ticket.before or ():
            opinions.setdefault((opinion.by, opinion.third_look), opinion)
        earlier = list(opinions.values())
        latest = [_opinion_of(one, shown, ticket.before is not None) for one in responses if one.answers]
        opinions |= {(opinion.by, opinion.third_look): opinion for opinion in latest}
        if latest:
            outcome = _settle(earlier, latest, shown)
        elif outcome == "unfinished" and earlier:
            outcome = _settle([], [opinion.model_copy(update={"third_look": False}) for opinion in earlier], shown)
    return list(opinions.values()), outcome


def _opinion_of(response: Response, shown: Any, third_look: bool) -> Opinion:
    """A correction alone says that the answer is wrong. A copy of the shown answer corrects nothing."""
    verdict, correction = response.answers.get(VERDICT), response.answers.get(CORRECTION)
    if isinstance(shown, dict | list):
        correction = cells.structured(correction)
    if correction is not None and shown is not None and _words(correction) == _words(shown):
        correction = None
    if correction is not None and (verdict is None or (verdict == "right" and shown is None)):
        verdict = "wrong"
    class_ = response.answers.get(CLASS)
    return Opinion(by=response.person, class_=class_, verdict=verdict, correction=correction, third_look=third_look)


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
        return "answer" if corrections else "no_answer" if shown is None else Settled(classes[0], shown)
    if len(corrections) != 1:
        return "answer" if corrections else "no_answer"
    return Settled(classes[0], corrections[0])


def _corrections(opinions: Sequence[Opinion]) -> list[Any]:
    """The different ones, each as it was first written."""
    return list({_gist(o.correction): o.correction for o in reversed(opinions) if o.correction is not None}.values())


def _words(answer: Any) -> list[str]:
    """Systems differ in how they save an accent."""
    return normalize("NFC", as_text(answer)).split()


def _gist(answer: Any) -> str:
    """Blind to spacing, a capital at the start and a full stop at the end."""
    text = " ".join(_words(answer)).removesuffix(".")
    return text[:1].lower() + text[1:]
