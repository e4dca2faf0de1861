"""Checking synthetic data, in a suite or without one."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Unpack

from evalsuite.api.base.arguments import Data, File, as_paths
from evalsuite.api.base.workspace import InWorkspace
from evalsuite.formats.tables.memory import Input
from evalsuite.quality import gates_file
from evalsuite.quality.options import QualityOptions
from evalsuite.quality.results import GatesWritten, Quality, QualityHistory
from evalsuite.quality.saved import save, saved_results


def _inputs(data: Data | None) -> list[Input]:
    return [] if data is None else as_paths(data)


def init_gates(
    path: File = gates_file.NAME,
    *,
    train: Data | None = None,
    kinds: Mapping[str, str] | None = None,
    dry_run: bool = False,
) -> GatesWritten:
    """Write a gates.yaml with every setting as a comment and, with `train`, its columns' kinds."""
    from evalsuite.quality.session import inferred_columns

    columns = [] if train is None else inferred_columns(as_paths(train), kinds or {})
    gates_file.write_template(Path(path), columns, dry_run)
    return GatesWritten(path=str(path), columns=columns, files=[str(path)], dry_run=dry_run)


class QualityMethods(InWorkspace):
    def quality(
        self,
        synthetic: Data | None = None,
        *,
        train: Data | None = None,
        holdout: Data | None = None,
        **options: Unpack[QualityOptions],
    ) -> Quality:
        """Check a synthetic table or text against the real rows that it was made from, and some that it never saw.

        With no file, check the suite's generated cases against its sampled ones.
        """
        from evalsuite.quality.session import Session, Tables

        saving = options.get("save", False)
        catalog = self._workspace.read() if saving else self._catalog()
        signature = self._workspace.signature(catalog, options.get("reason")) if catalog and saving else None
        beside = Path(synthetic).parent if isinstance(synthetic, str | PathLike) else None
        session = Session(options, self.path if catalog else None, beside)
        result = session.run(Tables(_inputs(synthetic), _inputs(train), _inputs(holdout)), catalog)
        if signature:
            sheets = result.files
            self._workspace.change(lambda _: save(result, signature), options.get("dry_run", False))
            result.files += sheets
        return result

    def quality_history(self, *, gates: File | None = None) -> QualityHistory:
        """The tail of each saved result, generation by generation."""
        from evalsuite.quality.generations import history

        settings = gates_file.read_gates(gates_file.find(Path(gates) if gates else None, self.path)).gates
        return history(saved_results(self._workspace.read().history), settings)

    def init_gates(
        self, *, train: Data | None = None, kinds: Mapping[str, str] | None = None, dry_run: bool = False
    ) -> GatesWritten:
        """Write the suite's manifests/gates.yaml."""
        return init_gates(gates_file.in_suite(self.path), train=train, kinds=kinds, dry_run=dry_run)


judge_quality = QualityMethods(None).quality
