"""Several lines with one id, as a merge leaves them: the one case that they stand for, or where they differ."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from evalsuite.catalog.history import History
from evalsuite.catalog.recorded import comparable, values_of, with_values
from evalsuite.model.case import TEXT_FIELDS, UNSORTED, Case, Entry
from evalsuite.model.classes import Classes
from evalsuite.model.errors import BadInput
from evalsuite.model.variants import GENERATOR, INHERITED, stamp_in
from evalsuite.model.wording import quoted

# Each comes from one copy. A question from one branch with the answer from another is a case that nobody has seen.
_SUBSTANCE = (*TEXT_FIELDS, "expected_from", "origin", "adjudicated", "parent")
_ANCHOR = ("sources", "corpus_commit")
_GROUPED = (*_SUBSTANCE, *_ANCHOR, "masked_from", "unlinked")  # which go with the input and the answer
_LABELLED = ("class", "expected", "expected_from", "adjudicated", "targeted")


class Copies:
    """The copies of one case. `parent` is what the suite has of the case that it is a variant of."""

    def __init__(self, cases: Sequence[Case], history: History, classes: Classes, parent: Case | None = None) -> None:
        self.cases, self._classes, self._parent = cases, classes, parent
        self._values = [values_of(case) for case in cases]
        self._changes = history.changes.get(cases[0].id, [])
        self._labelled = cases[0].id in history.labelled
        others = dict.fromkeys(f for values in self._values for f in values if f not in _GROUPED)
        self._givers: dict[tuple[str, ...], int | None] = {}  # for each group of fields, the copy that gives it
        self.differing: list[str] = []
        for group in (_SUBSTANCE, _ANCHOR, *((field,) for field in others)):
            if differing := [field for field in group if len(self._having(field, self._said(field)[0])) < len(cases)]:
                fit = set.intersection(*map(self._prevailing, differing))
                self._givers[group] = min(fit) if fit else self._best_variant(differing)
                self.differing += differing if self._givers[group] is None else []

    def merged(self, preferred: int = 0) -> Case:
        """The one case. The `preferred` copy gives the fields that really differ."""
        values: dict[str, Any] = {}
        for group, giver in self._givers.items():
            given = self._values[preferred if giver is None else giver]
            values |= {field: given.get(field) for field in group if given.get(field) != self._values[0].get(field)}
            if "input" in group and "input" in values:
                values["masked_from"] = given.get("masked_from")
        return with_values(self.cases[0], values) if values else self.cases[0]

    def _said(self, field: str) -> list[Any]:
        return [comparable(field, values.get(field), self._classes) for values in self._values]

    def _having(self, field: str, value: Any) -> set[int]:
        return {number for number, said in enumerate(self._said(field)) if said == value}

    def _prevailing(self, field: str) -> set[int]:
        """The copies whose value stands against the others'. None does where they really differ."""
        changes = [(decision.action, change) for decision, change in self._changes if field in change.after]
        decided = [comparable(field, change.after[field], self._classes) for _, change in changes]

        def gives_way(number: int, value: Any) -> bool:
            # A labelling replaces what the bot said. It does not overrule other people who found that right.
            replaced = (
                comparable(field, change.before.get(field), self._classes)
                for action, change in changes
                if not (action == "label" and self.cases[number].adjudicated)
            )
            return value in replaced or (value not in decided and self._is_default(number, field))

        standing = [v for number, v in enumerate(self._said(field)) if v in decided[-1:] or not gives_way(number, v)]
        if not standing or any(value != standing[0] for value in standing):
            return set()
        # A value that no decision replaced must not win by the mere fact that the decided one is gone.
        return self._having(field, standing[0]) if not decided or standing[0] == decided[-1] else set()

    def _is_default(self, number: int, field: str) -> bool:
        """Whether this copy's value is only what a case has until somebody says more."""
        case, value = self.cases[number], self._values[number].get(field)
        if self._labelled and not case.adjudicated and field in _LABELLED:
            return any(other.adjudicated for other in self.cases)
        if field == "date":  # an import or `perturb` that was given none took its own day
            return case.date > min(other.date for other in self.cases) or self._was_changed("date")
        if field == "targeted":  # a case that a fair draw picked too belongs in the score
            return self._labelled and case.targeted and any(c.adjudicated and not c.targeted for c in self.cases)
        if field == "class":
            return case.class_ == self._classes.find(UNSORTED)
        return value is None and field not in _SUBSTANCE

    def _was_changed(self, field: str) -> bool:
        return any(field in change.after for _, change in self._changes)

    def _best_variant(self, fields: Sequence[str]) -> int | None:
        """What `perturb` made is nobody's judgement, so the copy that fits today's parent best will do."""
        parent = self._parent
        if not (parent and all((case.generator or "").startswith(GENERATOR) for case in self.cases)):
            return None
        if any(map(self._was_changed, fields)):
            fitting = [n for n, case in enumerate(self.cases) if stamp_in(case.metadata) == parent.fingerprint]
            return fitting[0] if len(fitting) == 1 else None

        def fit(number: int) -> tuple[bool, int]:
            case = self.cases[number]
            shared = sum(getattr(case, field) == getattr(parent, field) for field in INHERITED)
            return stamp_in(case.metadata) == parent.fingerprint, shared

        best = max(range(len(self.cases)), key=fit)
        # Variants of one version of a parent have one answer, unless somebody changed it by hand.
        stamps = {stamp_in(case.metadata) for case in self.cases}
        return None if "expected" in fields and len(stamps) == 1 else best


class Dispute(NamedTuple):
    """Copies that really differ."""

    places: list[Entry]
    fields: list[str]
    versions: list[Case]  # the case as it would be, if the copy in each place were kept

    def __str__(self) -> str:
        sides = (
            f"\n    {place.file}, line {place.line}: "
            + ", ".join(f"{field} {self._shown(field, version)}" for field in self.fields)
            for place, version in zip(self.places, self.versions, strict=True)
        )
        return f'The copies of "{self.places[0].id}" differ:' + "".join(sides)

    def _shown(self, field: str, version: Case) -> str:
        value = values_of(version).get(field)
        # From just before the first difference, or two long answers would look alike.
        letters = zip(*(str(values_of(one).get(field)) for one in self.versions), strict=False)
        start = max(0, len(list(takewhile(lambda same: len(set(same)) == 1, letters))) - 30)
        return "(empty)" if value is None else quoted(f"...{str(value)[start:]}" if start else value)


def unsettled(disputes: Sequence[Dispute]) -> BadInput:
    """The refusal that shows both sides of each dispute, and the command that settles them."""
    remedy = (
        "Choose a side with `evalsuite reconcile --keep FILE --reason TEXT`. "
        "Add ids to choose case by case, and write FILE:LINE where both copies are in one file."
    )
    return BadInput(list(map(str, disputes)), remedy) if len(disputes) > 1 else BadInput([f"{disputes[0]}\n{remedy}"])
