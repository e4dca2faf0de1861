"""A case, its sources and its fingerprint."""

import datetime
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self
from unicodedata import normalize

from pydantic import BeforeValidator, Field, PositiveInt, model_validator
from xxhash import xxh3_64_hexdigest

from evalsuite.model.base import ClassName, Stored
from evalsuite.model.sharing import Shared, safe
from evalsuite.model.wording import quoted

Origin = Literal["generated", "sampled"]
ORIGINS: dict[str, Origin] = {
    "generated": "generated",
    "synthetic": "generated",
    "sampled": "sampled",
    "real": "sampled",
}

COMMIT = "^([0-9a-f]{40}|[0-9a-f]{64})$"
ANY_PAGE = "*"
UNSORTED = "unsorted"
TEXT_FIELDS = ("input", "expected", "native")

_WORDS_WITHOUT_STYLE = {"bot": 1, "bot_edited": 4}
UNSPACED = (
    "[\u0e00-\u0eff\u3040-\u9fff]"  # letters of Thai, Lao, Japanese and Chinese, which put no spaces between words
)
_canonical_json = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def read_origin(value: object) -> Origin:
    """An origin from any of its accepted spellings."""
    try:
        return ORIGINS[str(value).strip().lower()]
    except KeyError:
        raise ValueError(f"{quoted(value)} is neither generated nor sampled") from None


def digest(value: object) -> str:
    """A hash of text or JSON. Stored suites depend on it, so it must never change."""
    if value is None:
        return ""
    text = "s" + normalize("NFC", value) if isinstance(value, str) else "j" + _canonical_json(value)
    return sha256(text.encode()).hexdigest()[:16]


def input_digest(value: object) -> str:
    """Blind to white space, which harnesses fold and trim."""
    return digest(_folded(value))


def _folded(value: object) -> object:
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, dict):
        return {key: _folded(item) for key, item in value.items()}
    return list(map(_folded, value)) if isinstance(value, list) else value


def _has_wording(value: object, most_words: int) -> bool:
    if isinstance(value, dict | list):
        return any(_has_wording(item, most_words) for item in (value.values() if isinstance(value, dict) else value))
    if not isinstance(value, str):
        return False
    return len(value.split()) > most_words or len(re.findall(UNSPACED, value)) > 4 * most_words


def hashed_id(input_hash: str) -> str:
    """The id of a case that came without one."""
    # The letter keeps a spreadsheet from reading 12e3... as a number.
    return f"q-{input_hash}"


ExcerptBlock = tuple[str, int, int, int, str]  # a named tuple takes pydantic much longer to read


class Excerpt(Stored):
    """A source's blocks, their neighbours and their headings, as they stood when it was tied to the docs."""

    page: str = Field(description="A hash of that version of the page.")
    of: str = Field(description="A hash of the source. The excerpt holds only while the source is not edited.")
    blocks: tuple[ExcerptBlock, ...] = Field(
        description='Each is its kind (such as "text" or "code", then any of "source", "note" and "title"), its first '
        "line, its last line, how many headings stand above it, and its text."
    )
    copies: tuple[str, ...] = Field((), description='Other pages that already had the same text. "*" is many.')
    english: bool = True


@lru_cache(maxsize=256)  # whatever reads a source asks several times in a row
def _identity(path: str | None, cited: str | None) -> str:
    return digest(f"{path}\n{cited}")[:8]


class Source(Stored):
    """A piece of the docs that a case's expectation rests on."""

    path: str | None = Field(None, description="The page, relative to the corpus.")
    quote: str | None = Field(None, description="The text. Without one, the source is the whole file.")
    start_line: PositiveInt | None = Field(None, description="Where the quote was found. Empty if it never was.")
    end_line: PositiveInt | None = None
    headings: tuple[str, ...] = Field((), description="The headings that the quote stood under, outermost first.")
    extent: Literal["whole", "part", "cut"] | None = Field(
        None, description="Whether the quote was whole blocks, whole words of them, or cut inside a word or markup."
    )
    blob: str | None = Field(None, description="Git's hash of the file, when the source is a whole file.")
    inferred: bool = Field(False, description="Found by searching the docs for the answer, and cited by nobody.")
    excerpt: Excerpt | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.path or self.quote):
            raise ValueError("a source needs a quote or a path")
        return self

    def without_stray_text(self) -> Self:
        """A quote that was not found in the docs could be anyone's words."""
        if not self.quote or self.extent or self.quote.startswith("hash:"):
            return self
        return self.model_copy(update={"quote": f"hash:{digest(self.quote)}", "start_line": None, "end_line": None})

    @property
    def identity(self) -> str:
        """A hash of what it cites."""
        return _identity(self.path, self.blob or self.quote)

    @property
    def valid_excerpt(self) -> Excerpt | None:
        """Its excerpt, unless someone has since changed the path or the quote by hand."""
        return self.excerpt if self.excerpt and self.excerpt.of == self.identity else None

    @property
    def anchored(self) -> bool:
        return bool(self.blob or (self.quote and self.start_line))


class Case(Stored):
    """One line of manifests/cases/*.jsonl."""

    id: str = Field(min_length=1)
    origin: Annotated[Origin, BeforeValidator(read_origin)]
    class_: ClassName
    date: datetime.date = Field(description="When it was asked or generated.")
    input: Any = None
    expected: Any = None
    expected_from: Literal["bot", "bot_edited", "labeller"] | None = Field(
        None, description="Whose words a labelled answer is: the bot's, the bot's cut down or mended, or a person's."
    )
    adjudicated: bool | None = Field(None, description="Whether a person settled the answer. Real cases need it.")
    targeted: bool = Field(False, description="Picked on purpose: covers its class, but is in no score or share.")
    corpus_commit: str | None = Field(None, pattern=COMMIT)
    sources: tuple[Source, ...] = ()
    unlinked: bool = Field(False, description="The docs were searched for its answer, and no passage supports it.")
    native: Any = Field(None, description="The harness's own test.")
    cluster: str | None = Field(None, description="Cases that share one are not independent.")
    tags: tuple[str, ...] = ()
    generator: str | None = None
    generation: int | None = None
    parent: str | None = Field(None, description="The id of the case that this is a variant of.")
    metadata: dict[str, Any] | None = None
    hashes: dict[str, str] | None = Field(None, description="Stands in for text that the suite does not store.")
    masked_from: str | None = Field(None, description="A hash of the input before its personal data was masked.")

    shared: ClassVar[Shared] = safe(id="id parent", own="corpus_commit hashes")

    @model_validator(mode="after")
    def _adjudication_is_stated(self) -> Self:
        if self.origin == "sampled" and self.adjudicated is None:
            raise ValueError('a real case needs "adjudicated": true or false')
        return self

    @property
    def awaits_linking(self) -> bool:
        """Whether it has an answer that the docs were never searched for. A variant follows its parent."""
        return self.expected is not None and not (self.sources or self.unlinked or self.parent)

    def hash_of(self, field: str) -> str:
        return (input_digest if field == "input" else digest)(getattr(self, field)) or (self.hashes or {}).get(
            field, ""
        )

    @property
    def fingerprint(self) -> str:
        return "v1:" + digest("/".join([self.hash_of(field) for field in TEXT_FIELDS]))

    @property
    def in_bots_words(self) -> bool:
        """Whether a literal match would reward the old bot's wording. A label, a figure or a key fact has none."""
        most = _WORDS_WITHOUT_STYLE.get(self.expected_from or "")
        return most is not None and _has_wording(self.expected, most)

    def without_text(self) -> Self:
        """The same case, fingerprint included, with hashes in place of its words."""
        hashes = {field: hashed for field in TEXT_FIELDS if (hashed := self.hash_of(field))}
        sources = tuple(source.without_stray_text() for source in self.sources)
        return self.model_copy(update={**dict.fromkeys(TEXT_FIELDS), "hashes": hashes or None, "sources": sources})

    def record(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def with_fields(self, fields: dict[str, Any]) -> "Case":
        """A checked copy. A value of None empties its field."""
        record = self.record()
        hashes = {field: hashed for field, hashed in record.pop("hashes", {}).items() if field not in fields}
        hashes |= fields.get("hashes") or {}
        if "input" in fields and input_digest(fields["input"]) != self.hash_of("input"):
            record.pop("masked_from", None)
        if fields.get("sources") or ("expected" in fields and digest(fields["expected"]) != self.hash_of("expected")):
            record.pop("unlinked", None)
        merged = record | fields | {"hashes": hashes or None}
        emptied = {field for field in (*fields, "hashes") if merged[field] is None}
        return Case.model_validate({field: value for field, value in merged.items() if field not in emptied})


FIELDS = tuple(info.alias or name for name, info in Case.model_fields.items())


def _pages_of(sources: tuple[Source, ...]) -> str:
    lines = [f"{source.path}\n{excerpt.page}" for source in sources if (excerpt := source.valid_excerpt)]
    return "\n".join(lines) if len(lines) == len(sources) else ""


def page_versions(pages: str) -> Iterator[tuple[str, str]]:
    """From an entry's `pages`: the path and version of each source's page."""
    lines = pages.split("\n")
    return zip(lines[::2], lines[1::2], strict=False)


class Entry(NamedTuple):
    """What the index holds of a case: enough to count, filter and pair, and none of its text."""

    id: str
    origin: str
    class_: str
    date: str  # ISO, which sorts as dates do and costs nothing to load
    adjudicated: bool
    targeted: bool
    parent: str | None
    cluster: str | None
    tags: str  # one a line
    has_sources: bool
    input_hash: str
    fingerprint: str
    file: str
    line: int
    masked_from: str = ""
    pages: str = ""  # each source's path and its page's version, one a line. Empty unless all have an excerpt
    linking: Literal["awaited", "failed", ""] = ""  # its case's `awaits_linking` and `unlinked`
    line_hash: str = ""  # only with `pages`, and only while the case is just what its line says

    @classmethod
    def of(cls, case: Case, file: str, line: int, as_stored: str = "") -> "Entry":
        pages = _pages_of(case.sources)
        return cls(
            case.id,
            case.origin,
            case.class_,
            case.date.isoformat(),
            bool(case.adjudicated),
            case.targeted,
            case.parent,
            case.cluster,
            "\n".join(case.tags),
            bool(case.sources),
            case.hash_of("input"),
            case.fingerprint,
            file,
            line,
            case.masked_from or "",
            pages,
            "awaited" if case.awaits_linking else "failed" if case.unlinked else "",
            xxh3_64_hexdigest(as_stored.encode()) if pages and as_stored else "",
        )

    @property
    def input_hashes(self) -> tuple[str, ...]:
        """Of its input as it is stored and, if that is masked, as it was asked."""
        return (self.input_hash, self.masked_from) if self.masked_from else (self.input_hash,)

    @property
    def is_real(self) -> bool:
        return self.origin == "sampled" and self.adjudicated and not self.parent

    @property
    def is_generated(self) -> bool:
        return self.origin == "generated" and not self.parent

    def has_tag(self, tag: str) -> bool:
        return tag in self.tags.split("\n")
