"""A row's key. It carries what must come back exactly, in a form that no spreadsheet takes for a number or a date."""

import base64
import json
import zlib
from typing import Any

PREFIX = "k."
LONGEST = 2**24  # bytes, unpacked


def pack(facts: Any) -> str:
    """Not a secret: anyone can unpack it."""
    packed = zlib.compress(json.dumps(facts, separators=(",", ":")).encode(), 9)
    return PREFIX + base64.b32encode(packed).decode().rstrip("=").lower()


def unpack(key: str) -> Any:
    """zlib's checksum notices a key that was cut or typed over."""
    digits, stream = key.strip().upper().removeprefix(PREFIX.upper()), zlib.decompressobj()
    try:
        content = stream.decompress(base64.b32decode(digits + "=" * (-len(digits) % 8)), LONGEST)
        if stream.eof and not stream.unused_data:
            return json.loads(content)
    except (ValueError, zlib.error):
        pass
    raise ValueError("the key was changed. Copy it back from the sheet as it was drawn")
