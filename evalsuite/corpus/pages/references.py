"""Text that a source takes from elsewhere: an included file, a variable, a substitution or a footnote."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from evalsuite.corpus.pages.snapshot import Corpus, Snapshot

_SIGN = re.compile(r"\{[{%]|8<|include|\[\^|\|\w")
_INCLUDE = re.compile(r"(?:--8<--|include::|\{[{%#<\s-]*(?:literal)?include\b)[^\n]*?([\w./-]+\.[A-Za-z]\w*)")
_VARIABLE = re.compile(r"\{\{-?\s*(?:\w*\.)*([\w-]+)\s*(?:\|[^{}]*)?\}\}|(?<![\w|])\|(\w[\w-]*)\|(?![\w|])")
_FOOTNOTE = re.compile(r"\[\^[\w-]+\](?!:)")
_CODE = re.compile(r"(`+).*?\1", re.DOTALL)


class Reference(NamedTuple):
    kind: Literal["include", "variable", "footnote"]
    name: str
    page: str


def references_in(text: str, page: str) -> set[Reference]:
    """Variables and footnotes in code are only examples, while an include works there too."""
    if not _SIGN.search(text):
        return set()
    prose = _CODE.sub("", text)
    return {
        *(Reference("include", name, page) for name in _INCLUDE.findall(text)),
        *(Reference("variable", braced or barred, page) for braced, barred in _VARIABLE.findall(prose)),
        *(Reference("footnote", name, page) for name in _FOOTNOTE.findall(prose)),
    }


class Definitions:
    """What references stand for, anywhere in the docs' repository. It is compared as it is written, and not read."""

    def __init__(self, today: Snapshot, references: Iterable[Reference]) -> None:
        self._today, self._corpus = today, today.corpus
        self._variables = sorted({one.name for one in references if one.kind == "variable"})
        self._lines = cache(self._defining_lines)
        self._changed_files = cache(self._files_changed_since)

    def changed(self, reference: Reference, commit: str) -> bool:
        """Whether what it stood for at the commit is otherwise today."""
        if reference.kind == "include":
            tail = "/" + "/".join(part for part in PurePosixPath(reference.name).parts if part not in ("..", "/"))
            return any(f"/{path}".endswith(tail) for path in self._changed_files(commit))
        if reference.kind == "footnote":
            then = _footnote(self._corpus, commit, reference)
            return bool(then) and then != _footnote(self._corpus, self._today.commit, reference)
        named = re.compile(rf"\W*{re.escape(reference.name)}[^\w-]")
        return any(map(named.match, self._lines(commit) - self._lines(self._today.commit)))

    def _files_changed_since(self, commit: str) -> list[str]:
        assert self._corpus.repository is not None
        return self._corpus.repository.changed_files(commit, self._today.commit)

    def _defining_lines(self, commit: str | None) -> set[str]:
        assert self._corpus.repository is not None
        names = "|".join(self._variables)
        pattern = rf"""^[[:space:]]*(["']?({names})["']?[[:space:]]*[:=]|\.\. \|({names})\|)"""
        return {" ".join(line.split()) for line in self._corpus.repository.matching_lines(pattern, commit)}


def _footnote(corpus: Corpus, commit: str | None, reference: Reference) -> list[str]:
    docs = corpus.at(commit) if commit else corpus.working_tree
    text = docs.text(reference.page) if docs and reference.page in docs.pages else ""
    found = re.search(rf"^{re.escape(reference.name)}:.*(?:\n(?!\[\^).+)*", text, re.MULTILINE)
    return found[0].split() if found else []
