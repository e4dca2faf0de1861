"""The part of a file that an include asks for."""

import re
from collections.abc import Mapping

_MARKER = re.compile(r"^.*(?:-8<-+ \[(?:start|end):[\w-]+\]|\b(?:tag|end)::[\w-]+\[\]).*\n?", re.MULTILINE)
_RANGE = re.compile(r"(\d*)(:|-|\.\.)?(-?\d*)")


def included_part(text: str, options: Mapping[str, str]) -> str:
    """By line numbers, by a named section or between two marks. All of it where a mark is not found."""
    if ranges := options.get("lines"):
        lines = text.split("\n")
        text = "\n".join(line for one in re.split("[,;]", ranges) for line in lines[_as_slice(one.strip())])
    if "start-line" in options or "end-line" in options:  # reST counts from 0
        first, last = (options.get(name, "") for name in ("start-line", "end-line"))
        text = "\n".join(text.split("\n")[_number(first) : _number(last)])
    if names := options.get("tags") or options.get("tag"):
        text = "\n".join(_section(text, name) for name in re.split("[,;]", names))
    if start := options.get("start") or options.get("start-after"):
        text = text.partition(start)[2] or text
    if (start := options.get("start-at", "")) and start in text:
        text = text[text.index(start) :]
    if end := options.get("end") or options.get("end-before"):
        text = text.partition(end)[0]
    return _MARKER.sub("", text).strip("\n")


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"-?\d+", text) else None


def _as_slice(lines: str) -> slice:
    found = _RANGE.fullmatch(lines)
    if not found:
        return slice(None)
    last = _number(found[3] if found[2] else found[1])
    return slice(max(int(found[1] or 1) - 1, 0), None if last == -1 else last)


def _section(text: str, name: str) -> str:
    name = re.escape(name.strip())
    pattern = rf"(?:\[start:{name}\]|tag::{name}\[\])[^\n]*\n(.*?)^[^\n]*(?:\[end:{name}\]|end::{name}\[\])"
    return "".join(re.findall(pattern, text, re.DOTALL | re.MULTILINE)) or text
