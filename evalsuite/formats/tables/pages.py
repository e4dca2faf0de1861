"""What a page of an API's answer says about the other pages, and whether the pages at hand are all of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from evalsuite.formats.tables.table import ApiPage, Table, column_key
from evalsuite.model.case import digest
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted

_HOLDERS = {"meta", "metadata", "pagination", "paging", "page", "pageinfo", "links", "cursors", "responsemetadata"}
_HAS_MORE = ("hasmore", "hasnext", "hasnextpage", "hasmorepages", "more", "istruncated", "truncated")
_IS_LAST = ("islast", "islastpage", "last")
_NEXT = (
    *("next", "nextpage", "nextpagetoken", "nextcursor", "nexttoken", "nexturl", "nextpageurl", "nextlink"),
    *("odatanextlink", "nextoffset", "continuationtoken", "cursor"),
)
_PREVIOUS = ("previous", "prev", "previouspage", "prevpage", "haspreviouspage", "hasprevious", "offset")
_TOTAL_ROWS = (
    *("totalitems", "totalcount", "totalresults", "totalelements", "totalrecords", "totalrows", "totalsize"),
    *("numrowstotal", "odatacount", "total", "count"),
)
_TOTAL_PAGES = ("totalpages", "pagecount", "numpages", "lastpage", "pages")
_NUMBER = ("page", "currentpage", "pagenumber")
_COUNT = re.compile("[0-9]{1,18}")
_REMEDY = "Fetch every page and give them together, or save the rows that you mean as one plain list."


class _Gap(NamedTuple):
    file: str
    evidence: str


def page_of(wrapper: dict[str, Any], key: str) -> ApiPage:
    """What the object around the list of rows under `key` says of paging."""
    said = dict(_statements(wrapper))

    def first(names: Sequence[str], kind: type) -> Any:
        return next((said[name] for name in names if type(said.get(name)) is kind), None)

    has_more, is_last = first(_HAS_MORE, bool), first(_IS_LAST, bool)
    if has_more is None:  # some APIs give a cursor even on the last page
        has_more = any(map(said.get, _NEXT)) if is_last is None else not is_last
    rows, number = wrapper[key], first(_NUMBER, int)
    return ApiPage(
        list_name=key,
        rows=len(rows),
        content=digest([len(rows), repr(rows[:1]), repr(rows[-1:])]),
        has_more=has_more,
        has_earlier=any(map(said.get, _PREVIOUS)) or (number or 0) > 1,
        number=number,
        total_rows=first(_TOTAL_ROWS, int),
        total_pages=first(_TOTAL_PAGES, int),
    )


def _statements(holder: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in holder.items():
        name = column_key(str(key))
        if name in _HOLDERS and isinstance(value, dict):
            yield from _statements(value)
        elif isinstance(value, str) and _COUNT.fullmatch(value):  # YAML and some APIs give these as text
            yield name, int(value)
        else:
            yield name, value == "true" if value in ("true", "false") else value


def page_doubts(tables: Iterable[Table]) -> list[Doubt]:
    """A doubt for each export of which pages are missing."""
    return [
        Doubt(kind="missing_pages", cause=f"The results are part of a paged export: {gap.evidence}.", remedy=_REMEDY)
        for gap in _gaps(tables)
    ]


def refuse_missing_pages(tables: Iterable[Table]) -> None:
    """Raise BadInput if these files are only some pages of an export."""
    if gaps := [f"{gap.file} is part of a paged export: {gap.evidence}." for gap in _gaps(tables)]:
        raise BadInput(gaps, _REMEDY)


def _gaps(tables: Iterable[Table]) -> Iterator[_Gap]:
    exports: dict[object, dict[str, tuple[str, ApiPage]]] = defaultdict(dict)
    for table in tables:
        if page := table.page:
            # Some APIs count only the page's own rows.
            total_rows = page.total_rows if (page.total_rows or 0) > page.rows else None
            export = exports[page.list_name, page.total_pages, total_rows]
            export[page.content] = (table.name, page._replace(total_rows=total_rows))
    for found in exports.values():
        names, pages = zip(*found.values(), strict=True)
        if evidence := _lacking(pages):
            yield _Gap(names[0], evidence)


def _lacking(pages: Sequence[ApiPage]) -> str | None:
    rows, total_rows, total_pages = sum(page.rows for page in pages), pages[0].total_rows, pages[0].total_pages
    numbers = {page.number for page in pages if page.number is not None}
    present = len(numbers) or len(pages)
    if total_rows and rows < total_rows:
        return f"it counts {counted(total_rows, 'row')}, and the files hold {rows:,}"
    if total_pages and present < total_pages:
        return f"it counts {counted(total_pages, 'page')}, and the files hold {present:,}"
    if total_pages or total_rows:
        return None
    if all(page.has_more for page in pages):
        return "it says that more rows follow, and its last page is not here"
    if all(page.has_earlier for page in pages):
        return "its first page is not here"
    if numbers and max(numbers) - min(numbers) >= len(numbers):
        return "a page in the middle is not here"
    return None
