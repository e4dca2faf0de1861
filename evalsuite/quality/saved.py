"""A result as `quality --save` keeps it in a decision, and back."""

from typing import NamedTuple

from pydantic import ValidationError

from evalsuite.catalog.changes import Changes
from evalsuite.catalog.history import History
from evalsuite.model.decisions import SavedQuality, SavedVerdict
from evalsuite.model.errors import BadInput, invalid
from evalsuite.model.record import Record, Signature
from evalsuite.quality.results import Quality


class Saved(NamedTuple):
    decision: Record
    result: Quality


def save(result: Quality, signature: Signature) -> tuple[Quality, Changes]:
    """Keep a result as a decision. Each chart takes one line, where YAML would give each number a line of its own."""
    result.saved = True
    saved = result.to_keep().model_dump(mode="json")
    saved["gates"] = [
        {key: value for key, value in gate.items() if value is not False and value not in (None, [], {})}
        for gate in saved["gates"]
    ]
    for side in ("real", "synthetic"):
        for distribution in saved["distributions"]:
            distribution[side] = _on_one_line(distribution[side])
        if matrices := saved["associations"]:
            matrices[side] = list(map(_on_one_line, matrices[side]))
    decision = SavedQuality(**signature.on("quality"), result=SavedVerdict.model_validate(saved))
    return result, Changes(decisions=[decision])


def _on_one_line(numbers: list[float]) -> str:
    return " ".join(f"{number:.3g}" for number in numbers)


def saved_results(history: History) -> list[Saved]:
    """The saved results, oldest first."""
    found = []
    for record in history.of(SavedQuality):
        try:
            found.append(Saved(record, Quality.model_validate(record.result.model_dump())))
        except ValidationError as error:
            raise BadInput(invalid(f"The decision {record.id}", error)) from None
    return found
