"""A suite, with one method a command. Jobs are imported where they are used, to keep commands quick to start."""

from datetime import date
from pathlib import Path
from typing import Self

from evalsuite.api.audit import CoverageMethods
from evalsuite.api.base import arguments
from evalsuite.api.base.arguments import File
from evalsuite.api.base.workspace import Workspace
from evalsuite.api.cases import CaseMethods
from evalsuite.api.compare import CompareMethods
from evalsuite.api.discover import DiscoverMethods
from evalsuite.api.gap import GapMethods
from evalsuite.api.label import LabellingMethods
from evalsuite.api.perturb import PerturbMethods
from evalsuite.api.power import PowerMethods
from evalsuite.api.quality import QualityMethods
from evalsuite.api.query import QueryMethods
from evalsuite.api.repair import RepairMethods
from evalsuite.api.report import ReportMethods
from evalsuite.api.screen import ScreenMethods
from evalsuite.api.show import ShowMethods
from evalsuite.lifecycle.cases.results import Initialised
from evalsuite.model.errors import EvalsuiteError
from evalsuite.store import layout, store


class Suite(
    CaseMethods,
    CoverageMethods,
    RepairMethods,
    CompareMethods,
    ScreenMethods,
    GapMethods,
    PowerMethods,
    LabellingMethods,
    PerturbMethods,
    DiscoverMethods,
    QualityMethods,
    ReportMethods,
    QueryMethods,
    ShowMethods,
):
    """Each call reads the files as they are then. Every method that writes takes `dry_run`."""

    @classmethod
    def open(
        cls, path: File = ".", *, as_of: date | str | None = None, corpus: File | None = None, by: str | None = None
    ) -> Self:
        """The suite in `path`, or in the nearest folder above it."""
        root = layout.find_root(Path(path))
        if root is None:
            raise EvalsuiteError(
                f"There is no {layout.SETTINGS} in {Path(path).resolve()} or above it. "
                "Go to a suite, name one with -C DIR, or make one with `evalsuite init`."
            )
        return cls(Workspace(root, arguments.as_date(as_of), Path(corpus).resolve() if corpus else None, by))

    @staticmethod
    def init(
        path: File = ".", *, corpus: File | None = None, owner: str | None = None, dry_run: bool = False
    ) -> Initialised:
        """Make an empty suite."""
        root = Path(path).resolve()
        setting = layout.corpus_setting(root, Path(corpus)) if corpus else None
        files = store.create(root, setting, owner, dry_run)
        return Initialised(path=str(root), corpus=setting, files=files, dry_run=dry_run)
