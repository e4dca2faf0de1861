"""Carrying out people's choices, all or none."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.locate import Place
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.lifecycle.cases.editing import with_new_answers_linked
from evalsuite.lifecycle.cases.personal_data import PersonalDataGuard
from evalsuite.lifecycle.cases.removal import remove_cases
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.lifecycle.expectations.check.results import Flaw
from evalsuite.lifecycle.expectations.repair.choices import Choice
from evalsuite.lifecycle.expectations.repair.confirming import TodaysDocs
from evalsuite.lifecycle.expectations.repair.results import Repaired
from evalsuite.lifecycle.expectations.repair.tasks import Task, check_tasks, stale_tasks
from evalsuite.model.case import Case, Source, digest
from evalsuite.model.decisions import Dismissal, DismissedFinding
from evalsuite.model.record import Signature


def to_check_again(catalog: Catalog, choices: Sequence[Choice]) -> tuple[list[str], list[str]]:
    """The ids, and the kinds of finding, that choices about `check` are about."""
    known = {entry.id for entry in catalog.entries}
    own = [choice for choice in choices if choice.gate == "check" and choice.id in known]
    return [choice.id for choice in own], sorted({kind for choice in own for kind in choice.kinds})


def _shaped_like(old: object, new: object) -> object:
    """People type text. Where the answer was a number, a list or an object, the JSON for another one is that."""
    if not isinstance(new, str) or isinstance(old, str | None):
        return new
    try:
        value = json.loads(new, parse_constant=str)
    except ValueError:
        return new
    return value if type(value) is type(old) or {type(value), type(old)} == {int, float} else new


class Settlement:
    """A choice counts only while its case and the evidence are as the person saw them."""

    def __init__(
        self,
        catalog: Catalog,
        corpus: Callable[[], Corpus | None],
        docs: Callable[[], TodaysDocs],
        flaws: Sequence[Flaw],  # what `check` finds now, about the cases of `to_check_again`
    ) -> None:
        self._catalog, self._docs, self._flaws, self._corpus = catalog, docs, flaws, corpus
        self._guard = PersonalDataGuard(catalog, corpus)
        self._result, self._changes = Repaired(), Changes()

    def settle(self, choices: Sequence[Choice], signature: Signature) -> tuple[Repaired, Changes]:
        """One decision for each action, cause, reason and reviewer."""
        tasks, batches = self._tasks(choices), defaultdict(list)
        for choice in choices:
            task = tasks.get(choice.id)
            if task and task.state == choice.state and (case := self._as_chosen(task.case, choice)):
                cause = choice.cause or task.likely_cause
                batches[choice.gate, choice.action, cause, choice.reason, choice.reviewer].append((task, case))
            else:
                self._result.outdated.append(choice.id)
        for (gate, action, cause, reason, reviewer), batch in batches.items():
            by = signature.by if reviewer in (None, signature.by) else f"{reviewer}, merged by {signature.by}"
            if (gate, action) == ("check", "confirm"):
                signed = replace(signature, by=by, reason=reason or "The answer is right")
                self._dismiss([task for task, _ in batch], signed)
                continue
            signed = replace(signature, by=by, cause=cause, reason=reason or cause.replace("_", " ").capitalize())
            if action == "remove":
                self._remove([task.case.id for task, _ in batch], signed)
            else:
                self._revise([(task.case, case) for task, case in batch], action, gate == "stale", signed)
        # A variant changes with its parent, and may have a choice of its own as well.
        removed = dict.fromkeys(self._changes.removed)
        self._changes.removed = list(removed)
        self._changes.replaced = list({c.id: c for c in self._changes.replaced if c.id not in removed}.values())
        self._result.notes += self._guard.finish(self._changes, "Nothing was changed.")
        return self._result, self._changes

    def _tasks(self, choices: Sequence[Choice]) -> dict[str, Task]:
        catalog = self._catalog.visible()
        stale = [choice.id for choice in choices if choice.gate == "stale"]
        kinds = {choice.id: choice.kinds for choice in choices}
        tasks = stale_tasks(catalog, stale, self._docs(), with_candidates=False) if stale else []
        tasks += check_tasks(catalog, [flaw for flaw in self._flaws if flaw.kind in kinds.get(flaw.id, ())])
        return {task.case.id: task for task in tasks}

    def _as_chosen(self, case: Case, choice: Choice) -> Case | None:
        """None if the chosen passage is no longer in the docs."""
        if choice.action == "edit":
            case = case.with_fields({"expected": _shaped_like(case.expected, choice.expected)})
        if not choice.source:
            return case
        source = self._source(*choice.source)
        return case.model_copy(update={"sources": (*case.sources, source)}) if source else None

    def _source(self, path: str, text_hash: str) -> Source | None:
        from evalsuite.corpus.linking import source_at

        today = self._docs().tracker.today
        blocks = today.page(path).blocks if path in today.pages else []
        return next((source_at(today, Place(path, [b])) for b in blocks if digest(b.text) == text_hash), None)

    def _revise(self, pairs: list[tuple[Case, Case]], action: str, tie: bool, signature: Signature) -> None:
        pairs, notes = self._docs().tie(pairs, drop_gone=True) if tie else (pairs, [])
        may_be_stale = set() if tie else {old.id for old, _ in pairs}
        pairs, link_notes = with_new_answers_linked(self._catalog, pairs, self._corpus, may_be_stale)
        result, changes = revise(self._catalog, self._guard.revised(pairs), action, signature)
        (self._result.edited if action == "edit" else self._result.confirmed).extend(old.id for old, _ in pairs)
        self._add(changes, notes + link_notes + result.notes)

    def _remove(self, ids: list[str], signature: Signature) -> None:
        result, changes = remove_cases(self._catalog, ids, False, signature)
        self._result.removed += ids
        self._add(changes, result.notes)

    def _dismiss(self, tasks: list[Task], signature: Signature) -> None:
        ids = tuple(task.case.id for task in tasks)
        findings = tuple(DismissedFinding(id=f.id, kind=f.kind, state=f.state) for task in tasks for f in task.flaws)
        self._result.confirmed += ids
        self._changes.decisions.append(Dismissal(**signature.on("dismiss"), cases=ids, findings=findings))

    def _add(self, changes: Changes, notes: list[str]) -> None:
        self._changes.replaced += changes.replaced
        self._changes.removed += changes.removed
        self._changes.decisions += changes.decisions
        self._result.notes += notes
