"""What could have made a case stale without `stale` seeing it.

The cases that `is_beyond_doubt` accepts never reach these rules, so a new rule may need a condition there.
"""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.pages.gaps import gaps_in
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.corpus.tracker import Piece, SourceTracker
from evalsuite.lifecycle.expectations.earlier import EarlierDocs
from evalsuite.model.case import Case, Source
from evalsuite.model.doubts import Doubt
from evalsuite.model.wording import counted, listed

_CONFIRM = "read them against today's docs, commit those, and run `evalsuite confirm --in-doubt`"


class Unseen(NamedTuple):
    doubts: list[Doubt]
    ids: list[str]  # the cases that the doubts are about


def is_beyond_doubt(case: Case, pieces: Sequence[Piece], tracker: SourceTracker) -> bool:
    """Whether nothing here can apply to it: it needs no history, and its pages, then and now, are all there to read."""
    today = tracker.today
    paths = {*(source.path or "" for source in case.sources), *(p.fate.now.path for p in pieces if p.fate.now)}
    return (
        not tracker.since
        and all(source.valid_excerpt for source in case.sources)
        and all(path in today.pages and path not in today.gaps and not today.obstacle(path) for path in paths)
    )


def unseen_changes(catalog: Catalog, cases: Sequence[Case], tracker: SourceTracker) -> Unseen:
    """Doubts about cases that the tracker found current."""
    earlier = EarlierDocs(catalog, tracker)
    without_history, with_other_context = [], []
    for case in cases if tracker.by_quote_only else ():
        if not (
            sources := [source for source in case.sources if tracker.saw_only_the_quote(source, case.corpus_commit)]
        ):
            continue
        if any(tracker.lacks_history(source, case.corpus_commit) for source in sources) or earlier.is_cut_off(case):
            without_history.append(case)
        elif any(earlier.changed_around(case, source, _paths_now(case, source, tracker)) for source in sources):
            with_other_context.append(case)
    doubts = [missing_history(without_history, tracker.today.corpus)] if without_history else []
    if with_other_context:
        doubts.append(
            Doubt(
                kind="unknown_commit",
                cause=f"The text around the sources of {counted(len(with_other_context), 'case')} has changed, and "
                "no commit says whether that was before or after they were written.",
                remedy=f"Import them again with --commit and --update, or {_CONFIRM}.",
            )
        )
    unfilled = [
        case
        for case in (cases if tracker.by_quote_only else ())
        if any((case.corpus_commit, s.quote) in tracker.by_quote_only and tracker.unfilled(s) for s in case.sources)
    ]
    if unfilled:
        doubts.append(
            Doubt(
                kind="unknown_included_text",
                cause=f"The sources of {counted(len(unfilled), 'case')} take text from an included file, a variable "
                "or a footnote, and no commit at hand says what that text was.",
                remedy=f"If they are still right, {_CONFIRM}.",
            )
        )
    doubts += _unfilled_templates(cases, tracker, catalog.settings.stale.unwatched)
    return Unseen(doubts, sorted({case.id for case in (*without_history, *with_other_context, *unfilled)}))


def _unfilled_templates(cases: Sequence[Case], tracker: SourceTracker, unwatched: Sequence[str]) -> list[Doubt]:
    """Confirming cannot settle this one, since the text stays out of sight."""
    today, places, ids = tracker.today, dict[str, str](), set()
    gaps = {
        path: watched
        for path, found in today.gaps.items()
        if (watched := [gap for gap in found if not any(fnmatchcase(gap.name, name) for name in unwatched)])
    }
    for case in cases if gaps else ():
        for source in case.sources:
            if source.path not in gaps and tracker.is_untouched(source, case.corpus_commit):
                continue
            now = [piece.fate.now for piece in tracker.track(source, case.corpus_commit) if piece.fate.now]
            for path in sorted({place.path for place in now} & gaps.keys()):
                blocks = sorted((b for place in now if place.path == path for b in place.blocks), key=lambda b: b.index)
                for gap in gaps_in(today.page(path), gaps[path], [] if source.blob else blocks):
                    places.setdefault(gap.name, f"{gap.name} ({path}:{gap.line})")
                    ids.add(case.id)
    doubt = Doubt(
        kind="unfilled_template",
        cause=f"The sources of {counted(len(ids), 'case')} hold a variable or an include that could not be filled in, "
        f"so a change to its text would not be seen: {listed(places.values())}.",
        remedy="Point `corpus` at the built docs. If no answer depends on that text, or readers see it as it is "
        "written, list its name under `stale.unwatched` in evalsuite.yaml.",
    )
    return [doubt] if ids else []


def missing_history(cases: Sequence[Case], corpus: Corpus) -> Doubt:
    """The doubt about cases whose docs, as they were written against, are not in this clone."""
    commits = sorted({case.corpus_commit for case in cases if case.corpus_commit and not corpus.at(case.corpus_commit)})
    if corpus.repository is None:
        remedy = f"The docs are not tracked by git. Use a clone of them, or {_CONFIRM}."
    elif corpus.is_shallow:
        remedy = "Run `git fetch --unshallow` in the docs' repository. In GitHub Actions, set `fetch-depth: 0`."
    elif commits:
        remedy = f"Run `git fetch origin {commits[0]}` there. If a squash or a rebase dropped it, {_CONFIRM}."
    else:
        remedy = "Run `git submodule update --init --recursive`, and fetch each submodule's whole history."
    which = f" ({listed((commit[:12] for commit in commits), 3)})" if commits else ""
    return Doubt(
        kind="missing_history",
        cause=f"The docs' repository lacks the history of {counted(len(cases), 'case')}{which}, so the text around "
        "their quotes could not be checked.",
        remedy=remedy,
    )


def unseen_docs(cases: Sequence[Case], tracker: SourceTracker) -> list[Doubt]:
    """Doubts about the docs themselves. Under `since`, what is absent on both sides would pass as stale before."""
    today, since, doubts = tracker.today, tracker.since, []
    paths = {source.path or "" for case in cases for source in case.sources}
    today.require_readable(source for case in cases for source in case.sources)
    for cause, unread in today.unread.items():
        doubts.append(
            Doubt(
                kind="unread_docs",
                cause=f"{counted(len(unread), 'file')} of the docs could not be read: {listed(unread, 3)}.",
                remedy=f"For each, {cause}.",
            )
        )
    sides = [today, since] if since else [today]
    if modules := sorted({module for side in sides for path in paths if (module := side.absent_module(path))}):
        doubts.append(
            Doubt(
                kind="missing_submodule",
                cause=f"Sources lie in a submodule that is not checked out, or lacks a commit: {listed(modules)}.",
                remedy="Run `git submodule update --init --recursive`, and fetch the submodule's whole history.",
            )
        )
    elif since and cases and not any(side.find_path(path.partition("#")[0]) for side in sides for path in paths):
        doubts.append(
            Doubt(
                kind="no_source_found",
                cause="No case's source is in these docs, before the change or after it.",
                remedy="Check the corpus in evalsuite.yaml, and mend what `evalsuite stale` lists without --since.",
            )
        )
    return doubts


def _paths_now(case: Case, source: Source, tracker: SourceTracker) -> frozenset[str]:
    return frozenset(piece.fate.now.path for piece in tracker.track(source, case.corpus_commit) if piece.fate.now)
