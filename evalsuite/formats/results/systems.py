"""Choosing one system's or one scorer's rows. Pooled, they would pass for trials."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from evalsuite.model.errors import BadInput
from evalsuite.model.wording import listed

System = tuple[str, ...]  # such as a provider and a prompt


class ChosenRows(NamedTuple):
    rows: list[int] | None  # None for all
    names: list[str]
    found: bool  # whether the wanted one is among them
    name_of: dict[System, str]
    only: str | None = None  # the chosen one, where there was a choice


def chosen_rows(
    file: str, ids: Sequence[Any], systems: Sequence[System], wanted: str | None, option: str
) -> ChosenRows:
    """The rows of the one system that was asked for, where a file holds several."""
    distinct = [system for system in dict.fromkeys(systems) if any(system)]
    varying = [n for n, parts in enumerate(zip(*distinct, strict=False)) if len(set(parts)) > 1] or [0]
    names = {system: "/".join(system[n] for n in varying if system[n]) for system in distinct}
    matches = [system for system in distinct if wanted in (names[system], "/".join(system))]
    matches = matches or [system for system in distinct if wanted in system]
    offered = sorted(names.values())
    if len(matches) == 1:
        return ChosenRows(
            [row for row, one in enumerate(systems) if one == matches[0]], offered, True, names, names[matches[0]]
        )
    if len(distinct) > 1:
        named = {(str(case_id), system) for case_id, system in zip(ids, systems, strict=True) if any(system)}
        if matches or len(named) > len({case_id for case_id, _ in named}):
            choices = listed((f'"{name}"' for name in sorted(names[one] for one in matches or distinct)), 20)
            raise BadInput([f"{file} holds the same cases for each of {choices}. Choose one with {option}."])
    return ChosenRows(None, offered, False, names)
