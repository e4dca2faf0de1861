"""Seeded variants of cases, each with one property of its input changed."""

import json
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.changes import Changes
from evalsuite.curation.perturb import roughening, typos
from evalsuite.curation.perturb.results import Example, Perturbed, PerturbedKind
from evalsuite.curation.questions import native_asking
from evalsuite.lifecycle.cases.personal_data import PersonalDataGuard
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.model.case import Case, Entry
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.names import Names, as_list
from evalsuite.model.progress import tracked
from evalsuite.model.record import Signature
from evalsuite.model.variants import GENERATOR, INHERITED, KINDS, TAG, stamp_in, stamped
from evalsuite.model.wording import counted, listed
from evalsuite.text.chat import parsed, question_in, turns, with_question
from evalsuite.text.terms import flattened

Roughen = Callable[[str, Random], str]
RENEWED = "Variants made anew, since their parents had changed."


class _Skipped(Exception):
    """Why, in words that follow a count."""


def perturb(
    catalog: Catalog,
    wanted: Filter,
    kinds: Names,
    size: int | None,
    seed: int,
    guard: PersonalDataGuard,
    signature: Signature,
) -> tuple[Perturbed, Changes]:
    """Bring each kind up to `size` variants of these cases (0 for all), and renew those whose parents changed."""
    kinds, size = _known(kinds), catalog.settings.perturb.size if size is None else size
    if size < 0:
        raise EvalsuiteError("The size cannot be negative.")
    entries = catalog.visible().select(wanted)
    # An unadjudicated case holds the bot's own answer, which nothing can be judged against.
    parents = {entry.id: entry for entry in entries if entry.is_real or entry.is_generated}
    if not parents:
        raise EvalsuiteError(
            "None of these cases is generated or adjudicated, so there is nothing to make variants of."
        )
    typist = _typist(catalog) if "typos" in kinds else typos.Typist(0)
    ways: dict[str, Roughen] = {
        "typos": typist,
        "identifiers": roughening.without_identifiers,
        "casing": roughening.without_case_or_punctuation,
        "truncation": partial(roughening.truncated, share=catalog.settings.perturb.truncate_to),
    }
    maker = _Maker(catalog, seed, guard.holds_any)
    rows = [maker.fill(kind, ways[kind], parents, size) for kind in tracked(kinds, "Making variants")]
    result = Perturbed(
        added=len(maker.new),
        renewed=len(maker.renewed),
        unchanged=sum(row.unchanged for row in rows),
        parents=len(parents),
        seed=seed,
        misspellings=typist.misspellings if "typos" in kinds else None,
        kinds=rows,
    )
    if maker.left_behind:
        result.notes.append(
            f"Still out of use, being edited by hand or impossible to make from today's parent: "
            f"{counted(len(maker.left_behind), 'variant')} ({listed(maker.left_behind)}). Edit or remove them."
        )
    _, changes = revise(catalog, maker.renewed, "update", signature)
    changes.batches = {"variants": maker.new} if maker.new else {}
    guard.clear_records(changes)
    return result, changes


def _known(kinds: Names) -> list[str]:
    named = list(dict.fromkeys(kind.lower() for kind in as_list(kinds))) or list(KINDS)
    if unknown := [kind for kind in named if kind not in KINDS]:
        raise EvalsuiteError(f'The kind "{unknown[0]}" is none of {", ".join(KINDS)}.{suggestion(unknown[0], KINDS)}')
    return named


def _is_chat_as_text(case: Case) -> bool:
    return isinstance(case.input, str) and turns(parsed(case.input)) is not None


def _question(case: Case) -> str | None:
    return question_in(parsed(case.input) if _is_chat_as_text(case) else case.input)


def _asking(case: Case, question: str) -> Any:
    """Its input with another question, in the same form."""
    if _is_chat_as_text(case):
        return json.dumps(with_question(parsed(case.input), question), ensure_ascii=False)
    return with_question(case.input, question)


def _typist(catalog: Catalog) -> typos.Typist:
    cases = catalog.read(entry for entry in catalog.entries if not entry.parent)
    real = (_question(case) or "" for case in cases if case.origin == "sampled")
    clean = (flattened([case.expected, case.input if case.origin == "generated" else None]) for case in cases)
    return typos.learn(real, clean, catalog.settings.perturb)


class _Maker:
    def __init__(self, catalog: Catalog, seed: int, is_personal: Callable[[Case], bool]) -> None:
        self.catalog, self.seed, self.is_personal = catalog, seed, is_personal
        self.asked = {entry.input_hash for entry in catalog.entries}
        self.new: list[Case] = []
        self.renewed: list[tuple[Case, Case]] = []
        self.left_behind: list[str] = []

    def _id(self, parent: str, kind: str) -> str:
        return f"{parent}~{kind}" + (f"-{self.seed}" if self.seed else "")

    def fill(self, kind: str, roughen: Roughen, parents: dict[str, Entry], size: int) -> PerturbedKind:
        catalog, row, skipped = self.catalog, PerturbedKind(kind=kind), Counter[str]()
        outdated = (entry for entry in catalog.variants if entry.id in catalog.outdated and entry.parent in parents)
        for old in catalog.read(outdated):
            if old.generator == GENERATOR + kind:
                row.renewed += self._renew(old, kind, roughen)
        ids = {parent: self._id(parent, kind) for parent in sorted(parents)}
        standing = [case_id for case_id in ids.values() if case_id in catalog.by_id]
        row.unchanged = sum(case_id not in catalog.outdated for case_id in standing)
        order = [
            p for p, case_id in ids.items() if case_id not in catalog.by_id and case_id not in catalog.history.removed
        ]
        Random(f"{self.seed}/{kind}").shuffle(order)
        for parent_id in order:
            if size and row.added + len(standing) >= size:
                break
            (parent,) = catalog.read([parents[parent_id]])
            try:
                variant = self._variant(parent, ids[parent_id], kind, roughen)
            except _Skipped as why:
                skipped[str(why)] += 1
                continue
            self.new.append(variant)
            row.added += 1
            private = catalog.is_private(parent)
            if not row.example or (row.example.private and not private):
                before, after = _question(parent), _question(variant)
                row.example = Example(id=variant.id, before=before or "", after=after or "", private=private)
        row.skipped = dict(skipped.most_common())
        return row

    def _renew(self, old: Case, kind: str, roughen: Roughen) -> bool:
        history = self.catalog.whole_history.changes.get(old.id, ())
        by_hand = any(
            decision.action == "edit" and change.fingerprint_before and old.parent not in decision.cases
            for decision, change in history
        )
        (parent,) = self.catalog.read(self.catalog.require([old.parent or ""]))
        self.asked.discard(old.hash_of("input"))
        try:
            if not by_hand:
                new = self._variant(parent, old.id, kind, roughen)
                kept = {"date": old.date, "tags": old.tags, "metadata": old.metadata}
                self.renewed.append((old, stamped(new.model_copy(update=kept), stamp_in(new.metadata))))
                return True
        except _Skipped:
            pass
        self.asked.add(old.hash_of("input"))
        self.left_behind.append(old.id)
        return False

    def _variant(self, parent: Case, case_id: str, kind: str, roughen: Roughen) -> Case:
        if parent.hashes or self.catalog.storable(parent) != parent:
            raise _Skipped("whose text is not stored")
        if (before := _question(parent)) is None:
            raise _Skipped("with no question in the input")
        after = roughen(before, Random(case_id))
        if not after.strip() or after.split() == before.split():
            raise _Skipped("with nothing to change")
        variant = Case(
            id=case_id,
            origin="generated",
            date=self.catalog.clock.today,
            input=_asking(parent, after),
            expected=parent.expected,
            native=parent.native,
            parent=parent.id,
            generator=GENERATOR + kind,
            tags=(TAG,),
            **{field: getattr(parent, field) for field in INHERITED},
        )
        if parent.native is not None:
            variant.native = native_asking(variant, before, after)
            if variant.native is None:
                raise _Skipped("whose native test would not ask the new question")
        # Masking the variant would not do: a typo can hide an address from the search, or make one of a stand-in.
        if self.catalog.is_private(parent) and (self.is_personal(parent) or self.is_personal(variant)):
            raise _Skipped("with personal data")
        # Some harnesses' results are matched by input, so no two cases may come to share one.
        if variant.hash_of("input") in self.asked:
            raise _Skipped("that would repeat another case's input")
        self.asked.add(variant.hash_of("input"))
        return stamped(variant, parent.fingerprint)
