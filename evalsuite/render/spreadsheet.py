"""A document's records as CSV."""

from pydantic import BaseModel

from evalsuite.formats.tables.delimited import write_csv
from evalsuite.model.wording import inert
from evalsuite.render.document import Document, as_text


def as_csv(document: Document) -> str:
    """An interval becomes the two columns `low` and `high`."""
    rows = []
    for item in document.records:
        record = item.model_dump(mode="json") if isinstance(item, BaseModel) else dict(item)
        if "interval" not in document.columns:
            record = dict(zip(("low", "high"), record.get("interval") or (), strict=False)) | record
        rows.append([inert(as_text(record.get(column))) for column in document.columns])
    return write_csv(document.columns, rows)
