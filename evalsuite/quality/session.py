"""One run of the quality gates: gathers their inputs, and adds to the result where its thresholds came from."""

from collections.abc import Collection, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import get_args

from evalsuite.api import arguments
from evalsuite.api.arguments import Data
from evalsuite.api.quality import QualityOptions
from evalsuite.catalog.catalog import Catalog
from evalsuite.formats.tables import reader
from evalsuite.formats.tables.dataset import RawTable, read_dataset
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.facts import Fact
from evalsuite.model.names import as_list
from evalsuite.model.progress import tracked
from evalsuite.model.wording import listed
from evalsuite.quality import gates_file
from evalsuite.quality.by_class import judge_suite
from evalsuite.quality.data.batch import Batch
from evalsuite.quality.data.loading import load
from evalsuite.quality.gates import human
from evalsuite.quality.gating import columns_of, judge
from evalsuite.quality.generations import under_floor
from evalsuite.quality.provenance import eased, settings_of
from evalsuite.quality.results import Column, Quality
from evalsuite.quality.settings import Gates, Stated
from evalsuite.sheets import writing
from evalsuite.sheets.reading import Filled, read_filled
from evalsuite.store import layout

REVIEW_ROWS = 200


def _read(file: Data, known: Collection[str] = ()) -> RawTable:
    first, *others = arguments.as_paths(file)
    if others:
        raise EvalsuiteError("Give each of the synthetic, train and holdout rows as one file or table.")
    return read_dataset(partial(reader.File, first), known)


def _with_kinds(gates: Gates, kinds: Mapping[str, str]) -> Gates:
    stated = {column: kind.strip().lower() for column, kind in kinds.items()}
    if unknown := [kind for kind in stated.values() if kind not in get_args(Stated)]:
        raise EvalsuiteError(f'The kind "{unknown[0]}" is none of {", ".join(get_args(Stated))}.')
    return gates.model_copy(update={"columns": gates.columns | stated})


def inferred_columns(train: Data, kinds: Mapping[str, str]) -> list[Column]:
    table = _read(train)
    return columns_of(load(table, table, None, None, _with_kinds(Gates(), kinds)))


class Judging:
    _batch: Batch

    def __init__(self, options: QualityOptions, root: Path | None, batch: Data | None) -> None:
        if unknown := options.keys() - QualityOptions.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        if not 0 <= (options.get("synthetic_fraction") or 0) <= 1:
            raise EvalsuiteError("The synthetic fraction must be from 0 to 1.")
        if (options.get("generation") or 0) < 0 or options.get("review_rows", 1) < 1:
            raise EvalsuiteError("The generation cannot be negative, and a review sheet needs a row.")
        self._options, self._root, given = options, root, options.get("gates")
        beside = Path(batch).parent if isinstance(batch, str | PathLike) else None
        self._file = gates_file.read_gates(gates_file.find(Path(given) if given else None, root, beside))
        self._gates = _with_kinds(self._file.gates, options.get("kinds", {}))
        sheet, people = options.get("review_sheet"), as_list(options.get("reviewers", ()))
        self._sheets = writing.paths_for(Path(sheet), people or ["reviewer"]) if sheet else {}
        if sheet and not people:  # whoever fills in a copy is then known by its file name
            self._sheets = {"": Path(sheet)}

    def files(self, synthetic: Data | None, train: Data | None, holdout: Data | None) -> Quality:
        if synthetic is None or train is None or holdout is None:
            raise EvalsuiteError(
                "Name the synthetic file, --train (the real rows that the generator saw) and --holdout (real rows "
                "that it never saw)."
            )
        files = [
            train,
            holdout,
            synthetic,
            *([self._file.folder / self._gates.rejected] if self._gates.rejected else []),
        ]
        tables: list[RawTable] = []
        for file in tracked(files, "Reading files"):
            tables.append(_read(file, tables[0].columns if tables else ()))
        self._batch = load(tables[2], tables[0], tables[1], tables[3] if tables[3:] else None, self._gates)
        self._batch.facts, self._batch.reviews = self._facts(), self._reviews()
        return self._signed(judge(self._batch, tables[2], tables[0], tables[1]))

    def suite(self, catalog: Catalog) -> Quality:
        if self._options.get("kinds"):
            raise EvalsuiteError("Kinds are for the columns of a file. Name the file, or leave them out.")
        result, self._batch = judge_suite(catalog, self._gates, self._facts(), self._reviews())
        return self._signed(result)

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
        return read_filled(paths, {human.ACCEPT: human.accepted}) if paths else None

    def _signed(self, result: Quality) -> Quality:
        result.thresholds = self._file.thresholds
        result.thresholds.limits = settings_of(self._gates)
        result.generation = self._options.get("generation")
        result.synthetic_fraction = self._options.get("synthetic_fraction")
        result.notes += [*(self._batch.reviews.notes if self._batch.reviews else ()), *under_floor(result, self._gates)]
        limits = {name: value for name, value in result.thresholds.limits.items() if name.startswith(("thr", "method"))}
        if looser := list(eased(settings_of(Gates()), settings_of(Gates()) | limits)):
            result.notes.append(f"Looser than the defaults: {listed(looser)}.")
        return result

    def write_sheets(self, result: Quality) -> Quality:
        if self._sheets:
            result.dry_run = self._options.get("dry_run", False)
            columns, rows = human.sheet(self._batch, result.gates, self._options.get("review_rows", REVIEW_ROWS))
            choices = {human.ACCEPT: ("yes", "no")}
            result.notes += writing.write_sheets(
                self._sheets, columns, rows, [human.ACCEPT, human.NOTE], choices=choices, dry_run=result.dry_run
            )
            result.review_sheets = list(map(str, self._sheets.values()))
            result.files = list(result.review_sheets)
        return result
