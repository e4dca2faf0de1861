"""The one check on the way in: personal data of real cases is stored only as the suite's setting says."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.model.case import Case
from evalsuite.model.decisions import CaseChange, Changing
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.ids import public_id
from evalsuite.model.settings import PERSONAL_DATA
from evalsuite.model.wording import counted, listed
from evalsuite.text.personal_data import Kind, digits_of, find
from evalsuite.text.stand_ins import Chosen, masked

Pair = tuple[Case, Case]

_NAMES = ("id", "parent", "cluster", "tags")
_CHANGEABLE = ("cluster", "tags", "input", "expected", "native", "metadata", "generator", "sources")
_FREE_TEXT = ("id", "parent", *_CHANGEABLE)
_SHOWN_PLACES = 10
_NATIONAL_DIGITS = 9  # the end of a phone number, which stays when its country code is left out


class PersonalDataFound(EvalsuiteError):
    """The suite has not chosen what to do with personal data. `found` says how much there is, and where."""

    def __init__(self, found: str, outcome: str) -> None:
        self.found = found
        super().__init__(
            f"{found}\nGit never forgets, so choose once for the suite. Pass --personal-data mask to store stand-ins, "
            f"or --personal-data keep to store it as it is. Either is saved as personal_data in evalsuite.yaml, "
            f"where you can also set it. {outcome}"
        )


class PersonalDataGuard:
    """Masks what one job is about to store. Until the suite has chosen, `finish` then refuses the job."""

    def __init__(self, catalog: Catalog, corpus: Callable[[], Corpus | None], choice: str | None = None) -> None:
        if choice not in (None, *PERSONAL_DATA):
            raise EvalsuiteError(f'personal_data is mask or keep, not "{choice}".')
        self._catalog, self._corpus = catalog, corpus
        self.choice = choice or catalog.settings.personal_data
        self._found: dict[str, set[tuple[Kind, str]]] = {}  # by place
        self._seen: set[tuple[Kind, str]] = set()
        self._masked_whole: set[str] = set()

    @cached_property
    def _in_the_docs(self) -> set[str]:
        corpus, public = self._corpus(), set[str]()
        for text in map(corpus.working_tree.text, corpus.working_tree.pages) if corpus else ():
            public |= {_spelling(kind, text[start:end]) for kind, start, end in find(text)}
            # The docs may give a number without the words that mark it as a phone number.
            public |= {_spelling("phone number", run) for run in re.findall(r"\d(?:[ .()/-]{0,2}\d){6,14}", text)}
        return public

    def _is_personal(self, kind: Kind, value: str) -> bool:
        return _spelling(kind, value) not in self._in_the_docs

    def _noting(self, place: Callable[[], str]) -> Chosen:
        def chosen(kind: Kind, value: str) -> bool:
            if is_personal := self._is_personal(kind, value):
                self._found.setdefault(place(), set()).add((kind, value))
                self._seen.add((kind, value))
            return is_personal

        return chosen

    def holds_any(self, case: Case) -> bool:
        """Whether the case has personal data that the suite has not chosen to keep."""
        return self.choice != "keep" and _with_stand_ins(case, _FREE_TEXT, self._is_personal) is not case

    def would_mask(self, case: Case) -> bool:
        """Whether a stored case has personal data in a field that can change."""
        case = self._catalog.storable(case)
        return _with_stand_ins(case, _CHANGEABLE, self._is_personal) is not case

    def new_id(self, case_id: str, place: str) -> str:
        """The id under which a new real case is stored or recorded."""
        if (hashed := self._hashed_id(case_id)) != case_id or self.choice == "keep" or self._is_stored(case_id):
            return hashed
        return str(_masked_field("id", case_id, self._noting(lambda: place)))

    def _is_stored(self, case_id: str) -> bool:
        return case_id in self._catalog.by_id or case_id in self._catalog.history.removed

    def _hashed_id(self, case_id: str) -> str:
        """Harnesses name tests by their inputs, so a suite that stores no text stores no such id either."""
        return case_id if self._catalog.settings.store_text or self._is_stored(case_id) else public_id(case_id)

    def new_case(self, case: Case, place: Callable[[], str]) -> Case:
        """A new real case, or a variant of one, as it may be stored."""
        ids = {"id": case.id, "parent": case.parent}
        if hashed := {field: new for field, own in ids.items() if own and (new := self._hashed_id(own)) != own}:
            case = case.model_copy(update=hashed)
        if self.choice == "keep":
            return case
        is_linked = case.parent in self._catalog.by_id  # to an id that is stored already
        fields = [field for field in (("id", *_CHANGEABLE) if is_linked else _FREE_TEXT) if field not in hashed]
        return _with_stand_ins(case, fields, self._noting(place))

    def revised(self, pairs: Sequence[Pair], places: dict[str, str] | None = None, whole: bool = False) -> list[Pair]:
        """The changed fields as they may be stored. With `whole`, or in a case that becomes real, every field."""
        if self.choice == "keep":
            return list(pairs)
        catalog = self._catalog
        now = catalog.including(new for old, new in pairs if (old.origin, old.parent) != (new.origin, new.parent))
        now = now if len(now.entries) > len(catalog.entries) else catalog
        turned = [old.id for old, new in pairs if now.is_private(new) and not catalog.is_private(old)]
        given = {old.id for old, _ in pairs}
        variants = catalog.read(entry for entry in catalog.variants_of(turned) if entry.id not in given)
        cleared = []
        for old, new in (*pairs, *zip(variants, variants, strict=True)):
            if now.is_private(new):
                fields = list(_CHANGEABLE)
                if whole or not catalog.is_private(old):
                    self._masked_whole.add(old.id)
                else:
                    fields = [field for field in fields if getattr(old, field) != getattr(new, field)]
                place = (places or {}).get(old.id) or _named(old.id)
                new = _with_stand_ins(now.storable(new), fields, self._noting(partial(str, place)))
            if old.id in given or new != old:
                cleared.append((old, new))
        return cleared

    def finish(self, changes: Changes, outcome: str) -> list[str]:
        """Clear the records too, and save the choice. Returns notes."""
        self.clear_records(changes)
        if self._found and not self.choice:
            places = [f"  {place}: {_tally(found)}" for place, found in self._found.items()]
            rest = [f"  ...and {len(places) - _SHOWN_PLACES:,} more."] if places[_SHOWN_PLACES:] else []
            headline = f"This would store personal data of real cases: {self._total()}."
            raise PersonalDataFound("\n".join([headline, *places[:_SHOWN_PLACES], *rest]), outcome)
        notes = [f"Masked {self._total()}."] if self._found else []
        if self.choice != self._catalog.settings.personal_data:
            changes.settings["personal_data"] = self.choice
            notes.append(f"From now on, evalsuite.yaml says personal_data: {self.choice}.")
        return notes

    def _total(self) -> str:
        return _tally(one for found in self._found.values() for one in found)

    def clear_records(self, changes: Changes) -> None:
        """A record keeps what a field held before, which may date from before the choice."""
        if self.choice == "keep":
            return
        by_id = self._catalog.by_id
        real = self._masked_whole | {case.id for case in changes.replaced if self._catalog.is_private(by_id[case.id])}
        for decision in changes.decisions:
            for change in decision.changes if isinstance(decision, Changing) else ():
                if change.id in real:
                    change.before = self._cleared(change).before
        for record in self._catalog.whole_history.decisions if self._masked_whole else ():
            if not isinstance(record, Changing):
                continue
            cleared = tuple(self._cleared(c) if c.id in self._masked_whole else c for c in record.changes)
            if cleared != record.changes:
                changes.decisions.append(record.model_copy(update={"changes": cleared}))

    def _cleared(self, change: CaseChange) -> CaseChange:
        def chosen(kind: Kind, value: str) -> bool:
            return (kind, value) in self._seen or self._noting(lambda: f"the record of {_named(change.id)}")(
                kind, value
            )

        sides = {
            side: {field: _masked_field(field, value, chosen) for field, value in getattr(change, side).items()}
            for side in ("before", "after")
        }
        return change.model_copy(update=sides)


def same_but_for_masking(field: str, one: Any, other: Any) -> bool:
    """Whether two values of a field are the same once both have stand-ins, whatever the docs say."""
    return bool(one == other or _masked_field(field, one, _always) == _masked_field(field, other, _always))


def _always(kind: Kind, value: str) -> bool:
    return True


def _masked_field(field: str, value: Any, chosen: Chosen) -> Any:
    if field != "sources":
        return masked(value, chosen, is_name=field in _NAMES) if field in _FREE_TEXT else value
    # A quote that was found in the docs has an extent.
    return value and [
        source | {"quote": masked(source["quote"], chosen)}
        if source.get("quote") and not source.get("extent")
        else source
        for source in value
    ]


def _with_stand_ins(case: Case, fields: Collection[str], chosen: Chosen) -> Case:
    """The very same object if nothing is masked."""
    update = {}
    for field in fields:
        if value := getattr(case, field):
            if field == "sources":
                value = [source.model_dump(exclude_defaults=True) for source in value]
            if (new := _masked_field(field, value, chosen)) != value:
                update[field] = new
    if "input" in update:
        update["masked_from"] = case.masked_from or case.hash_of("input")
    return case.with_fields(update) if update else case


def _spelling(kind: Kind, value: str) -> str:
    """One for all the ways to write it."""
    if kind == "phone number":
        return digits_of(value)[-_NATIONAL_DIGITS:]
    return digits_of(value) if kind == "card number" else value.casefold()


def _named(case_id: str) -> str:
    return f'case "{masked(case_id, is_name=True)}"'


def _tally(found: Iterable[tuple[Kind, str]]) -> str:
    kinds = Counter(kind for kind, _ in found)
    return listed(counted(number, kind) for kind, number in sorted(kinds.items()))
