"""The options of the commands that work on runs. Each is declared here once, for the API and the command line."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from os import PathLike
from typing import TypedDict

from evalsuite.model.names import Names

File = str | PathLike[str]


class MetricOptions(TypedDict, total=False):
    """Which metrics count, and how. A mapping, or names and "NAME=VALUE" as on the command line."""

    metric: str | None
    threshold: float | None
    guard: Names | Mapping[str, float | str | None]
    within: Names | Mapping[str, float]
    range: Names | Mapping[str, tuple[float, float] | str]
    lower_is_better: Names
    higher_is_better: Names


class ReadOptions(MetricOptions, total=False):
    """How to read result files."""

    format: str | None
    mapping: Mapping[str, str]
    pass_words: Names | None  # where verdicts are words, those that pass
    variant: Names | None  # to compare, one for both runs or one for each


class FindOptions(ReadOptions, total=False):
    """Also where to look for recorded runs."""

    series: str | None


class ScopeOptions(FindOptions, total=False):
    """Also which cases the runs are judged on."""

    subset: bool
    origin: str | None  # with no suite
    classes: Names
    tags: Names


class AcceptOptions(ScopeOptions, total=False):
    """Also what to accept on record."""

    accept: Names
    reason: str | None
    dry_run: bool


class MarginOptions(ScopeOptions, total=False):
    margin: float | None


class ScoreOptions(ScopeOptions, total=False):
    """Also people's review of the judge."""

    review_sheet: File | None  # where to write blank sheets
    review_rows: int | None
    reviewers: Names
    reviewed: File | Iterable[File]  # filled ones


class CompareOptions(AcceptOptions, MarginOptions, ScoreOptions, total=False):
    save: bool


class ScreenOptions(AcceptOptions, total=False):
    at: datetime | str | None


class PowerOptions(ScopeOptions, total=False):
    difference: float | None
    flip_rate: float | str | None
    cases: int | None
    minutes: float | None
