"""The options of the commands that work on runs. Each is declared here once, for the API and the command line."""

from collections.abc import Mapping
from datetime import datetime
from typing import TypedDict

from evalsuite.model.names import Names


class ReadOptions(TypedDict, total=False):
    """How to read result files."""

    format: str | None
    mapping: Mapping[str, str]
    metric: str | None
    threshold: float | None
    pass_words: Names | None  # where verdicts are words, those that pass
    variant: Names | None  # to compare, one for both runs or one for each


class FindOptions(ReadOptions, total=False):
    """Also where to look for recorded runs."""

    series: str | None


class ScopeOptions(FindOptions, total=False):
    """Also which cases the runs are judged on."""

    subset: bool
    origin: str | None  # with no suite


class AcceptOptions(ScopeOptions, total=False):
    """Also what to accept on record."""

    accept: Names
    reason: str | None
    dry_run: bool


class CompareOptions(AcceptOptions, total=False):
    margin: float | None


class ScreenOptions(AcceptOptions, total=False):
    at: datetime | str | None


class PowerOptions(ScopeOptions, total=False):
    difference: float | None
    flip_rate: float | str | None
    cases: int | None
    minutes: float | None
