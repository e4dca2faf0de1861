"""The options that the commands on cases pass on to the API as they are."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from evalsuite.formats.tables.dates import DateOrder
from evalsuite.model.names import Names


class Deciding(TypedDict):
    """What every change on record takes."""

    reason: str
    dry_run: NotRequired[bool]


class Importing(TypedDict, total=False):
    origin: str | None
    class_: str | None
    commit: str | None
    adjudicated: bool | None
    update: bool
    remove_missing: bool
    reason: str | None
    personal_data: str | None
    format: str | None
    mapping: Mapping[str, str]
    keep: Names
    dates: DateOrder | None
    dry_run: bool
