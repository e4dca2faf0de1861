"""One run of the quality gates: gathers their inputs, and adds to the result where its thresholds came from."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple, get_args

from threadpoolctl import threadpool_limits

from evalsuite.catalog.catalog import Catalog
from evalsuite.formats.tables import reader
from evalsuite.formats.tables.dataset import RawTable, read_dataset
from evalsuite.formats.tables.memory import Input
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.facts import Fact
from evalsuite.model.names import as_list
from evalsuite.model.progress import tracked
from evalsuite.model.wording import listed
from evalsuite.quality import gates_file
from evalsuite.quality.by_class import gates_by_class
from evalsuite.quality.data.batch import Batch
from evalsuite.quality.data.loading import load
from evalsuite.quality.gates import human
from evalsuite.quality.gating import columns_of, run_gates
from evalsuite.quality.generations import under_floor
from evalsuite.quality.options import QualityOptions
from evalsuite.quality.provenance import eased, recall, settings_of
from evalsuite.quality.results import Column, Quality
from evalsuite.quality.saved import saved_results
from evalsuite.quality.settings import Gates, Stated
from evalsuite.sheets import writing
from evalsuite.sheets.reading import Filled, read_filled
from evalsuite.store import layout

REVIEW_ROWS = 200


class Tables(NamedTuple):
    """What the caller gave for each. Nothing at all stands for the suite's own cases."""

    synthetic: Sequence[Input]
    train: Sequence[Input]
    holdout: Sequence[Input]


def _read(given: Sequence[Input], known: Collection[str] = ()) -> RawTable:
    first, *others = given
    if others:
        raise EvalsuiteError("Give each of the synthetic, train and holdout rows as one file or table.")
    return read_dataset(partial(reader.File, first), known)


def _with_kinds(gates: Gates, kinds: Mapping[str, str]) -> Gates:
    stated = {column: kind.strip().lower() for column, kind in kinds.items()}
    if unknown := [kind for kind in stated.values() if kind not in get_args(Stated)]:
        raise EvalsuiteError(f'The kind "{unknown[0]}" is none of {", ".join(get_args(Stated))}.')
    return gates.model_copy(update={"columns": gates.columns | stated})


def inferred_columns(train: Sequence[Input], kinds: Mapping[str, str]) -> list[Column]:
    """Each column of the real rows, with the kind that it would be read as."""
    table = _read(train)
    return columns_of(load(table, table, None, None, _with_kinds(Gates(), kinds)))


class Session:
    """The settings of one run of the gates. `root` is the suite's folder, and `beside` that of the synthetic file."""

    _batch: Batch

    def __init__(self, options: QualityOptions, root: Path | None, beside: Path | None) -> None:
        if not 0 <= (options.get("synthetic_fraction") or 0) <= 1:
            raise EvalsuiteError("The synthetic fraction must be from 0 to 1.")
        rows = options.get("review_rows")
        if (options.get("generation") or 0) < 0 or (rows is not None and rows < 1):
            raise EvalsuiteError("The generation cannot be negative, and a review sheet needs a row.")
        self._options, self._root, given = options, root, options.get("gates")
        self._file = gates_file.read_gates(gates_file.find(Path(given) if given else None, root, beside))
        self._gates = _with_kinds(self._file.gates, options.get("kinds", {}))
        sheet, people = options.get("review_sheet"), as_list(options.get("reviewers", ()))
        self._sheets = writing.paths_for(Path(sheet), people or ["reviewer"]) if sheet else {}
        if sheet and not people:  # whoever fills in a copy is then known by its file name
            self._sheets = {"": Path(sheet)}

    def run(self, given: Tables, catalog: Catalog | None) -> Quality:
        """Run the gates on the tables, or else on the suite's cases, and draw the review sheets that were asked for."""
        with threadpool_limits(1):  # on a busy machine, threads spin while they wait for each other
            result = self._of_suite(catalog) if catalog and not any(given) else self._of_files(given)
        self._add_settings(result)
        if catalog:
            has_reason = bool(self._options.get("save") and self._options.get("reason"))
            recall(result, saved_results(catalog.whole_history), has_reason)
        if self._sheets:
            self._write_sheets(result)
        return result

    def _of_files(self, given: Tables) -> Quality:
        if not all(given):
            raise EvalsuiteError(
                "Name the synthetic file, --train (the real rows that the generator saw) and --holdout (real rows "
                "that it never saw)."
            )
        files = [given.train, given.holdout, given.synthetic]
        if self._gates.rejected:
            files.append([self._file.folder / self._gates.rejected])
        tables: list[RawTable] = []
        for file in tracked(files, "Reading files"):
            tables.append(_read(file, tables[0].columns if tables else ()))
        self._batch = load(tables[2], tables[0], tables[1], tables[3] if tables[3:] else None, self._gates)
        self._batch.facts, self._batch.reviews = self._facts(), self._reviews()
        return run_gates(self._batch, tables[2], tables[0], tables[1])

    def _of_suite(self, catalog: Catalog) -> Quality:
        if self._options.get("kinds"):
            raise EvalsuiteError("Kinds are for the columns of a file. Name the file, or leave them out.")
        result, self._batch = gates_by_class(catalog, self._gates, self._facts(), self._reviews())
        return result

    def _facts(self) -> dict[str, Fact]:
        if self._gates.facts:
            return layout.read_facts(self._file.folder, self._gates.facts)
        return layout.read_facts(self._root) if self._root else {}

    def _reviews(self) -> Filled | None:
        given = self._options.get("reviewed", ())
        paths = [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))
        # The sheets that gates.yaml waits for do not exist until they are drawn.
        named = [self._file.folder / name for name in self._gates.reviewed]
        paths = paths or [path for path in named if path.exists() or not self._sheets]
        return read_filled(paths, human.FORM) if paths else None

    def _add_settings(self, result: Quality) -> None:
        result.thresholds = self._file.thresholds
        result.thresholds.limits = settings_of(self._gates)
        result.generation = self._options.get("generation")
        result.synthetic_fraction = self._options.get("synthetic_fraction")
        result.notes += [*(self._batch.reviews.notes if self._batch.reviews else ()), *under_floor(result, self._gates)]
        limits = {name: value for name, value in result.thresholds.limits.items() if name.startswith(("thr", "method"))}
        if looser := list(eased(settings_of(Gates()), settings_of(Gates()) | limits)):
            result.notes.append(f"Looser than the defaults: {listed(looser)}.")

    def _write_sheets(self, result: Quality) -> None:
        result.dry_run = self._options.get("dry_run", False)
        form, rows = human.sheet(self._batch, result.gates, self._options.get("review_rows") or REVIEW_ROWS)
        result.notes += writing.write_sheets(self._sheets, form, rows, dry_run=result.dry_run)
        result.review_sheets = list(map(str, self._sheets.values()))
        result.files = list(result.review_sheets)
