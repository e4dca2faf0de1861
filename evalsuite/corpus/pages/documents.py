"""Docs that are not kept as text, turned into Markdown or HTML: PDF, DOCX, notebooks and help centres' JSON."""

import json
import re
from collections.abc import Iterator
from html import escape
from io import BytesIO
from typing import Any
from unicodedata import normalize

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BLOCK_END = re.compile(r"</(?:p|h[1-6]|li|tr|pre)>")
_TAG = re.compile(r"</[a-zA-Z][\w:-]*>|<br\b")
# What Zendesk, Intercom, Freshdesk, Help Scout, ServiceNow, Confluence and WordPress call an article's parts.
_TITLES = ("title", "name", "short_description")
_BODIES = ("body", "body_html", "html", "text", "content")
_WRAPPERS = ("storage", "view", "value", "rendered")


def pdf_as_markdown(content: bytes) -> str:
    """The text of a PDF, with a blank line between its paragraphs."""
    from pdfminer.high_level import extract_text

    text = _LIGATURE.sub(lambda found: normalize("NFKC", found[0]), extract_text(BytesIO(content)))
    return "\n".join(line.strip() for line in text.replace("\f", "\n\n").split("\n"))


def docx_as_html(content: bytes) -> str:
    """A Word document with its tracked changes accepted, one paragraph a line."""
    import mammoth

    without_data = mammoth.images.img_element(lambda image: {})
    return _BLOCK_END.sub("\\g<0>\n", mammoth.convert_to_html(BytesIO(content), convert_image=without_data).value)


def notebook_as_markdown(content: bytes) -> str:
    """A Jupyter notebook's prose, with its code and what that printed as listings."""
    parts: list[str] = []
    for cell in json.loads(content)["cells"]:
        source = "".join(cell["source"])
        printed = (out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.get("outputs", ()))
        listings = (f"~~~~~\n{text.rstrip()}\n~~~~~" for text in (source, *map("".join, printed)))
        parts += listings if cell["cell_type"] == "code" else [source]
    return "\n\n".join(parts)


def articles_as_html(content: bytes) -> str:
    """The published articles in a help centre's export. Empty for any other JSON."""
    return "\n".join(_articles(json.loads(content)))


def looks_like_articles(content: bytes) -> bool:
    """For JSON that cannot be parsed. Settings files often have comments, and are no loss."""
    return bool(re.search(rb'"(?:articles|body|body_html)"\s*:|</p>', content))


def _articles(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        fields = {name.lower(): item for name, item in value.items()}
        title, body, summary = _text(fields, _TITLES), _text(fields, _BODIES), _text(fields, ("description",))
        is_untitled = body and ("title" in fields or "body" in fields or _TAG.search(body))
        if is_untitled or (title and (body or _TAG.search(summary))):
            if _is_draft(fields):
                return
            yield from (f"<h0>{escape(title or 'Untitled')}</h0>", _as_html(summary), _as_html(body))
        value = [item for name, item in fields.items() if name != "comments"]  # readers wrote those
    for item in value if isinstance(value, list) else ():
        yield from _articles(item)


def _text(fields: dict[str, Any], names: tuple[str, ...]) -> str:
    values = (fields.get(name) for name in names)
    texts = (_text(value, _WRAPPERS) if isinstance(value, dict) else value for value in values)
    return next((text for text in texts if isinstance(text, str) and text.strip()), "")


def _is_draft(fields: dict[str, Any]) -> bool:
    states = (fields.get("state"), fields.get("status"))
    is_freshdesk_draft = "folder_id" in fields and fields.get("status") == 1
    return fields.get("draft") is True or is_freshdesk_draft or any(s in ("draft", "notpublished") for s in states)


def _as_html(body: str) -> str:
    if _TAG.search(body):
        return "<div>" + _BLOCK_END.sub("\\g<0>\n", body) + "</div>"
    return "\n".join(f"<p>{escape(paragraph)}</p>" for paragraph in re.split(r"\n\s*\n", body))
