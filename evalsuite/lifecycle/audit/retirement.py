"""Retire a class's generated cases in favour of a real slice, and bring them back."""

from collections.abc import Sequence

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.findings import StaleAmong
from evalsuite.lifecycle.audit.coverage import Coverage
from evalsuite.lifecycle.audit.results import Resurrected, Retired, SliceHistory
from evalsuite.model.decisions import Resurrection, Retirement, Slice
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.record import Signature


def read_slice(catalog: Catalog, names: Sequence[str]) -> Slice:
    """Each name is a class, or a tag. `tag:NAME` says which, where a class has the same name."""
    classes, tags = [], []
    for name in (part.strip() for n in names for part in ([n] if catalog.classes.find(n) else n.split(","))):
        tag = name.removeprefix("tag:")
        if not catalog.classes.find(name) and any(entry.has_tag(tag) for entry in catalog.entries if entry.tags):
            tags.append(tag)
        elif tag != name:
            raise EvalsuiteError(f'No case has the tag "{tag}".')
        else:
            classes.append(catalog.classes.require(name))
    return Slice(classes=tuple(dict.fromkeys(classes)), tags=tuple(dict.fromkeys(tags)))


def retire(
    catalog: Catalog,
    names: Sequence[str],
    slice: Slice | None,
    force: bool,
    stale_among: StaleAmong,
    signature: Signature,
) -> tuple[Retired, Changes]:
    """Retire the generated cases of these classes. Unless forced, each must be ready."""
    coverage, retirements, refusals, notes = Coverage(catalog), [], [], []
    for name in dict.fromkeys(map(catalog.classes.require, names)):
        if not (active := coverage.active(name)):
            state = "is already retired" if coverage.generated_by_class[name] else "has no generated cases to retire"
            raise EvalsuiteError(f'"{name}" {state}. Nothing was retired.')
        replacing = slice or Slice(classes=(name,))
        objections = coverage.objections(name, replacing)
        if objections and not force:
            refusals.append(
                f'"{name}" cannot retire{f" in favour of {slice}" if slice else ""}: {"; ".join(objections)}.'
            )
            continue
        members = coverage.members(replacing)
        stale = stale_among(members)
        notes += stale.notes
        unchecked = sum(not entry.has_sources for entry in members)
        if unchecked and (outgrown := len(stale_among(active).ids)):
            notes.append(
                f'The docs have outgrown {outgrown:,} of the generated cases of "{name}". Of the real cases that take '
                f"over, {unchecked:,} have no source, so `stale` cannot check them. Read their answers too."
            )
        retirements.append(
            Retirement(
                **signature.on("retire"),
                class_=name,
                replaced_by=replacing,
                slice_size=len(members),
                slice_share=coverage.share(members),
                forced=bool(objections),
                overruled=tuple(objections),
                stale_in_slice=tuple(sorted(stale.ids)),
                cases=tuple(entry.id for entry in active),
            )
        )
    if refusals:
        raise BadInput(refusals, "Nothing was retired. --force retires anyway, and the record says so.")
    return Retired(retirements=retirements, notes=list(dict.fromkeys(notes))), Changes(decisions=[*retirements])


def resurrect(
    catalog: Catalog, names: Sequence[str], stale_among: StaleAmong, signature: Signature
) -> tuple[Resurrected, Changes]:
    """Bring back the retired cases of these classes."""
    coverage, resurrections, slices, notes = Coverage(catalog), [], [], []
    for name in dict.fromkeys(map(catalog.classes.require, names)):
        if not (standing := coverage.standing(name)):
            raise EvalsuiteError(f'"{name}" has no retired cases. Nothing was resurrected.')
        for retirement, _, slice, _ in standing:
            members = coverage.members(slice)
            slices.append(
                SliceHistory(
                    class_=name,
                    slice=slice,
                    retired_on=retirement.at.date(),
                    size_then=retirement.slice_size,
                    size_now=len(members),
                    share_then=retirement.slice_share,
                    share_now=coverage.recent_share(members, retirement),
                )
            )
        returning = catalog.require(case_id for one in standing for case_id in one.cases)
        stale = stale_among(returning)
        notes += stale.notes
        resurrections.append(
            Resurrection(
                **signature.on("resurrect"),
                class_=name,
                retirements=tuple(one.retirement.id for one in standing),
                slice_then=slices[-1].size_then,
                slice_now=slices[-1].size_now,
                stale=tuple(sorted(stale.ids)),
                cases=tuple(entry.id for entry in returning),
            )
        )
    result = Resurrected(resurrections=resurrections, slices=slices, notes=list(dict.fromkeys(notes)))
    return result, Changes(decisions=[*resurrections])
