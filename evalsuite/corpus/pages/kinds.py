"""The kinds of file that are pages, and how each becomes text and then blocks."""

import re
from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from typing import NamedTuple

from evalsuite.corpus.pages import documents
from evalsuite.corpus.pages.page import Block
from evalsuite.corpus.pages.split_asciidoc import split_asciidoc
from evalsuite.corpus.pages.split_html import split_html
from evalsuite.corpus.pages.split_text import split_text
from evalsuite.model.wording import MARKDOWN_SIGNATURE

Splitter = Callable[[str], list[Block]]
split_markdown: Splitter = partial(split_text, rest=False)


def decoded(content: bytes) -> str:
    """A text file's text. Undecodable bytes are escaped, so that two different ones still differ."""
    return content.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n").replace("\r", "\n")


class Kind(NamedTuple):
    split: Splitter
    convert: Callable[[bytes], str] = decoded
    library: str | None = None  # of the `docs` extra

    @property
    def is_installed(self) -> bool:
        """Whether the library that reads this kind is there."""
        return self.library is None or _is_installed(self.library)


@cache
def _is_installed(library: str) -> bool:
    return find_spec(library) is not None


MARKDOWN, REST, ASCIIDOC = Kind(split_markdown), Kind(partial(split_text, rest=True)), Kind(split_asciidoc)
HTML, ARTICLES = Kind(split_html), Kind(split_html, documents.articles_as_html)
KINDS: dict[str, Kind] = {
    **dict.fromkeys((".md", ".mdx", ".markdown", ".qmd", ".txt"), MARKDOWN),
    **dict.fromkeys((".rst", ".rest"), REST),
    **dict.fromkeys((".adoc", ".asciidoc"), ASCIIDOC),
    **dict.fromkeys((".html", ".htm", ".xhtml"), HTML),
    ".json": ARTICLES,
    ".ipynb": Kind(split_markdown, documents.notebook_as_markdown),
    ".pdf": Kind(split_markdown, documents.pdf_as_markdown, "pdfminer"),
    ".docx": Kind(split_html, documents.docx_as_html, "mammoth"),
}
_OWN_HTML = re.compile(r'<meta name="generator" content="evalsuite|<title>[^<]*: eval report, \d{4}-\d\d-\d\d</title>')
_STALE_HEADLINE = re.compile(
    r"(?:\*\*)?[\d,]+ paragraphs? changed(?: since \w+)?; [\d,]+ of [\d,]+ cases? needs? review"
)


def kind_of(path: str) -> Kind | None:
    """The kind of page that a file's name announces."""
    return KINDS.get(path[path.rfind(".") :].lower())


def is_our_own(text: str, kind: Kind) -> bool:
    """Whether it is a report or a sheet. They quote deleted sources, which would then seem to have moved."""
    if kind is HTML:
        return bool(_OWN_HTML.search(text, 0, 2000))
    # A page that only has a report pasted into it is still a page.
    is_signed = text.startswith("**") and text.rstrip().endswith(MARKDOWN_SIGNATURE)
    return is_signed or bool(_STALE_HEADLINE.match(text))
