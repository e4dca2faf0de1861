"""The record that `quality --save` keeps."""

from typing import Any, Literal

from pydantic import SerializerFunctionWrapHandler, field_serializer

from evalsuite.model.record import Record
from evalsuite.quality.results import Quality


class SavedQuality(Record):
    action: Literal["quality"] = "quality"
    result: Quality

    @field_serializer("result", mode="wrap")
    def _compactly(self, result: Quality, dump: SerializerFunctionWrapHandler) -> Any:
        """YAML would give each number of a chart a line of its own."""
        saved = dump(result)
        saved["gates"] = [
            {key: value for key, value in gate.items() if value is not False and value not in (None, [], {})}
            for gate in saved["gates"]
        ]
        for side in ("real", "synthetic"):
            for distribution in saved.get("distributions", ()):
                distribution[side] = _on_one_line(distribution[side])
            if matrices := saved.get("associations"):
                matrices[side] = list(map(_on_one_line, matrices[side]))
        return saved


def _on_one_line(numbers: list[float]) -> str:
    return " ".join(f"{number:.3g}" for number in numbers)
