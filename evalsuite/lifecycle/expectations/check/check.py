"""Expectations that were wrong from the start. These are heuristics, so each finding carries its evidence."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.lifecycle.expectations.check.answers import by_model, by_rules
from evalsuite.lifecycle.expectations.check.contradicted import as_flaw, contradictions
from evalsuite.lifecycle.expectations.check.copies import in_pairs
from evalsuite.lifecycle.expectations.check.doubts import BY_SOURCES, about_sources, nothing_checked
from evalsuite.lifecycle.expectations.check.results import FLAW_KINDS, Checked, Dismissed, Flaw
from evalsuite.lifecycle.expectations.check.subjects import Subject
from evalsuite.model.case import Entry
from evalsuite.model.decisions import Dismissal, DismissedFinding
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.facts import Fact
from evalsuite.model.progress import tracked
from evalsuite.model.record import Signature
from evalsuite.model.wording import listed

if TYPE_CHECKING:
    from evalsuite.text.models import Models

IN_PAIRS = {"contradicts_real", "leak", "duplicate"}
LARGE = 50_000  # cases, from which reading them all is too slow for a dismissal that does not need it


def check(
    catalog: Catalog,
    entries: Sequence[Entry],
    facts: Mapping[str, Fact],
    tracker: SourceTracker | None,
    kinds: Sequence[str] = (),
    models: "Models | None" = None,
    others: Sequence[Entry] | None = None,
) -> Checked:
    """Findings about `entries`, of these kinds or of all. They are set against `others`, or all active cases."""
    if "unsupported" in kinds and not models:
        raise EvalsuiteError("Only a model finds the kind unsupported. Pass --models.")
    asked_for, settings = set(kinds or FLAW_KINDS), catalog.settings.check
    flaws = [as_flaw(catalog, contradiction) for contradiction in contradictions(catalog, entries)]
    contradicted, entries = {flaw.id for flaw in flaws}, catalog.without_echoes(entries)
    wanted = {entry.id for entry in entries}
    if others is None:
        others = catalog.active if asked_for & IN_PAIRS else ()
    to_read = [*entries, *(entry for entry in others if not entry.parent and entry.id not in wanted)]
    subjects, sourced, not_english = list[Subject](), list[Subject](), 0
    for entry in tracked(to_read, "Checking answers"):
        subjects.append(subject := Subject.of(entry, catalog, tracker))
        if is_checked := bool(subject.answer) and entry.id in wanted:
            flaws += by_rules(subject, facts)
            not_english += subject.is_cited and not subject.cites_english
        if is_checked and entry.has_sources and not subject.whole_quotes:
            sourced.append(subject)
        else:
            subject.release()
    own = [subject for subject in subjects if subject.entry.id in wanted]
    if asked_for & IN_PAIRS:
        flaws += in_pairs(subjects, wanted, settings, models)
    flaws = [flaw for flaw in flaws if flaw.kind in asked_for]
    if models and "unsupported" in asked_for:
        # A rule has already said more exactly what is wrong with these.
        known = {flaw.id for flaw in flaws if flaw.kind in ("ungrounded", "no_answer")}
        flaws += by_model([one for one in own if one.entry.id not in known], models, settings.supported)
    dismissed = {(f.id, f.kind, f.state) for decision in catalog.history.of(Dismissal) for f in decision.findings}
    standing = [flaw for flaw in flaws if (flaw.id, flaw.kind, flaw.state) not in dismissed]
    partly_read = {subject.case.id for subject in sourced if not subject.passages.complete}
    findings, unverified = list[Flaw](), list[Flaw]()
    for flaw in standing:
        (unverified if flaw.kind == "ungrounded" and flaw.id in partly_read else findings).append(flaw)
    doubts, in_doubt = about_sources(sourced, unverified, tracker) if asked_for & BY_SOURCES else ([], [])
    return Checked(
        doubts=[*nothing_checked(own, asked_for, facts, not_english), *doubts],
        in_doubt=in_doubt,
        unverified=sorted(unverified, key=lambda flaw: flaw.id),
        findings=sorted(findings, key=lambda flaw: (FLAW_KINDS.index(flaw.kind), flaw.support or 0, flaw.id)),
        total=len(wanted | contradicted),
        without_sources=sum(bool(subject.answer) and not subject.entry.has_sources for subject in own)
        + sum(not subject.passages.texts for subject in sourced),
        without_text=sum(not (subject.question or subject.answer) for subject in own),
        not_english=not_english if "dropped_condition" in asked_for else 0,
        dismissed=len(flaws) - len(standing),
    )


def dismiss(
    catalog: Catalog,
    ids: Sequence[str],
    facts: Mapping[str, Fact],
    tracker: SourceTracker | None,
    kinds: Sequence[str],
    models: "Models | None",
    signature: Signature,
) -> tuple[Dismissed, Changes]:
    """Set aside these cases' open findings, of these kinds or of all."""
    entries = catalog.select(Filter(ids=list(ids)))

    def open_findings(others: Sequence[Entry] | None) -> list[Flaw]:
        checked = check(catalog, entries, facts, tracker, kinds, models, others)
        return [*checked.findings, *checked.unverified]

    flaws = []
    if len(catalog.entries) >= LARGE:
        hashes = {hashed for entry in entries for hashed in entry.input_hashes if hashed}
        same = (entry for entry in catalog.entries if entry.input_hash in hashes or entry.masked_from in hashes)
        flaws = open_findings([entry for entry in same if not catalog.is_retired(entry)])
    found = {(flaw.id, flaw.kind if kinds else "any") for flaw in flaws}
    if any((one, kind) not in found for one in ids for kind in kinds or ["any"]):
        flaws = open_findings(None)
    if clean := set(ids) - {flaw.id for flaw in flaws}:
        raise EvalsuiteError(
            f"`evalsuite check` has no {listed(kinds) or 'open'} finding about {listed(sorted(clean))}."
        )
    findings = tuple(DismissedFinding(id=flaw.id, kind=flaw.kind, state=flaw.state) for flaw in flaws)
    decision = Dismissal(**signature.on("dismiss"), cases=tuple(dict.fromkeys(ids)), findings=findings)
    return Dismissed(findings=flaws), Changes(decisions=[decision])
