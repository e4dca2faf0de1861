"""A row's key. It carries what must come back exactly, in a form that no spreadsheet takes for a number or a date."""

import base64
import json
import re
import zlib
from collections.abc import Collection
from typing import Any, NamedTuple

from evalsuite.formats.tables.table import column_key
from evalsuite.model.case import digest

PREFIX = "k."
LONGEST = 2**24  # bytes, unpacked

_TOKEN = re.compile(r"\w+|\S")


class Contents(NamedTuple):
    """What a key holds."""

    facts: Any
    marks: frozenset[str]  # of the cells that were written beside it. A page's keys have none


def mark(column: str, text: str) -> str:
    """A short hash of a cell, which stays the same if its spacing, its case or the order in a date changes."""
    return digest([column_key(column), sorted(_TOKEN.findall(text.casefold()))])[:8]


def pack(facts: Any, marks: Collection[str] = ()) -> str:
    """Not a secret: anyone can unpack it."""
    packed = zlib.compress("\n".join([json.dumps(facts, separators=(",", ":")), *marks]).encode(), 9)
    return PREFIX + base64.b32encode(packed).decode().rstrip("=").lower()


def unpack(key: str) -> Contents:
    """zlib's checksum notices a key that was cut or typed over."""
    digits, stream = key.strip().upper().removeprefix(PREFIX.upper()), zlib.decompressobj()
    try:
        content = stream.decompress(base64.b32decode(digits + "=" * (-len(digits) % 8)), LONGEST)
        if stream.eof and not stream.unused_data:
            facts, *marks = content.decode().split("\n")
            return Contents(json.loads(facts), frozenset(marks))
    except (ValueError, zlib.error):
        pass
    raise ValueError("the key was changed. Copy it back from the sheet as it was drawn")
