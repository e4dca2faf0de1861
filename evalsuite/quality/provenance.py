"""Whether thresholds were eased after the data was seen."""

from collections.abc import Iterator, Mapping, Sequence

from evalsuite.model.doubts import Doubt
from evalsuite.quality.results import Quality
from evalsuite.quality.saved import Saved
from evalsuite.quality.settings import HIGHER_IS_BETTER, Gates

Settings = Mapping[str, float | str | None]

_EASIER_WHEN_LOWER = {f"thresholds.{gate}" for gate in HIGHER_IS_BETTER} | {
    f"method.{name}"
    for name in (
        *("alpha", "discriminator_rows", "clusters", "parity_ratio", "kappa", "many_categories"),
        *("real_floor", "tail_fell_to", "entropy_fell_to"),
    )
}
_EASIER_WHEN_HIGHER = (
    "thresholds.",
    "method.near_copy",
    "method.holdout_overlap",
    "method.lost_share",
    "method.group_rows",
)


def settings_of(gates: Gates) -> dict[str, float | str | None]:
    """Flat, by dotted name. Each item of a list has a name of its own, so that dropping one shows."""
    flat: dict[str, float | str | None] = {}
    given = gates.model_dump(exclude={"reviewed", "dates", "missing"}) | {"reviewed": "set" if gates.reviewed else None}
    for name, value in given.items():
        if isinstance(value, dict):
            flat |= {f"{name}.{key}": item if isinstance(item, str) else float(item) for key, item in value.items()}
        elif isinstance(value, tuple):
            flat |= {f"{name}.{item}": "set" for item in value}
        elif value is not None:
            flat[name] = value
    return flat | {"missing": " ".join(sorted(gates.missing))}


def recall(result: Quality, saved: Sequence[Saved], has_reason: bool) -> None:
    """Set the limits against those of the same rows' saved results. Easing a failure away needs a reason on record."""
    now = result.thresholds.limits
    same = [one for one in saved if one.result.synthetic.digest == result.synthetic.digest]
    changes = [list(eased(one.result.thresholds.limits, now)) for one in same]
    result.thresholds.loosened = list(dict.fromkeys(change for some in changes for change in some))
    unexplained = False
    for (decision, earlier), eased_since in zip(same, changes, strict=True):
        if eased_since and earlier.verdict == "fail":
            unexplained = True
        elif decision.reason and not eased_since and earlier.verdict != "fail":
            unexplained = False
    if unexplained and not has_reason:
        cause = "A saved result failed these rows, and the settings were loosened since."
        remedy = "Restore them, or put the change on record with --save --reason TEXT."
        result.add_doubts([Doubt(kind="loosened", cause=cause, remedy=remedy)])


def eased(before: Settings, now: Settings) -> Iterator[str]:
    """Each change of the settings that makes a pass easier, in words."""
    for name in dict.fromkeys([*before, *now]):
        old, new, shown = before.get(name), now.get(name), name.removeprefix("thresholds.")
        if old == new or old == "off":
            continue
        if isinstance(old, int | float) and isinstance(new, int | float):
            if new < old if name in _EASIER_WHEN_LOWER else new > old and name.startswith(_EASIER_WHEN_HIGHER):
                yield f"{shown} from {old:g} to {new:g}"
        elif new == "off":
            yield f"{shown} turned off"
        elif name.startswith("columns.") and new in ("ignore", "id"):
            yield f"{name.removeprefix('columns.')} left out"
        elif old is not None and not name.startswith(("label", "axes.", "method.", "thresholds.")):
            yield f"{shown} {'removed' if new is None else 'changed'}"
