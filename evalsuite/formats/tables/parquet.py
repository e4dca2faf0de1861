"""Parquet, in."""

from itertools import accumulate
from typing import Any

from pydantic_core import from_json, to_jsonable_python

from evalsuite.formats.tables.files import MAX_BYTES, refuse_expansion
from evalsuite.formats.tables.table import Table
from evalsuite.model.errors import BadInput

MOST_VALUES = 200_000_000


def read_parquet(content: bytes, name: str) -> Table:
    """The table in a Parquet file."""
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(content))
        about = file.metadata
        refuse_expansion(
            name, sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups)), len(content)
        )
        if about.num_rows * about.num_columns > MOST_VALUES:
            raise BadInput([f"{name} holds more than the limit of {MOST_VALUES:,} values."])
        # A repeated value is stored once, so the stated sizes do not bound what the rows take.
        if any(size > MAX_BYTES for size in accumulate(batch.nbytes for batch in file.iter_batches(256))):
            raise BadInput([f"{name} expands past the limit of {MAX_BYTES // 1024**3} GiB."])
        table = file.read()
        columns = {title: _cells(column) for title, column in zip(table.column_names, table.columns, strict=True)}
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise BadInput([f"{name} cannot be read as Parquet: {error}."]) from None
    columns.pop("__index_level_0__", None)  # pandas' row numbers
    for title, names in _class_labels(table.schema.metadata or {}).items():
        if title in columns:
            columns[title] = [names.get(code) if isinstance(code, int) else code for code in columns[title]]
    return Table(name, dict(columns), range(1, about.num_rows + 1))


def _cells(column: Any) -> list[Any]:
    import pyarrow

    if column.type in (pyarrow.float16(), pyarrow.float32()):
        # NumPy prints the decimal that was typed: 0.7, where widening gives 0.699999988, which fails a threshold.
        return [None if value != value else float(str(value)) for value in column.to_numpy()]
    values = column.to_pylist()
    try:
        cells: list[Any] = to_jsonable_python(values, bytes_mode="utf8")
    except ValueError:  # images or sound
        cells = to_jsonable_python(values, bytes_mode="base64")
    return cells


def _class_labels(metadata: dict[bytes, bytes]) -> dict[str, dict[int, str]]:
    """Hugging Face stores a class as its number, and the names beside the table. It writes -1 for none."""
    try:
        features = from_json(metadata[b"huggingface"])["info"]["features"].items()
        return {title: dict(enumerate(one["names"])) for title, one in features if "names" in one}
    except (KeyError, TypeError, AttributeError, ValueError):
        return {}
