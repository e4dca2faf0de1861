"""evalsuite's own sentences, without the words of others that they mention."""

import re
from collections.abc import Callable, Collection

from evalsuite.model.case import FIELDS
from evalsuite.model.sharing import WITHHELD
from evalsuite.model.wording import quoted

# Columns that evalsuite itself reads or writes.
_OWN_WORDS = (
    *FIELDS,
    "passed",
    "score",
    "error",
    "status",
    "labeller",
    "key",
    "accept",
    "answer_is_right",
    "correction",
)
_START = 3  # characters
_QUOTED = re.compile(r'"[^"]*"?')
_ENDS = re.compile(r"[.,:;?)]*(?: |$)")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[^\W\d][\w-]*)+")


class Censor:
    """A sentence puts whatever it takes from a case or a cell in double quotes, and names cases by id."""

    def __init__(self, ids: Collection[str], names: Collection[str], public_id: Callable[[str], str]) -> None:
        self._ids = ids
        self._harmless = {spelling for name in (*names, *_OWN_WORDS) for spelling in (f'"{name}"', quoted(name))}
        self._public_id = public_id
        self._by_start: dict[str, list[str]] = {}  # a suite has many ids, and a result can have many sentences
        for case_id in ids:
            if len(case_id) >= _START:
                self._by_start.setdefault(case_id[:_START], []).append(case_id)

    def sentence(self, text: str) -> str:
        """With stand-ins for ids that read like text, and with no quotation but those of known names."""
        for case_id in sorted(self._mentioned(text), key=len, reverse=True):
            if (public := self._public_id(case_id)) != case_id:
                text = text.replace(f'"{case_id}"', public).replace(case_id, public)
        spans = list(_QUOTED.finditer(text))
        unknown = [span for span in spans if span[0] not in self._harmless and span[0][1:-1] not in self._ids]
        if unknown and (text.count('"') % 2 or not all(_ENDS.match(text, span.end()) for span in spans)):
            # A quotation holds quotation marks, so all up to the last of them may be inside it.
            start, end = unknown[0].start(), text.rindex('"')
            text = text[:start] + WITHHELD + (text[end + 1 :] if end > start else "")
        else:
            for span in reversed(unknown):
                text = text[: span.start()] + WITHHELD + text[span.end() :]
        return _ADDRESS.sub(WITHHELD, text)

    def _mentioned(self, text: str) -> list[str]:
        starts = {text[at : at + _START] for at in range(len(text))}
        return [case_id for start in starts for case_id in self._by_start.get(start, ()) if case_id in text]
