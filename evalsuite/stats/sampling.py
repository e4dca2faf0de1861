"""Random orders whose first few, however many, make an even sample. A plain random sample can miss a whole class."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import zip_longest
from random import Random
from typing import TypeVar

T = TypeVar("T")


def spread(items: Sequence[T], seed: str) -> list[T]:
    """Evenly over the list. The random start gives every item the same chance of every place."""
    chance = Random(seed).random  # the one method that stays the same in every version of Python

    def by_halves(part: Sequence[T]) -> list[T]:
        if len(part) < 2:
            return list(part)
        halves = [by_halves(part[: len(part) // 2]), by_halves(part[len(part) // 2 :])]
        pairs = zip_longest(*(halves if chance() < 0.5 else halves[::-1]))
        return [item for pair in pairs for item in pair if item is not None]

    start = int(chance() * len(items))
    return by_halves([*items[start:], *items[:start]])


def in_proportion(items: Iterable[tuple[T, Hashable]], seed: str) -> list[T]:
    """Of items and their classes: each class in its own order, taking turns by their sizes."""
    classes = defaultdict(list)
    for item, name in items:
        classes[name].append(item)
    turns: dict[T, float] = {}
    for members in classes.values():
        offset = Random(f"{seed} {members[0]}").random()  # not by the class's name, which can change
        turns |= {item: (number + offset) / len(members) for number, item in enumerate(members)}
    return sorted(turns, key=turns.__getitem__)
