"""Parquet, in."""

from itertools import accumulate
from typing import Any

from pydantic_core import to_jsonable_python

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
        columns: dict[str, Any] = to_jsonable_python(file.read().to_pydict(), bytes_mode="utf8")
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise BadInput([f"{name} cannot be read as Parquet: {error}."]) from None
    columns.pop("__index_level_0__", None)  # pandas' row numbers
    return Table(name, columns, range(1, about.num_rows + 1))
