"""Give a class another name, or make several classes one.

The old names become aliases. So earlier decisions, later imports and other branches all follow without being rewritten.
"""

from collections.abc import Sequence
from typing import Literal
from unicodedata import normalize

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.lifecycle.cases.results import Renamed
from evalsuite.model.case import UNSORTED
from evalsuite.model.classes import ClassInfo, class_key
from evalsuite.model.decisions import Renaming
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Signature

_FIDELITY_WORST_FIRST = ("low", "medium", "high", None)


def rename_class(catalog: Catalog, old: str, new: str, signature: Signature) -> tuple[Renamed, Changes]:
    """Give a class a name that no other class has."""
    old, new = catalog.classes.require(old), _tidy(new)
    if new == old:
        raise EvalsuiteError(f'"{old}" has that name already.')
    if (other := catalog.classes.find(new)) not in (None, old):
        raise EvalsuiteError(
            f'There is a class "{other}" already. To make the two one: `evalsuite class merge OLD --into NEW`'
        )
    return _move(catalog, [old], new, "rename", signature)


def merge_classes(catalog: Catalog, names: Sequence[str], into: str, signature: Signature) -> tuple[Renamed, Changes]:
    """Make these classes part of another, which is new only if there are several."""
    olds = list(dict.fromkeys(map(catalog.classes.require, names)))
    new = (catalog.classes.find(into) or _tidy(into)) if len(olds) > 1 else catalog.classes.require(into)
    if not (olds := [name for name in olds if name != new]):
        raise EvalsuiteError(f'Name another class to merge into "{new}".')
    return _move(catalog, olds, new, "merge", signature)


def _tidy(name: str) -> str:
    if not (name := normalize("NFC", name).strip()) or not name.isprintable():
        raise EvalsuiteError("A class's name must be one line of text.")
    return name


def _move(
    catalog: Catalog, olds: list[str], new: str, action: Literal["rename", "merge"], signature: Signature
) -> tuple[Renamed, Changes]:
    if UNSORTED in (*olds, class_key(new)):
        raise EvalsuiteError(
            f'"{UNSORTED}" stands for no class. Move cases with `evalsuite edit --where class=OLD --class NEW`.'
        )
    entries = [entry for entry in catalog.entries if entry.class_ in olds]
    info = _joined(catalog, [new, *olds] if catalog.classes.find(new) == new else olds, new)
    members = {old: tuple(entry.id for entry in entries if entry.class_ == old) for old in olds}
    changes = Changes(
        replaced=[case.model_copy(update={"class_": new}) for case in catalog.read(entries)],
        decisions=[Renaming(**signature.on(action), class_=new, was=(old,), cases=members[old]) for old in olds],
        classes={**dict.fromkeys(olds), new: info},
    )
    return Renamed(class_=new, was=olds, cases=len(entries), critical=info.critical), changes


def _joined(catalog: Catalog, names: list[str], new: str) -> ClassInfo:
    """The strictest of each setting, so that no case loses a protection."""
    infos = list(map(catalog.classes.info, names))
    if len({info.pinned for info in infos}) > 1:
        raise EvalsuiteError("Only some of these classes are pinned. Pin all or none of them in classes.yaml first.")
    spellings = (spelling for name, info in zip(names, infos, strict=True) for spelling in (name, *info.aliases))
    aliases = {class_key(spelling): spelling for spelling in spellings if class_key(spelling) != class_key(new)}
    return ClassInfo(
        description=" ".join(dict.fromkeys(filter(None, (info.description for info in infos)))) or None,
        aliases=tuple(aliases.values()),
        sampleable=all(info.sampleable for info in infos),
        fidelity=min((info.fidelity for info in infos), key=_FIDELITY_WORST_FIRST.index),
        critical=any(info.critical for info in infos),
        # One class's excuse must not cover another's lack of cases.
        absence=" ".join(dict.fromkeys(info.absence or "" for info in infos))
        if all(i.absence for i in infos)
        else None,
        pinned=infos[0].pinned,
    )
