"""What a job wants written. Only the store writes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evalsuite.model.case import Case
from evalsuite.model.classes import ClassInfo
from evalsuite.model.decisions import Decision
from evalsuite.model.run import Run


@dataclass
class Changes:
    batches: dict[str, list[Case]] = field(default_factory=dict)  # new cases, by the name of their batch
    restored: dict[str, list[Case]] = field(default_factory=dict)  # returning cases, by the file that they left
    replaced: list[Case] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)  # one with a known id replaces that record
    runs: list[Run] = field(default_factory=list)
    pruned: list[Path] = field(default_factory=list)  # recorded runs to delete
    # Files of the folder that git ignores, by name. Each row has its case's "id". None deletes a file.
    private: dict[str, list[dict[str, Any]] | None] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)  # top-level values to set in evalsuite.yaml
    classes: dict[str, ClassInfo | None] = field(default_factory=dict)  # entries of classes.yaml. None deletes one
