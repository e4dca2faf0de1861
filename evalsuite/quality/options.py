"""The options of `quality`. Each is declared here once, for the API and the command line."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TypedDict

from evalsuite.model.names import Names


class QualityOptions(TypedDict, total=False):
    gates: str | PathLike[str] | None  # by default the suite's gates.yaml, else one in the working folder
    kinds: Mapping[str, str]  # by column: number, category, date, text, id or ignore
    reviewed: str | PathLike[str] | Iterable[str | PathLike[str]]  # filled review sheets
    review_sheet: str | PathLike[str] | None  # where to write blank ones
    reviewers: Names
    review_rows: int | None
    generation: int | None
    synthetic_fraction: float | None
    save: bool  # needs a suite
    reason: str | None
    dry_run: bool
