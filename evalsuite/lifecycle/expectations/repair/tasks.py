"""What a person is shown about each case that needs review, in a terminal or in a sheet."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.findings import Finding
from evalsuite.lifecycle.expectations.check.description import against_label
from evalsuite.lifecycle.expectations.check.results import Flaw
from evalsuite.lifecycle.expectations.repair.confirming import TodaysDocs
from evalsuite.lifecycle.expectations.repair.swaps import Swap, swaps_between, with_swaps
from evalsuite.lifecycle.expectations.stale.description import texts_of, title_of
from evalsuite.lifecycle.expectations.stale.results import StaleCase
from evalsuite.lifecycle.expectations.stale.stale import find_stale
from evalsuite.model.case import Case, digest
from evalsuite.model.record import Cause
from evalsuite.text.edits import changes_a_fact, removed_from
from evalsuite.text.normalise import wording
from evalsuite.text.terms import flattened, terms

MOST_PASSAGES = 3

Gate = Literal["stale", "check"]


class Evidence(NamedTuple):
    """A text then and now. Both are the same where nothing was edited, as for a finding of `check`."""

    title: str
    before: str
    after: str


class Replacement(NamedTuple):
    """A passage that could replace a source that is gone."""

    path: str
    line: int
    text: str


@dataclass(frozen=True)
class Task:
    """One case, with all that a gate found about it."""

    gate: Gate
    case: Case
    evidence: list[Evidence]  # what matters most comes first
    state: str  # changes when the case does, or the evidence
    likely_cause: Cause
    pattern: Hashable  # the same for tasks that one answer can settle
    flaws: Sequence[Flaw] = ()  # what `check` found
    swaps: Sequence[Swap] = ()
    suggestion: str | None = None  # the answer, with the docs' edit made in it
    is_unaffected: bool = False  # the edit touches neither a figure nor any of the answer's words
    lost: bool = False  # something that the answer rests on is nowhere in the docs
    candidates: Sequence[Replacement] = ()

    @property
    def kinds(self) -> list[str]:
        """The kinds of its flaws."""
        return sorted({flaw.kind for flaw in self.flaws})


def grouped(tasks: Sequence[Task]) -> list[list[Task]]:
    """Tasks with the same edit or finding together, wherever in the docs it was made."""
    groups = defaultdict(list)
    for task in tasks:
        groups[task.pattern].append(task)
    return [sorted(group, key=lambda task: task.suggestion is None) for group in groups.values()]


def stale_tasks(catalog: Catalog, ids: Sequence[str], docs: TodaysDocs, with_candidates: bool = True) -> list[Task]:
    """For those of the cases that need review, with every finding: confirming settles the older ones too."""
    wanted = set(ids)
    entries = [entry for entry in catalog.entries if entry.id in wanted]
    cases = {case.id: case for case in catalog.read(entries)}
    found = find_stale(catalog, entries, docs.tracker).cases
    return [_stale_task(cases[one.id], one, docs, with_candidates) for one in found if one.needs_review]


def _stale_task(case: Case, stale: StaleCase, docs: TodaysDocs, with_candidates: bool) -> Task:
    answer = flattened(case.expected)

    def bearing(finding: Finding) -> tuple[bool, int]:
        old, new = finding.old or "", finding.new or ""
        return bool(removed_from(old, new, answer)), len(terms(f"{old} {new}") & terms(answer))

    findings = sorted((finding for finding in stale.findings if finding.needs_review), key=bearing, reverse=True)
    evidence = [Evidence(title_of(finding), *texts_of(finding)) for finding in findings]
    edits = [
        swaps_between(shown.before, shown.after) if finding.status == "changed" and not finding.detail else []
        for finding, shown in zip(findings, evidence, strict=True)
    ]
    swaps = [swap for edit in edits for swap in edit] if all(edits) else []
    texts = [(f.status, f.path, f.new_path, f.detail, f.old, f.new) for f in findings]
    notes = [(place.path, block) for place in docs.new_notes(case) for block in place.blocks]
    evidence += [Evidence(f"BESIDE IT  {path}:{block.start}", block.text, block.text) for path, block in notes]
    beside = [block.text for _, block in notes]
    suggestion = with_swaps(case.expected, swaps) if isinstance(case.expected, str) else case.expected
    touched = " ".join(word for swap in swaps for word in (*swap.old, swap.new))
    is_safe = not (stale.in_expected or any(map(str.isdigit, touched)) or terms(touched) & terms(answer))
    lost = bool(docs.lost(case))
    passages = docs.search.best(case.input, case.expected, MOST_PASSAGES) if lost and with_candidates else []
    return Task(
        "stale",
        case,
        evidence,
        state=digest([case.record(), texts, beside, docs.whole_files(case)]),
        likely_cause="docs_moved",
        pattern=(frozenset((swap.old, swap.new) for swap in swaps) or tuple(texts), *beside),
        swaps=swaps,
        suggestion=suggestion if suggestion != case.expected else None,
        is_unaffected=bool(swaps) and is_safe and not notes and not _limits_changed(swaps),
        lost=lost,
        candidates=[Replacement(path, block.start, block.text) for path, block in passages],
    )


def _limits_changed(swaps: Sequence[Swap]) -> bool:
    """A new "not" or "only" can reverse an answer that shares no word with it."""
    return any(changes_a_fact(wording(" ".join(swap.old)), wording(swap.new)) for swap in swaps)


def check_tasks(catalog: Catalog, flaws: Sequence[Flaw]) -> list[Task]:
    """One for each case that has findings."""
    by_case = defaultdict(list)
    for flaw in flaws:
        by_case[flaw.id].append(flaw)
    cases = {case.id: case for case in catalog.read(catalog.require(by_case))}
    return [_check_task(cases[case_id], own) for case_id, own in by_case.items()]


def _check_task(case: Case, flaws: list[Flaw]) -> Task:
    titles = (f"{flaw.kind.upper()}  {flaw.evidence} {against_label(flaw)}: {flaw.place or ''}" for flaw in flaws)
    evidence = [Evidence(title.strip(), flaw.against, flaw.against) for title, flaw in zip(titles, flaws, strict=True)]
    return Task(
        "check",
        case,
        evidence,
        state=digest([case.record(), sorted((flaw.kind, flaw.state) for flaw in flaws)]),
        likely_cause="policy_changed" if flaws[0].kind == "contradicts_fact" else "generator_error",
        pattern=tuple((flaw.kind, flaw.evidence, flaw.against) for flaw in flaws),
        flaws=flaws,
    )
