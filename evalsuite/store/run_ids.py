"""Whether a recorded run holds any of some cases, found without parsing it: a series may have thousands of runs."""

import re
from collections.abc import Set
from pathlib import Path

from evalsuite.formats.tables.files import read_bytes
from evalsuite.model.run import RunHeader
from evalsuite.store.runs import load_run

_ID = re.compile(r'\n\{"id":"([^"]*)')


def holds_any(header: RunHeader, path: Path, ids: Set[str]) -> bool:
    """Whether a run's file has a result for any of these ids, without parsing it where that is safe."""
    text = read_bytes(path).decode(errors="replace")
    found = _ID.findall(text)
    if len(found) != header.cases or "\\" in text:  # another layout, or ids with escapes
        found = load_run(path).ids
    return not ids.isdisjoint(found)
