"""Expectations that were wrong from the start. These are heuristics, so each finding carries its evidence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.pages.snapshot import splitter_for
from evalsuite.corpus.passages import Passages, passages_of
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.lifecycle.expectations.check.contradicted import as_flaw, contradictions
from evalsuite.lifecycle.expectations.check.results import FLAW_KINDS, Checked, Dismissed, Flaw, FlawKind
from evalsuite.lifecycle.expectations.stale.results import NO_CASES
from evalsuite.lifecycle.expectations.unseen import missing_history
from evalsuite.model.case import Case, Entry, digest
from evalsuite.model.decisions import Dismissal, DismissedFinding
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.facts import Fact
from evalsuite.model.progress import tracked
from evalsuite.model.record import Signature
from evalsuite.model.settings import CheckSettings
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.text.claims.answers import disagreement
from evalsuite.text.claims.conditions import dropped_conditions
from evalsuite.text.claims.conflicts import against_fact, applies
from evalsuite.text.claims.grounding import ungrounded
from evalsuite.text.claims.questions import asked
from evalsuite.text.similarity import near_copies, shingles
from evalsuite.text.terms import flattened, spelt

_BY_SOURCES = {"ungrounded", "dropped_condition"}


@dataclass(frozen=True)
class _Subject:
    case: Case
    question: str
    answer: str  # empty where nobody vouches for it: an unadjudicated case holds the bot's own
    pinned: bool
    passages: Passages
    private: bool

    def flaw(
        self, kind: FlawKind, evidence: str, against: str, place: str | None, other: "_Subject | None" = None
    ) -> Flaw:
        case = self.case
        # A case's first near-copy can change with any import, and that is no reason to ask again.
        rival = {"contradicts_fact": against, "contradicts_real": other and other.case.fingerprint}.get(kind)
        return Flaw(
            id=case.id,
            kind=kind,
            class_=case.class_,
            origin=case.origin,
            input=case.input,
            expected=case.expected,
            evidence=evidence,
            against=against,
            place=place,
            private=self.private or bool(other and other.private),
            state=digest([case.fingerprint, self.passages.state, rival]),
        )


def check(
    catalog: Catalog,
    entries: Sequence[Entry],
    facts: Mapping[str, Fact],
    tracker: SourceTracker | None,
    kinds: Sequence[str] = (),
) -> Checked:
    """Findings about `entries`, of these kinds or of all. They are set against all active cases."""
    asked_for = set(kinds or FLAW_KINDS)
    flaws = [as_flaw(catalog, contradiction) for contradiction in contradictions(catalog, entries)]
    contradicted, entries = {flaw.id for flaw in flaws}, catalog.without_echoes(entries)
    wanted = {entry.id for entry in entries}
    others = (entry for entry in catalog.select(Filter()) if not entry.parent)
    everyone = {entry.id: entry for entry in (*others, *entries)}
    # Real cases first, then the oldest: a finding is about the later of two cases.
    ordered = sorted(
        everyone.values(), key=lambda entry: (entry.origin != "sampled", not entry.is_real, entry.date, entry.id)
    )
    subjects = [
        _subject(catalog, case, tracker, case.id in wanted) for case in tracked(catalog.read(ordered), "Reading cases")
    ]
    own = [subject for subject in subjects if subject.case.id in wanted]
    flaws += (
        flaw for subject in tracked(own, "Checking answers") if subject.answer for flaw in _on_its_own(subject, facts)
    )
    copies = list(_in_pairs(subjects, wanted, catalog.settings.check))
    flaws += [
        *copies,
        *_same_inputs(zip(ordered, subjects, strict=True), wanted, {(flaw.id, flaw.kind) for flaw in copies}),
    ]
    flaws = [flaw for flaw in flaws if flaw.kind in asked_for]
    dismissed = {(f.id, f.kind, f.state) for decision in catalog.history.of(Dismissal) for f in decision.findings}
    standing = [flaw for flaw in flaws if (flaw.id, flaw.kind, flaw.state) not in dismissed]
    partly_read = {subject.case.id for subject in own if not subject.passages.complete}
    findings, unverified = list[Flaw](), list[Flaw]()
    for flaw in standing:
        (unverified if flaw.kind == "ungrounded" and flaw.id in partly_read else findings).append(flaw)
    doubts, in_doubt = _about_sources(own, unverified, tracker) if asked_for & _BY_SOURCES else ([], [])
    return Checked(
        doubts=[*_nothing_checked(own, asked_for, facts), *doubts],
        in_doubt=in_doubt,
        unverified=unverified,
        findings=sorted(findings, key=lambda flaw: (FLAW_KINDS.index(flaw.kind), flaw.id)),
        total=len(wanted | contradicted),
        without_sources=sum(bool(subject.answer) and not subject.passages.texts for subject in own),
        without_text=sum(not (subject.question or subject.answer) for subject in own),
        dismissed=len(flaws) - len(standing),
    )


def _nothing_checked(own: list[_Subject], kinds: set[str], facts: Mapping[str, Fact]) -> Iterator[Doubt]:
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
    elif kinds <= _BY_SOURCES and not any(subject.answer and subject.case.sources for subject in own):
        yield Doubt(
            kind="no_sources",
            cause="No expected answer has a source, so nothing was checked.",
            remedy="Import the cases with their sources, or add them with `evalsuite edit ID --source`.",
        )


def _about_sources(
    own: list[_Subject], unverified: list[Flaw], tracker: SourceTracker | None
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


def _is_cut_short(subject: _Subject, tracker: SourceTracker | None) -> bool:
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


def _subject(catalog: Catalog, case: Case, tracker: SourceTracker | None, wanted: bool) -> _Subject:
    answer = flattened(case.expected) if case.origin == "generated" or case.adjudicated else ""
    passages = passages_of(case.sources if wanted else (), case.corpus_commit, tracker)
    pinned = catalog.classes.info(case.class_).pinned
    return _Subject(case, flattened(case.input), answer, pinned, passages, catalog.is_private(case))


def _on_its_own(subject: _Subject, facts: Mapping[str, Fact]) -> Iterator[Flaw]:
    question, answer, passages = subject.question, subject.answer, subject.passages
    explained = []
    for name, fact in facts.items() if not subject.pinned else ():
        if said := against_fact(question, answer, fact):
            explained.append(said)
            rule = f"never {quoted(said)}" if said in fact.never else fact.value
            yield subject.flaw("contradicts_fact", f"It says {quoted(said)}.", f"{fact.about[0]}: {rule}", name)
    if not passages.texts and passages.complete:
        return
    source = "\n\n".join(passages.texts)
    # Policy that the team wrote down needs no page.
    policy = [f"{fact.value}" for fact in facts.values() if fact.value and applies(question, answer, fact)]
    missing = ungrounded(question, answer, [*passages.texts, *passages.around, *policy])
    if missing := [claim for claim in missing if claim not in explained]:
        yield subject.flaw("ungrounded", f"No source holds {listed(map(quoted, missing))}.", source, passages.place)
    if conditions := dropped_conditions(question, answer, passages.texts):
        evidence = f"It leaves out {listed(map(quoted, conditions))}."
        yield subject.flaw("dropped_condition", evidence, source, passages.place)


def _in_pairs(subjects: list[_Subject], wanted: set[str], settings: CheckSettings) -> Iterator[Flaw]:
    # A declared variant is meant to resemble its parent, and so whatever its parent resembles.
    asking = [subject for subject in subjects if subject.question and not subject.case.parent]
    found: set[tuple[str, FlawKind]] = set()
    for first, second in near_copies.candidates([s.question for s in asking], [s.case.id in wanted for s in asking]):
        earlier, later = asking[first], asking[second]
        across = earlier.case.origin != later.case.origin
        copy: FlawKind = "leak" if across else "duplicate"
        may_conflict = across and earlier.answer and later.answer and not (earlier.pinned or later.pinned)
        if (later.case.id, copy) in found and not may_conflict:
            continue
        questions, answers = (later.question, earlier.question), (later.answer, earlier.answer)
        if may_conflict and (later.case.id, "contradicts_real") not in found:
            same = near_copies.ask_the_same(questions, answers, settings.same_question)
            if same and (conflict := disagreement(questions, answers)):
                found.add((later.case.id, "contradicts_real"))
                evidence = f"The real case {earlier.case.id} asks the same and expects otherwise: {conflict}."
                against = f"{earlier.question}\n\n{earlier.answer}"
                yield later.flaw("contradicts_real", evidence, against, earlier.case.id, earlier)
        if (later.case.id, copy) not in found and _is_copy(later, earlier, settings):
            found.add((later.case.id, copy))
            other = f"the real case {earlier.case.id}" if across else earlier.case.id
            evidence = f"Its input is a near-copy of {other}."
            yield later.flaw(copy, evidence, earlier.question, earlier.case.id, earlier)


def _same_inputs(
    subjects: Iterable[tuple[Entry, _Subject]], wanted: set[str], found: set[tuple[str, FlawKind]]
) -> Iterator[Flaw]:
    """Exact copies, by their hashes, which a suite has even where it stores no text or has masked it."""
    firsts: dict[str, dict[str, _Subject]] = {}
    for entry, later in subjects:
        for hashed in filter(None, entry.input_hashes if not entry.parent else ()):
            by_origin = firsts.setdefault(hashed, {})
            for origin, earlier in by_origin.items() if entry.id in wanted else ():
                kind: FlawKind = "duplicate" if origin == entry.origin else "leak"
                if earlier is not later and (entry.id, kind) not in found:
                    found.add((entry.id, kind))
                    other = f"the real case {earlier.case.id}" if kind == "leak" else earlier.case.id
                    evidence = f"Its input is the same as that of {other}."
                    yield later.flaw(kind, evidence, earlier.question or "(not stored)", earlier.case.id, earlier)
            by_origin.setdefault(entry.origin, later)


def _is_copy(later: _Subject, earlier: _Subject, settings: CheckSettings) -> bool:
    questions, answers = (later.question, earlier.question), (later.answer, earlier.answer)
    # Two users who ask the same in other words are traffic. A generator that does so adds nothing.
    if later.case.origin == "generated":
        # A generator that copies a real question tends to leave out the story around it.
        core = asked(earlier.question).core if earlier.case.origin == "sampled" else earlier.question
        if any(near_copies.is_reworded(later.question, text, settings.near_copy) for text in {earlier.question, core}):
            return True
    if not shingles.are_near_copies([(spelt(later.question), spelt(earlier.question))], settings.near_copy)[0]:
        return False
    # Free in place of Pro makes another question, if it also gets another answer.
    return not (all(near_copies.own_terms(*questions)) and all(near_copies.own_terms(*answers)))


def dismiss(
    checked: Checked, ids: Sequence[str], kinds: Sequence[str], signature: Signature
) -> tuple[Dismissed, Changes]:
    flaws = [flaw for flaw in (*checked.findings, *checked.unverified) if not kinds or flaw.kind in kinds]
    if clean := set(ids) - {flaw.id for flaw in flaws}:
        raise EvalsuiteError(
            f"`evalsuite check` has no {listed(kinds) or 'open'} finding about {listed(sorted(clean))}."
        )
    findings = tuple(DismissedFinding(id=flaw.id, kind=flaw.kind, state=flaw.state) for flaw in flaws)
    decision = Dismissal(**signature.on("dismiss"), cases=tuple(dict.fromkeys(ids)), findings=findings)
    return Dismissed(findings=flaws), Changes(decisions=[decision])
