"""The record that `quality --save` keeps."""

from typing import Literal

from evalsuite.model.record import Record


class SavedQuality(Record):
    action: Literal["quality"] = "quality"
