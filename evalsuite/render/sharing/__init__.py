"""A result as it may be posted. Text is withheld unless its model declares it safe, so no description can leak it."""

import re
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import is_dataclass
from datetime import date
from functools import cache, cached_property
from numbers import Number
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from evalsuite.model.ids import public_id
from evalsuite.model.sharing import WITHHELD, Rule, Shown
from evalsuite.render.sharing.sentences import Censor

if TYPE_CHECKING:
    from evalsuite.catalog.catalog import Catalog

T = TypeVar("T")
M = TypeVar("M")

_WORD = re.compile(r"[^\W_]+")
_SERIAL = re.compile(r"[-_/ ]\d{1,6}$")


class Sharing(Generic[T]):
    """A sentence can mention cases and classes that no field holds, so `suite` gives them, if it comes to that."""

    def __init__(self, subject: T, suite: Callable[[], "Catalog | None"] = lambda: None) -> None:
        self._subject, self._suite = subject, cache(suite)
        self._public_id = cache(self._shown_as)

    def shared(self) -> T:
        """A copy of the subject that holds no user's words."""
        return self._model(self._subject)

    def _shown_as(self, case_id: str) -> str:
        """An id that only numbers the cases of a class stays, however long the class's name is."""
        public = public_id(case_id)
        return case_id if public != case_id and _SERIAL.sub("", case_id) in self._known[Shown.NAME] else public

    def _model(self, value: M) -> M:
        twin = copy(value)
        for name, kind, held in _fields(value):
            vars(twin)[name] = self._as(kind, held)
        if isinstance(twin, BaseModel) and twin.model_extra:
            twin.model_extra.clear()
        return twin

    def stand_ins(self) -> dict[str, str]:
        """Each stand-in that the subject can show, and its id."""
        return {public: one for one in self._known[Shown.ID] if (public := self._public_id(one)) != one}

    def _as(self, kind: Shown, value: Any) -> Any:
        if value is None or kind is Shown.SETTINGS or isinstance(value, int | float | date):
            return value
        if isinstance(value, str):
            return self._text(kind, value)
        if _has_fields(value):
            return self._model(value)
        if isinstance(value, Mapping):
            return {
                (f"{WITHHELD} {number}" if kind is Shown.PRIVATE else self._as(kind, key)): self._as(kind, item)
                for number, (key, item) in enumerate(value.items(), 1)
            }
        if isinstance(value, list | tuple | set | frozenset):
            items = [self._as(kind, item) for item in value]
            return getattr(value, "_make", type(value))(items)
        return value if isinstance(value, Number) else WITHHELD

    def _text(self, kind: Shown, text: str) -> str:
        if not text or kind in (Shown.NAME, Shown.OWN):
            return text
        if kind is Shown.ID:
            return self._public_id(text)
        if kind is Shown.DOCS:
            return WITHHELD if self._is_unverified(text) else text
        return self._censor.sentence(text) if kind is Shown.SENTENCE else WITHHELD

    def _is_unverified(self, text: str) -> bool:
        words = set(_WORD.findall(text.lower()))
        return any(words <= quote for quote in self._unverified_quotes)

    @cached_property
    def _unverified_quotes(self) -> set[frozenset[str]]:
        """The words of each quote that came with a line number, and was stored without a look at the docs."""
        catalog = self._suite()
        cases = catalog.read(entry for entry in catalog.entries if entry.has_sources) if catalog else []
        sources = (source for case in cases for source in case.sources if source.anchored and not source.extent)
        return {frozenset(_WORD.findall(source.quote.lower())) for source in sources if source.quote}

    @cached_property
    def _known(self) -> dict[Shown, set[str]]:
        known = {Shown.ID: set[str](), Shown.NAME: set[str]()}
        if catalog := self._suite():
            known[Shown.ID].update(catalog.by_id, catalog.whole_history.removed)
            known[Shown.NAME].update(catalog.classes.declared, (entry.class_ for entry in catalog.entries))

        def visit(kind: Shown, value: Any) -> None:
            if isinstance(value, str):
                known.get(kind, set()).add(value)
            elif kind is Shown.SETTINGS:
                return
            elif _has_fields(value):
                known[Shown.NAME].update(getattr(value, "names_within", ()))
                for _, own, held in _fields(value):
                    visit(own, held)
            elif isinstance(value, Mapping | list | tuple | set | frozenset):
                for item in (*value, *value.values()) if isinstance(value, Mapping) else value:
                    visit(kind, item)

        visit(Shown.PRIVATE, self._subject)
        return known

    @cached_property
    def _censor(self) -> Censor:
        return Censor(self._known[Shown.ID], self._known[Shown.NAME], self._public_id)


def _has_fields(value: object) -> bool:
    return isinstance(value, BaseModel) or is_dataclass(value)


def _fields(owner: Any) -> Iterator[tuple[str, Shown, Any]]:
    """Each field's name, its kind, and what is to be made of it."""
    model: type = type(owner)
    for name, rule, untyped in _rules(model):
        if (value := getattr(owner, name)) is None:
            continue
        if not isinstance(rule, Shown):
            yield name, *rule(owner, value)
        elif rule is Shown.PRIVATE and untyped:  # even a number in it can be a user's
            is_collection = untyped is not Any and isinstance(value, dict | list | tuple)
            yield name, rule, type(value)() if is_collection else WITHHELD
        else:
            yield name, rule, value


@cache
def _rules(model: type) -> list[tuple[str, Rule, Any]]:
    return [
        (
            name,
            declared(model, name) or (Shown.PRIVATE if holds_text(hint) else Shown.OWN),
            hint if hint is Any or Any in leaves(hint) else None,
        )
        for name, hint in hints(model).items()
    ]


def declared(model: type, field: str) -> Rule | None:
    """What the model, or one that it extends, says of a field. A class's name is safe in any."""
    rules = (vars(base).get("shared", {}).get(field) for base in model.__mro__)
    return Shown.NAME if field == "class_" else next(filter(None, rules), None)


def hints(model: type) -> dict[str, Any]:
    """The type of each field of a model or dataclass."""
    if issubclass(model, BaseModel):
        return {name: field.annotation for name, field in model.model_fields.items()}
    return {name: hint for name, hint in get_type_hints(model).items() if get_origin(hint) is not ClassVar}


def leaves(hint: Any) -> list[Any]:
    """The types that a type is built from. A Literal has none, since its words are evalsuite's."""
    if get_origin(hint) is Literal:
        return []
    parts = (hint.__origin__,) if hasattr(hint, "__metadata__") else get_args(hint)
    return [leaf for part in parts if part is not ... for leaf in leaves(part)] if parts else [hint]


def holds_text(hint: Any) -> bool:
    """Whether a field of this type can hold anything but figures, dates and models."""
    return not all(
        isinstance(leaf, type)
        and (
            issubclass(leaf, int | float | date | BaseModel | None)
            or is_dataclass(leaf)
            or leaf.__name__ == "AwareDatetime"
        )
        for leaf in leaves(hint)
    )
