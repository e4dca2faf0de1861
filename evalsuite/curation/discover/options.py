"""The options of `discover`. Each is declared here once, for the API and the command line."""

from collections.abc import Mapping
from typing import TypedDict


class DiscoverOptions(TypedDict, total=False):
    seed: int
    min_confidence: float | None
    models: bool | None  # by default, the suite's setting
    apply: bool
    reason: str | None
    format: str | None
    mapping: Mapping[str, str] | None
    dry_run: bool
