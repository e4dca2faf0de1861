"""What `check` was asked to check, and could not."""

from collections.abc import Iterator, Mapping

from evalsuite.corpus.pages.snapshot import splitter_for
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.lifecycle.expectations.check.results import Flaw
from evalsuite.lifecycle.expectations.check.subjects import Subject
from evalsuite.lifecycle.expectations.stale.results import NO_CASES
from evalsuite.lifecycle.expectations.unseen import missing_history
from evalsuite.model.doubts import Doubt
from evalsuite.model.facts import Fact
from evalsuite.model.wording import counted

BY_SOURCES = {"ungrounded", "dropped_condition", "unsupported"}


def nothing_checked(
    own: list[Subject], kinds: set[str], facts: Mapping[str, Fact], not_english: int
) -> Iterator[Doubt]:
    """Doubts about a selection to which no rule that was asked for applies."""
    if not own:
        yield NO_CASES
    elif kinds == {"contradicts_decision"}:
        return
    elif not any(subject.question or subject.answer for subject in own):
        yield Doubt(
            kind="no_text",
            cause="No case has text, so nothing was checked but exact copies.",
            remedy="Import the cases with their inputs and expected answers.",
        )
    elif kinds == {"contradicts_fact"} and not facts:
        yield Doubt(
            kind="no_facts",
            cause="The suite states no facts, so nothing was checked.",
            remedy="Write them in manifests/facts.yaml.",
        )
    elif kinds <= BY_SOURCES and not any(subject.answer and subject.entry.has_sources for subject in own):
        yield Doubt(
            kind="no_sources",
            cause="No expected answer has a source, so nothing was checked.",
            remedy="Import the cases with their sources, or add them with `evalsuite edit ID --source`.",
        )
    elif kinds == {"dropped_condition"} and not any(subject.is_cited for subject in own):
        yield Doubt(
            kind="no_sources",
            cause="Conditions are looked for only in cited sources, and all are inferred, so nothing was checked.",
            remedy="Leave out --kind, or cite sources with `evalsuite edit ID --source`.",
        )
    elif kinds == {"dropped_condition"} and not_english == sum(subject.is_cited for subject in own):
        yield Doubt(
            kind="not_english",
            cause="Conditions are found only in English, so nothing was checked.",
            remedy="Leave out --kind, to check the figures.",
        )


def about_sources(
    own: list[Subject], unverified: list[Flaw], tracker: SourceTracker | None
) -> tuple[list[Doubt], list[str]]:
    """Doubts about sources that could be read only in part, and the ids of their cases."""
    cut_short = [subject.case for subject in own if subject.answer and _is_cut_short(subject, tracker)]
    doubts, ids = [], {case.id for case in cut_short}
    if cut_short and tracker:
        doubts.append(missing_history(cut_short, tracker.today.corpus))
    elif cut_short:
        doubts.append(
            Doubt(
                kind="no_docs",
                cause=f"The sources of {counted(len(cut_short), 'case')} are in docs, and the suite has no corpus.",
                remedy="Set one in evalsuite.yaml, or pass --corpus PATH.",
            )
        )
    if unread := {flaw.id for flaw in unverified} - ids:
        doubts.append(
            Doubt(
                kind="unread_source",
                cause=f"The figures in {counted(len(unread), 'answer')} could only come from a source that cannot be "
                "read as text, such as a PDF.",
                remedy="Add the quote that holds them with `evalsuite edit ID --source`, or check them yourself and "
                "run `evalsuite dismiss ID... --kind ungrounded --reason TEXT`.",
            )
        )
    return doubts, sorted(ids | unread)


def _is_cut_short(subject: Subject, tracker: SourceTracker | None) -> bool:
    """Whether the docs, or their history, would show more of a source than the case stores."""
    for source in subject.case.sources:
        page = not source.quote and splitter_for((source.path or "").partition("#")[0]) is not None
        if not (page or source.extent in ("part", "cut")):
            continue
        if tracker is None:
            return True
        if tracker.lacks_history(source, subject.case.corpus_commit) and not (page and subject.passages.complete):
            return True
    return False
