"""The contents without users' words. They are taken out here, so that no template can let one through."""

from dataclasses import replace

from evalsuite.model.catalog import Catalog
from evalsuite.model.decisions import Decision, Dismissal, DismissedFinding, Removal
from evalsuite.model.results.check import Flaw
from evalsuite.model.results.quality import Distribution, Quality, Tail
from evalsuite.model.results.report import Contents
from evalsuite.model.results.stale import Edit, Staleness

_NO_TEXT: dict[str, object] = {"input": None, "expected": None}


def without_text(contents: Contents, catalog: Catalog) -> Contents:
    # A generated case that copies a real question holds that user's words too.
    dismissed = (finding for dismissal in catalog.whole_history.of(Dismissal) for finding in dismissal.findings)
    flaws: list[Flaw | DismissedFinding] = [*contents.checked.findings, *dismissed]
    copies = {flaw.id for flaw in flaws if flaw.kind in ("leak", "contradicts_real")}
    copies |= {one for removal in catalog.whole_history.of(Removal) for one in removal.copies}
    private = frozenset(
        entry.id for entry in catalog.entries if catalog.is_private(entry) or copies & {entry.id, entry.parent}
    )
    public = catalog.by_id.keys() - private
    findings = [_flaw(flaw, private) for flaw in contents.checked.findings]
    return replace(
        contents,
        withheld=private,
        release=replace(contents.release, flipped={}),  # only real cases flip
        staleness=contents.staleness and _staleness(contents.staleness, private),
        checked=contents.checked.model_copy(update={"findings": findings}),
        decisions=[_decision(decision, public) for decision in contents.decisions],
        quality=contents.quality and _quality(contents.quality),
    )


def _staleness(staleness: Staleness, private: frozenset[str]) -> Staleness:
    bare: dict[str, object] = _NO_TEXT | {"in_expected": [], "findings": []}
    cases = [case.model_copy(update=bare) if case.id in private else case for case in staleness.cases]
    public_words = {case.id: case.in_expected for case in cases}

    def edit(edit: Edit) -> Edit:
        expected = {word for case_id in edit.cases for word in public_words[case_id]}
        edit = edit.model_copy(update={"in_expected": [word for word in edit.in_expected if word in expected]})
        # Only a generated case's quote vouches that the text is the docs' own, and only if it was found there.
        withheld = (any if edit.status == "unanchored" else all)(case_id in private for case_id in edit.cases)
        return edit.model_copy(update=dict.fromkeys(("old", "new", "detail"))) if withheld else edit

    return staleness.model_copy(update={"cases": cases, "edits": list(map(edit, staleness.edits))})


def _flaw(flaw: Flaw, private: frozenset[str]) -> Flaw:
    if flaw.private or private & {flaw.id, flaw.place}:
        return flaw.model_copy(update=_NO_TEXT | {"evidence": "", "against": "", "private": True})
    return flaw


def _decision(decision: Decision, public: set[str]) -> Decision:
    """The reason for changing or removing a user's case may well quote it. The log shows no other value."""
    return (
        decision if public.issuperset(getattr(decision, "cases", ())) else decision.model_copy(update={"reason": None})
    )


def _quality(quality: Quality) -> Quality:
    gates = [gate.model_copy(update={"causes": [], "wording": [], "detail": {}}) for gate in quality.gates]
    distributions = list(map(_unnamed, quality.distributions))
    return quality.model_copy(update={"gates": gates, "distributions": distributions, "tail": Tail(), "notes": []})


def _unnamed(distribution: Distribution) -> Distribution:
    if distribution.kind in ("number", "date", "text"):  # bins; a text's are of its length
        return distribution
    return distribution.model_copy(update={"labels": [f"value {n + 1}" for n in range(len(distribution.labels))]})
