"""Choosing one system's or one scorer's rows. Pooled, they would pass for trials."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from evalsuite.model.errors import BadInput
from evalsuite.model.wording import listed

Variant = tuple[str, ...]  # such as a provider and a prompt


class Choice(NamedTuple):
    rows: list[int] | None  # None for all
    names: list[str]
    found: bool  # whether the wanted one is among them
    only: str | None = None  # the chosen one, where there was a choice


def chosen_rows(file: str, ids: Sequence[Any], variants: Sequence[Variant], wanted: str | None, option: str) -> Choice:
    distinct = [variant for variant in dict.fromkeys(variants) if any(variant)]
    varying = [n for n, parts in enumerate(zip(*distinct, strict=False)) if len(set(parts)) > 1] or [0]
    names = {variant: "/".join(variant[n] for n in varying if variant[n]) for variant in distinct}
    matches = [variant for variant in distinct if wanted in (names[variant], "/".join(variant))]
    matches = matches or [variant for variant in distinct if wanted in variant]
    offered = sorted(names.values())
    if len(matches) == 1:
        return Choice([row for row, one in enumerate(variants) if one == matches[0]], offered, True, names[matches[0]])
    if len(distinct) > 1:
        named = {(str(case_id), variant) for case_id, variant in zip(ids, variants, strict=True) if any(variant)}
        if matches or len(named) > len({case_id for case_id, _ in named}):
            choices = listed((f'"{name}"' for name in sorted(names[one] for one in matches or distinct)), 20)
            raise BadInput([f"{file} holds the same cases for each of {choices}. Choose one with {option}."])
    return Choice(None, offered, False)
