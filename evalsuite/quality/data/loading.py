"""From tables of cells to a batch: columns are matched by name, given a kind, and read as that kind."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from unicodedata import normalize

import numpy as np
import pandas as pd

from evalsuite.formats.tables.dataset import Cells, RawTable, is_unnamed, same_column
from evalsuite.formats.tables.dates import settled_order
from evalsuite.formats.tables.measures import DecimalMark, decimal_mark, read_moments, read_numbers
from evalsuite.model.errors import BadInput, EvalsuiteError, suggestion
from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.model.wording import listed
from evalsuite.quality.data.batch import MISSING_LABEL, Batch, Feature
from evalsuite.quality.data.kinds import MOSTLY, SAMPLE, infer_kind, is_counter, is_personal
from evalsuite.quality.data.messages import read_texts
from evalsuite.quality.results import Kind
from evalsuite.quality.settings import Gates, Stated

TRUTH = {**dict.fromkeys(("true", "t", "yes", "y", "1"), "1"), **dict.fromkeys(("false", "f", "no", "n", "0"), "0")}

_WHOLE = re.compile(r"0*(\d+?)(\.0+)?")
_GROUPED_DIGITS = re.compile(r"[+(]*(?:\d[-.,() ]{0,2}){7,}")


def category_key(text: str) -> str:
    """Equal for spellings that a spreadsheet or a typist turns into each other."""
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else " ".join(normalize("NFKC", text).casefold().split())


def _id_key(text: str) -> str:
    """A phone or card number is the same one however its digits are grouped."""
    key = category_key(text)
    return category_key(re.sub(r"\D", "", key)) if _GROUPED_DIGITS.fullmatch(key) else key


def truth_key(text: str) -> str:
    """Equal for the usual spellings of yes, and for those of no."""
    return TRUTH.get(category_key(text), category_key(text))


@dataclass
class _File:
    table: RawTable
    missing: frozenset[str]

    def cells(self, name: str) -> Cells:
        """With every spelling of a missing value made blank."""
        title = same_column(name, self.table.columns)
        if title is None:
            return Cells(np.zeros(len(self.table), np.int32), [""])
        codes, texts = self.table.columns[title]
        return Cells(codes, ["" if text.casefold() in self.missing else text for text in texts])

    @cached_property
    def mark(self) -> DecimalMark:
        marks = [decimal_mark(cells.texts[:SAMPLE]) for cells in self.table.columns.values()]
        return "," if marks.count(",") > marks.count(".") else "."


def load(
    synthetic: RawTable, train: RawTable, holdout: RawTable | None, rejected: RawTable | None, gates: Gates
) -> Batch:
    """Read the tables as one batch, with a kind for each column."""
    tables = [table or RawTable("", (), {}) for table in (train, holdout, synthetic, rejected)]
    files = [_File(table, frozenset(word.casefold() for word in gates.missing)) for table in tables]
    only_synthetic = [name for name in synthetic.columns if not same_column(name, train.columns)]
    given = _given_kinds(gates, [*train.columns, *only_synthetic])
    batch = _empty_batch(tables, gates)
    # By name, so that the order of a file's columns changes nothing.
    for name in tracked([*sorted(train.columns, key=str.casefold), *only_synthetic], "Reading columns"):
        parts = [file.cells(name) for file in files]
        telling = parts[2:3] if name in only_synthetic else parts[:2]
        cells = [text for part in telling for text in np.array(part.texts, object)[part.codes].tolist() if text]
        stated = given.get(name)
        kind = stated if stated and stated != "ignore" else infer_kind(name, cells)
        compared = stated != "ignore" and name not in only_synthetic
        if compared and kind != "id" and holdout and not same_column(name, holdout.columns):
            raise BadInput([f'{holdout.name} lacks the column "{name}" of {train.name}. {_ignoring(name)}'])
        if not same_column(name, synthetic.columns):
            # Not any id: a batch may well say which real row each of its own was made from.
            names_people = compared and kind == "id" and is_personal(name, cells)
            if not (names_people and (other := _renamed(cells, synthetic, only_synthetic))):
                batch.absent += [name] if compared and kind != "id" else []
                continue
            parts[2] = files[2].cells(other)
            batch.notes.append(f'"{other}" has values of the real "{name}", and is checked for copies as that column.')
        feature = _feature(name, kind, parts, files, gates, cells)
        feature.inferred, feature.personal = not stated, kind != "text" and is_personal(name, cells)
        if stated and feature.is_measure and feature.unreadable[batch.real].sum() > (1 - MOSTLY) * len(cells):
            row = batch.numbers[np.argmax(feature.unreadable)]
            raise BadInput([f'{train.name}, column "{name}": many real values are no {kind}, the first in row {row}.'])
        (batch.features if compared else batch.extras).append(feature)
        if name in only_synthetic and kind == "text" and stated != "ignore":
            batch.stray_texts.append(feature)
    if not any(feature.kind != "id" for feature in batch.features):
        raise BadInput([_nothing_shared(batch, synthetic, train)])
    if extra := [name for name in only_synthetic if name not in given and not is_unnamed(name)]:
        batch.notes.append(f"Columns that the real data lacks are not compared: {listed(extra)}.")
    if ignored := [name for name in train.columns if given.get(name) == "ignore"]:
        batch.notes.append(f"Columns that are set to ignore are left out of every comparison: {listed(ignored)}.")
    batch.rejected_columns = list(tables[3].columns)
    _order_by_content(batch)
    return batch


def _renamed(ids: Sequence[str], synthetic: RawTable, candidates: Sequence[str]) -> str | None:
    """The column that holds most of these real ids. A real address is a leak under any heading."""
    real = set(map(_id_key, ids))
    if not candidates or is_counter(list(real)):
        return None
    shared = {name: len(real.intersection(map(_id_key, synthetic.columns[name].texts))) for name in candidates}
    return max(sorted(shared), key=shared.__getitem__) if any(shared.values()) else None


def _ignoring(name: str) -> str:
    return f'Add it, or leave it out with --kind "{name}=ignore".'


def _nothing_shared(batch: Batch, synthetic: RawTable, train: RawTable) -> str:
    if ids := [feature.name for feature in batch.features]:
        return f"The only shared columns look like ids ({listed(ids)}). Say what they are with --kind COLUMN=KIND."
    return f"{synthetic.name} and {train.name} have no column in common to compare. Each needs a header row."


def _given_kinds(gates: Gates, names: list[str]) -> dict[str, Stated]:
    given: dict[str, Stated] = {}
    if gates.label and (label := same_column(gates.label, names)):
        given[label] = "category"
    for name, kind in gates.columns.items():
        if not (column := same_column(name, names)):
            raise EvalsuiteError(
                f'A kind is given for the column "{name}", which the data lacks.{suggestion(name, names)}'
            )
        given[column] = kind
    return given


def _empty_batch(tables: Sequence[RawTable], gates: Gates) -> Batch:
    starts = np.cumsum([0, *map(len, tables)])
    train, holdout, synthetic, rejected = np.split(np.arange(starts[-1]), starts[1:-1])
    numbers = np.concatenate([np.array(table.numbers, int) for table in tables])
    notes = [note for table in tables for note in table.notes]
    return Batch(gates, [], [], train, holdout, synthetic, rejected, numbers, tables[2].digest, notes=notes)


def _order_by_content(batch: Batch) -> None:
    """So that neither sorting a file nor saving it in another form changes any sample of it."""
    hashes = np.zeros(len(batch.numbers), np.uint64)
    for feature in batch.features:
        hashes = pd.util.hash_array(hashes ^ pd.util.hash_array(np.nan_to_num(feature.values).astype(float)))
    batch.train, batch.holdout, batch.synthetic = (
        rows[np.argsort(hashes[rows], kind="stable")] for rows in (batch.train, batch.holdout, batch.synthetic)
    )


def _feature(
    name: str, kind: Kind, parts: Sequence[Cells], files: Sequence[_File], gates: Gates, real: Sequence[str]
) -> Feature:
    starts = np.cumsum([0, *(len(part.texts) for part in parts)])
    cells = Cells(
        np.concatenate([part.codes + start for part, start in zip(parts, starts, strict=False)]),
        [text for part in parts for text in part.texts],
    )
    is_truth = bool(real) and all(map(cache(lambda text: truth_key(text) in ("0", "1")), real))
    if kind in ("number", "date"):
        read = _moments(name, parts, files, gates) if kind == "date" else _numbers(parts, files, is_truth)
        unreadable = np.isnan(read) & np.array(list(map(bool, cells.texts)))
        return Feature(name, kind, read[cells.codes], [], cells, unreadable[cells.codes])
    key = _id_key if kind == "id" else truth_key if is_truth else category_key
    spellings, turns = read_texts(cells) if kind == "text" else (list(map(key, cells.texts)), None)
    codes, keys = pd.factorize(np.array(["", *spellings], object), sort=True)
    # The first spelling, which is the real data's.
    labels = keys.tolist() if kind == "text" else [cells.texts[n - 1] for n in np.unique(codes, return_index=True)[1]]
    labels[0] = MISSING_LABEL
    yes = keys.tolist().index("1") if is_truth and "1" in keys else None
    unreadable = np.zeros(len(cells.codes), bool)
    return Feature(name, kind, codes[1:][cells.codes], labels, cells, unreadable, yes=yes, turns=turns)


def _numbers(parts: Sequence[Cells], files: Sequence[_File], is_truth: bool) -> Array:
    return np.concatenate(
        [
            read_numbers(
                [TRUTH.get(text.casefold(), text) for text in part.texts] if is_truth else part.texts,
                decimal_mark(part.texts[: 10 * SAMPLE]) or file.mark,
            )
            for part, file in zip(parts, files, strict=True)
        ]
    )


def _moments(name: str, parts: Sequence[Cells], files: Sequence[_File], gates: Gates) -> Array:
    """A file that leaves the order of day and month open is read like the others."""
    orders = [settled_order(part.texts) for part in parts]
    usual = gates.dates or next(filter(None, orders), None)
    read = []
    for part, file, order in zip(parts, files, orders, strict=True):
        read.append(read_moments(part.texts, order or usual))
        unread = np.flatnonzero(np.isnan(read[-1]))
        if not usual and (open_ := ~np.isnan(read_moments([part.texts[n] for n in unread], "day-first"))).any():
            row = file.table.numbers[int(np.argmax(part.codes == unread[open_][0]))]
            place = f'{file.table.name}, row {row}, column "{name}"'
            advice = 'Write dates as YYYY-MM-DD, or put "dates: day-first" or "dates: month-first" in gates.yaml.'
            raise BadInput([f"{place}: the day or the month could come first. {advice}"])
    return np.concatenate(read)
