"""Judging synthetic data, in a suite or without one."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypedDict, Unpack

from evalsuite.api.arguments import Data, File
from evalsuite.api.calls import public
from evalsuite.api.workspace import InWorkspace
from evalsuite.catalog.changes import Changes
from evalsuite.model.names import Names
from evalsuite.quality import gates_file
from evalsuite.quality.results import GatesWritten, Quality, QualityHistory
from evalsuite.quality.saved import as_decision, saved_results


class QualityOptions(TypedDict, total=False):
    gates: File | None  # by default the suite's gates.yaml, else one in the working folder
    kinds: Mapping[str, str]  # by column: number, category, date, text, id or ignore
    reviewed: File | Iterable[File]  # filled review sheets
    review_sheet: File | None  # where to write blank ones
    reviewers: Names
    review_rows: int
    generation: int | None
    synthetic_fraction: float | None
    dry_run: bool


@public
def judge_quality(synthetic: Data, *, train: Data, holdout: Data, **options: Unpack[QualityOptions]) -> Quality:
    """Judge a synthetic table or text against the real rows that it was made from, and real rows that it never saw."""
    from evalsuite.quality.session import Judging

    judging = Judging(options, None, synthetic)
    return judging.write_sheets(judging.files(synthetic, train, holdout))


def init_gates(
    path: File = gates_file.NAME,
    *,
    train: Data | None = None,
    kinds: Mapping[str, str] | None = None,
    dry_run: bool = False,
) -> GatesWritten:
    """Write a gates.yaml with every setting as a comment and, with `train`, its columns' kinds."""
    from evalsuite.quality.session import inferred_columns

    columns = [] if train is None else inferred_columns(train, kinds or {})
    gates_file.write_template(Path(path), columns, dry_run)
    return GatesWritten(path=str(path), columns=columns, files=[str(path)], dry_run=dry_run)


class QualityMethods(InWorkspace):
    def quality(
        self,
        synthetic: Data | None = None,
        *,
        train: Data | None = None,
        holdout: Data | None = None,
        save: bool = False,
        reason: str | None = None,
        **options: Unpack[QualityOptions],
    ) -> Quality:
        """Judge a file or, with none, the generated cases against the sampled ones."""
        from evalsuite.quality.provenance import recall
        from evalsuite.quality.session import Judging

        space, catalog = self._workspace, self._workspace.read()
        signature = space.signature(catalog, reason) if save else None
        judging = Judging(options, self.path, synthetic)
        if synthetic is None and train is None and holdout is None:
            result = judging.suite(catalog)
        else:
            result = judging.files(synthetic, train, holdout)
        recall(result, saved_results(catalog.whole_history), has_reason=bool(save and reason))
        judging.write_sheets(result)
        if signature:
            sheets, result.saved = result.files, True
            record = as_decision(result, signature)
            space.change(lambda _: (result, Changes(decisions=[record])), options.get("dry_run", False))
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
