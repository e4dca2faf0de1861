"""manifests/classes.yaml, and which spellings are one class."""

from collections.abc import Iterable, Mapping
from typing import Literal
from unicodedata import normalize

from pydantic import Field, field_validator

from evalsuite.model.base import Model
from evalsuite.model.errors import EvalsuiteError, suggestion


class ClassInfo(Model):
    description: str | None = None
    aliases: tuple[str, ...] = Field((), description="Other names that mean this class.")
    sampleable: bool = Field(True, description="False when traffic can never cover it, so that it never retires.")
    fidelity: Literal["high", "medium", "low"] | None = Field(
        None, description="How much its generated cases resemble real ones."
    )
    critical: bool = Field(False, description="A significant drop in this class alone blocks a release.")
    absence: str | None = Field(None, description="Why it is accepted that nothing covers this class.")
    pinned: bool = Field(False, description="It quotes old docs on purpose, so it is never stale.")

    @field_validator("fidelity", mode="before")
    @classmethod
    def _in_any_case(cls, fidelity: object) -> object:
        return fidelity.lower() if isinstance(fidelity, str) else fidelity


def class_key(name: str) -> str:
    """The form in which two spellings of a class's name are equal."""
    return normalize("NFKC", name).strip().casefold()


class Classes:
    """A class goes by its spelling in classes.yaml, else by the first spelling met."""

    def __init__(self, declared: Mapping[str, ClassInfo]) -> None:
        self._declared = {name.strip(): info for name, info in declared.items()}
        self._by_key: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}
        for name, info in declared.items():
            for spelling in (name, *info.aliases):
                owner = self._by_key.setdefault(class_key(spelling), name.strip())
                if owner != name.strip():
                    raise ValueError(f'"{spelling}" names both "{owner}" and "{name}"')

    @property
    def declared(self) -> Iterable[str]:
        return self._declared.keys()

    @property
    def critical(self) -> list[str]:
        return sorted(name for name, info in self._declared.items() if info.critical)

    @property
    def pinned(self) -> set[str]:
        return {name for name, info in self._declared.items() if info.pinned}

    def name(self, spelling: str) -> str:
        if spelling not in self._by_spelling:
            tidy = normalize("NFC", spelling).strip()
            self._by_spelling[spelling] = self._by_key.setdefault(class_key(spelling), tidy)
        return self._by_spelling[spelling]

    def find(self, spelling: str) -> str | None:
        return self._by_key.get(class_key(spelling))

    def require(self, spelling: str) -> str:
        if name := self.find(spelling):
            return name
        raise EvalsuiteError(f'There is no class "{spelling}".{suggestion(spelling, set(self._by_key.values()))}')

    def info(self, name: str) -> ClassInfo:
        return self._declared.get(name) or ClassInfo()
