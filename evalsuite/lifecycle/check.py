"""Expectations that were wrong from the start. These are heuristics, so each finding carries its evidence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from evalsuite.corpus.judge import Judge
from evalsuite.corpus.passages import Passages, passages_of
from evalsuite.model.case import Case, Entry, digest
from evalsuite.model.catalog import Catalog, Filter
from evalsuite.model.changes import Changes
from evalsuite.model.decisions import Dismissal, DismissedFinding
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.facts import Fact
from evalsuite.model.progress import tracked
from evalsuite.model.record import Signature
from evalsuite.model.results.check import FLAW_KINDS, Checked, Dismissed, Flaw, FlawKind
from evalsuite.model.settings import CheckSettings
from evalsuite.model.wording import listed, quoted
from evalsuite.text import near_copies
from evalsuite.text.answers import disagreement
from evalsuite.text.conditions import dropped_conditions
from evalsuite.text.conflicts import against_fact, applies
from evalsuite.text.grounding import ungrounded
from evalsuite.text.questions import asked
from evalsuite.text.terms import flattened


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


def check(catalog: Catalog, entries: Sequence[Entry], facts: Mapping[str, Fact], judge: Judge | None) -> Checked:
    """Findings about `entries`. They are set against all active cases."""
    entries = catalog.without_echoes(entries)
    wanted = {entry.id for entry in entries}
    others = (entry for entry in catalog.select(Filter()) if not entry.parent)
    everyone = {entry.id: entry for entry in (*others, *entries)}
    # Real cases first, then the oldest: a finding is about the later of two cases.
    ordered = sorted(
        everyone.values(), key=lambda entry: (entry.origin != "sampled", not entry.is_real, entry.date, entry.id)
    )
    subjects = [
        _subject(catalog, case, judge, case.id in wanted) for case in tracked(catalog.read(ordered), "Reading cases")
    ]
    own = [subject for subject in subjects if subject.case.id in wanted]
    flaws = [
        flaw for subject in tracked(own, "Checking answers") if subject.answer for flaw in _on_its_own(subject, facts)
    ]
    flaws += _in_pairs(subjects, wanted, catalog.settings.check)
    dismissed = {(f.id, f.kind, f.state) for decision in catalog.history.of(Dismissal) for f in decision.findings}
    standing = [flaw for flaw in flaws if (flaw.id, flaw.kind, flaw.state) not in dismissed]
    return Checked(
        findings=sorted(standing, key=lambda flaw: (FLAW_KINDS.index(flaw.kind), flaw.id)),
        total=len(own),
        without_sources=sum(bool(subject.answer) and not subject.passages.texts for subject in own),
        without_text=sum(not (subject.question or subject.answer) for subject in own),
        dismissed=len(flaws) - len(standing),
    )


def _subject(catalog: Catalog, case: Case, judge: Judge | None, wanted: bool) -> _Subject:
    answer = flattened(case.expected) if case.origin == "generated" or case.adjudicated else ""
    passages = passages_of(case.sources if wanted else (), case.corpus_commit, judge)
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
    if not passages.texts:
        return
    source = "\n\n".join(passages.texts)
    # Policy that the team wrote down needs no page.
    policy = [f"{fact.value}" for fact in facts.values() if fact.value and applies(question, answer, fact)]
    missing = ungrounded(question, answer, [*passages.texts, *passages.around, *policy]) if passages.complete else []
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
            evidence = f"Its input is a near-copy of {'the real case ' * across}{earlier.case.id}."
            yield later.flaw(copy, evidence, earlier.question, earlier.case.id, earlier)


def _is_copy(later: _Subject, earlier: _Subject, settings: CheckSettings) -> bool:
    questions, answers = (later.question, earlier.question), (later.answer, earlier.answer)
    # Two users who ask the same in other words are traffic. A generator that does so adds nothing.
    if later.case.origin == "generated":
        # A generator that copies a real question tends to leave out the story around it.
        core = asked(earlier.question).core if earlier.case.origin == "sampled" else earlier.question
        if any(near_copies.is_reworded(later.question, text, settings.near_copy) for text in {earlier.question, core}):
            return True
    if near_copies.shingle_similarity(*questions) < settings.near_copy:
        return False
    # Free in place of Pro makes another question, if it also gets another answer.
    return not (all(near_copies.own_terms(*questions)) and all(near_copies.own_terms(*answers)))


def dismiss(
    checked: Checked, ids: Sequence[str], kinds: Sequence[str], signature: Signature
) -> tuple[Dismissed, Changes]:
    flaws = [flaw for flaw in checked.findings if not kinds or flaw.kind in kinds]
    if clean := set(ids) - {flaw.id for flaw in flaws}:
        raise EvalsuiteError(
            f"`evalsuite check` has no {listed(kinds) or 'open'} finding about {listed(sorted(clean))}."
        )
    findings = tuple(DismissedFinding(id=flaw.id, kind=flaw.kind, state=flaw.state) for flaw in flaws)
    decision = Dismissal(**signature.on("dismiss"), cases=tuple(dict.fromkeys(ids)), findings=findings)
    return Dismissed(findings=flaws), Changes(decisions=[decision])
