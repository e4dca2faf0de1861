"""Each part of the report at a glance. What was not checked never reads as good."""

from collections import Counter
from typing import NamedTuple

from evalsuite.lifecycle.audit.results import Audit
from evalsuite.lifecycle.expectations.check.results import Checked
from evalsuite.lifecycle.expectations.stale.results import Staleness
from evalsuite.model.base import Result
from evalsuite.model.doubts import GateResult
from evalsuite.model.wording import counted, listed
from evalsuite.release.compare.results import Score
from evalsuite.release.runs import figures
from evalsuite.render.document import Tone
from evalsuite.report.results import Contents, Part, ReleaseContents, Status
from evalsuite.report.words import about_review, fallen_classes, said


class _Glance(NamedTuple):
    tone: Tone
    figure: str
    detail: str


def statuses(contents: Contents) -> list[Status]:
    """The tiles of the report's first page."""
    release, staleness = contents.release, contents.staleness
    return [
        _status("release", "Release", release.comparison, _release(release)),
        _status("score", "Real score", release.score, _score(release.score)),
        _status("coverage", "Classes covered", contents.audit, _coverage(contents.audit)),
        _status("stale", "Stale cases", staleness, _stale(staleness, contents.no_docs)),
        _status("wrong", "Wrong or copied cases", contents.checked, _wrong(contents.checked, bool(staleness))),
    ]


def _status(part: Part, title: str, result: Result | None, glance: _Glance) -> Status:
    status = Status(part=part, title=title, **glance._asdict())
    if isinstance(result, GateResult) and result.doubts:
        status.doubts = result.doubts
        status.tone = "bad" if result.failed else "unsure"
        status.detail += f" It has {counted(len(result.doubts), 'doubt')} to settle."
    return status


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _release(release: ReleaseContents) -> _Glance:
    if not (comparison := release.comparison):
        return _Glance("unsure", "No verdict", "It takes two runs with real cases.")
    words = said(comparison)
    detail = f"{words.verdict}: {words.headline}."
    if fallen := [row.class_ for row in fallen_classes(comparison)]:
        detail += f" Look before you ship: the real cases of {listed(fallen)} did worse."
    if release.review:
        detail += f" {about_review(release.review)}"
    return _Glance(words.tone, "May ship" if comparison.outcome == "pass" else "May not ship", detail)


def _score(score: Score | None) -> _Glance:
    if not score or score.rate is None:
        return _Glance("unsure", "No score", "No real case has a result.")
    words, figure = said(score), figures.level(score.metric, score.rate, score.interval)
    if score.status == "inconclusive":
        return _Glance("unsure", words.verdict, _sentence(words.headline))
    return _Glance("plain", figure, _sentence(words.headline.removeprefix(f"{figure} ")))


def _coverage(audit: Audit) -> _Glance:
    if not audit.classes:
        return _Glance("unsure", "None", "The suite has no cases yet.")
    words, actions = said(audit), Counter(row.action for row in audit.classes)
    covered = actions["retire"] + actions["retired"] + actions["real_only"] + actions["keep"]
    findings = _sentence(words.headline.partition(": ")[2]) + (" The audit is overdue." if audit.overdue else "")
    return _Glance(words.tone, f"{covered:,} of {len(audit.classes):,}", findings)


def _stale(staleness: Staleness | None, no_docs: str | None) -> _Glance:
    if not staleness or not staleness.checked:
        pinned = staleness and staleness.pinned
        no_source = "Only cases in pinned classes have a source." if pinned else "No case has a source."
        return _Glance("unsure", "Not checked", no_docs or no_source)
    unchecked = staleness.total - staleness.checked
    return _Glance(
        said(staleness, edits=[]).tone,
        f"{staleness.need_review:,} of {staleness.checked:,}",
        f"{counted(staleness.changed_paragraphs, 'paragraph')} changed."
        + (f" Not checked: {counted(unchecked, 'case')}." if unchecked else ""),
    )


def _wrong(checked: Checked, with_docs: bool) -> _Glance:
    words = said(checked)
    if checked.without_text == checked.total and not checked.findings:
        return _Glance("unsure", "Not checked", "No case has text.")
    found = Counter(flaw.kind for flaw in checked.findings)
    kinds = ", ".join(f"{number:,} {kind.replace('_', ' ')}" for kind, number in found.items())
    remarks = [
        f"{kinds}." if kinds else "The checks are heuristics.",
        "" if with_docs else "Checked without the docs.",
        f"Without a source: {counted(checked.without_sources, 'answer')}." if checked.without_sources else "",
        f"Without text: {counted(checked.without_text, 'case')}." if checked.without_text else "",
    ]
    return _Glance(
        words.tone if with_docs or checked.findings else "unsure",
        f"{len({flaw.id for flaw in checked.findings}):,} of {checked.total:,}",
        " ".join(filter(None, remarks)),
    )
