"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable

MARKDOWN_SIGNATURE = "<!-- evalsuite -->"  # ends our Markdown, so that it is never taken for a page of the docs
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def counted(number: int, noun: str) -> str:
    """`counted(3000, "real case")` is "3,000 real cases"."""
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def listed(items: Iterable[object], most: int = 8) -> str:
    """The first items with commas between them, and how many more there are."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def shortened(text: str, width: int = 60) -> str:
    """Text on one line, cut to this width."""
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 3] + "..."


def inert(text: str) -> str:
    """With whatever could steer a terminal spelt out."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def quoted(value: object) -> str:
    """A value in quotation marks, shortened for a message."""
    return f'"{shortened(str(value))}"'
