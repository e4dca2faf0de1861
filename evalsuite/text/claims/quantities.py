"""Numbers with their units, in any language, read so that 24 hours equals one day and 1.500,00 € equals €1,500."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from evalsuite.text.claims.units import DAY, HAN_DIGITS, HAN_PLACES, NUMBER_WORDS, SCALES, Sizes, sizes_of
from evalsuite.text.terms import UNSPACED, terms

COUNT = "count"
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"

_DIGITS = r"[1-9]\d{0,2}(?:(?:[,.' ]\d{3}){1,5}|(?:,\d\d){1,3},\d{3})(?!\d)(?:[.,]\d{1,9})?|\d{1,15}(?:[.,]\d{1,9})?"
_WORDS = rf"(?a:(?:{'|'.join(NUMBER_WORDS)})(?:(?<=ty)[- ](?:{'|'.join(list(NUMBER_WORDS)[1:10])}))?)\b"
_WORD = rf"[^\W\d_{UNSPACED}]{{1,30}}"
_QUANTITY = re.compile(
    rf"(?<![^\W{UNSPACED}])(?<!\d\.)(?:(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))? ?(?P<half_day>[ap])\.?m\b"
    r"|(?P<hour24>\d\d?):(?P<minute24>\d\d)(?!\d)"
    r"|(?:(?P<currency>[$€£¥₹]|usd|eur|gbp|chf) ?)?"
    rf"(?P<number>{_DIGITS}|{_WORDS}|an?(?= )|[{''.join(HAN_DIGITS)}十][{''.join(HAN_DIGITS | HAN_PLACES)}]{{0,6}})"
    rf"(?:st\b|nd\b|rd\b|th\b)?(?: ?(?:-|–|~|to|or|and|bis|至|到) ?[$€£¥]?(?P<upper>{_DIGITS}|{_WORDS}))?"
    rf"(?: ?(?P<scale>{'|'.join(SCALES)}|(?(currency)m|(?!)))(?![a-z]))?(?P<half> and a half)?)",
    re.IGNORECASE,
)
_NOON = re.compile(r"[Nn](?<!\w.)oon\b")
_UNIT = re.compile(
    r"\)?[ -]?(?:(?:business|working|calendar|full|consecutive|more) )?"
    rf"(per cent|[%$€£¥₹¢]|°?{_WORD}|[{UNSPACED}]{{1,4}})( and a half)?"
)
_NEXT_WORDS = re.compile(rf"\)?[ -]?({_WORD}(?: {_WORD})?|[{UNSPACED}])")
_PER = re.compile(rf"(?: {_WORD}){{0,2}}?(?: ?/ ?| (?:per|an?|each|every|pro|par|por) )({_WORD})")
_LEAD = re.compile(rf"({_WORD}|[{UNSPACED}]) ?$")
_NAMING = re.compile(rf"(?:\w,? (?!{MONTHS})[A-Z]\w+|\b(?i:version|step|option)) $")
_BOUND = re.compile(
    r"\b(?:(?P<above>over|above|after|(?:more|higher|greater|longer|older) than)"
    r"|(?P<below>under|below|before|(?:less|fewer|lower|shorter|younger) than)"
    r"|(?P<about>about|around|roughly|approximately|nearly|almost)"
    r"|(?P<limit>at least|at most|up to|within|(?:min|max)imum(?: of| is)?)"
    r"|(?P<denied>not|\w+n.t|no longer|instead of|rather than)) $",
    re.IGNORECASE,
)
_OPEN_END = re.compile(rf"\+|(?: {_WORD})? or (?:more|less|fewer|older|over|under)\b")
_A_DURATION = frozenset(["for", "after", "within", "in", "about", "to", "takes", "lasts", "is", "have"])
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
# Words that support a figure without being one.
_IMPLIED = {
    "hourly": "1 hour", "daily": "1 day", "nightly": "1 day", "weekly": "1 week", "fortnight": "2 weeks",
    "monthly": "1 month", "quarter": "3 months; 25%", "yearly": "1 year", "annual": "1 year", "half": "50%",
    "half an hour": "30 minutes", "twice": "2", "double": "2", "once": "1", "single": "1", "full": "100%", "free": "0",
    "midnight": "0:00", "24/7": "24 hours; 7 days", "dozen": "12",
} | {word: str(n) for n, word in enumerate(_ORDINALS.split(), 1)}  # fmt: skip
_IMPLYING = re.compile(rf"\b(?:{'|'.join(sorted(_IMPLIED, key=len, reverse=True))})")


class Quantity(NamedTuple):
    text: str
    number: float  # as written
    readings: frozenset[tuple[str, float]]
    of: frozenset[str] = frozenset()  # what it counts: the words right after it
    unit: str = ""  # the word right after it, be it a known unit or not
    lead: str = ""  # the word right before it
    bound: str | None = None  # above, below, limit, about or denied
    per: float | None = None  # the seconds that a rate is for: "$9 a month"
    is_claim: bool = True  # "one of them" and "$9 a month" hold words for numbers, but state none
    is_name: bool = False  # "version 3", "Agent 47"

    @property
    def kind(self) -> str:
        """What it measures, such as time or money."""
        dimension = min(dimension for dimension, _ in self.readings)
        return {"months": "time", "binary size": "size"}.get(dimension, dimension.partition(" ")[0])

    def equals(self, other: "Quantity") -> bool:
        """Whether they are the same amount. $10 a month is $120 a year, and is not $10 a year."""
        if self.per and other.per and self.per != other.per:
            return self.kind == other.kind and self.number * other.per == other.number * self.per
        return bool(self.readings & other.readings)

    def rivals(self, other: "Quantity") -> bool:
        """Whether they could be two values of one thing."""
        if self.kind != COUNT or other.kind != COUNT:
            return self.kind == other.kind
        if self.is_name or other.is_name:
            return self.lead == other.lead or bool(self.of & other.of)
        return bool(self.of & other.of) or not (self.of and other.of)


def _values(number: str) -> list[float]:
    """The likeliest first: 1.500 is one and a half in English, and fifteen hundred in German."""
    if number[0] in HAN_DIGITS | HAN_PLACES:
        total = digit = 0
        for sign in number:
            if sign in HAN_PLACES:
                total += (digit or 1) * HAN_PLACES[sign]
            digit = 0 if sign in HAN_PLACES else 10 * digit + HAN_DIGITS[sign]
        return [total + digit]
    if number[0].isalpha():
        return [sum(NUMBER_WORDS.get(word, 1) for word in re.split("[- ]", number.lower()))]
    *groups, last = re.split("[.,' ]", number)
    signs, whole, decimal = re.sub(r"\d", "", number), float("".join(groups) + last), float(f"{''.join(groups)}.{last}")
    if not signs:
        return [whole]
    if len(last) != 3 or int(groups[0]) == 0 or len(groups[0]) > 3 or len(set(signs)) > 1:
        return [decimal]
    return [decimal, whole] if signs == "." else [whole]


def _unit(text: str, start: int) -> tuple[str, Sizes | None, int, bool]:
    """The word there, what it measures if it is a known unit, where the unit ends, and whether a half follows."""
    if not (found := _UNIT.match(text, start)):
        return "", None, start, False
    word = found[1]
    if re.match(f"[{UNSPACED}]", word):
        word = next((word[:n] for n in range(len(word), 0, -1) if sizes_of(word[:n])), word[0])
    sizes = sizes_of(word.replace(" ", ""))
    return word, sizes, (found.end() if found[2] else found.start(1) + len(word)) if sizes else start, bool(found[2])


def _read(match: re.Match[str], text: str) -> Iterator[Quantity]:
    if hour := match["hour"] or match["hour24"]:
        hours = int(hour) % 12 + 12 * (match["half_day"].lower() == "p") if match["half_day"] else int(hour)
        minutes = 60 * hours + int(match["minute"] or match["minute24"] or 0)
        yield Quantity(match[0], int(hour), frozenset({("clock", minutes)}))
        return
    unit, sizes, end, half = ("", None, match.end(), False) if match["currency"] else _unit(text, match.end())
    sizes = sizes_of(match["currency"]) if match["currency"] else sizes
    word, before = match["number"].lower(), text[max(0, match.start() - 30) : match.start()]
    if word in ("a", "an") and not (sizes or match["scale"]):
        return
    lead, bound, following = _LEAD.search(before), _BOUND.search(before), _NEXT_WORDS.match(text, end)
    led_by = lead[1].lower() if lead else ""
    per = _PER.match(text, end)
    period = dict(sizes_of(per[1]) or ()).get("time") if per else None
    scale = SCALES.get(match["scale"].lower(), 1e6) if match["scale"] else 1
    for number in filter(None, (match["number"], match["upper"])):
        values = [(value + (0.5 if half or match["half"] else 0)) * scale for value in _values(number)]
        yield Quantity(
            text=text[match.start() : end],
            number=values[0],
            readings=frozenset(
                (dimension, float(f"{value * size:.14g}"))
                for value in values
                for dimension, size in sizes or [(COUNT, 1)]
            ),
            of=terms(following[1]) if following else frozenset(),
            unit=unit,
            lead=led_by,
            bound=bound.lastgroup if bound else "limit" if _OPEN_END.match(text, end) else None,
            per=360 * DAY if period == 365 * DAY else period,  # twelve months
            is_claim=led_by in _A_DURATION or not before
            if word in ("a", "an")
            else bool(sizes) or word not in ("one", "一"),
            is_name=not sizes and word[0].isdigit() and values[0] < 1000 and bool(_NAMING.search(before)),
        )


@lru_cache(maxsize=100_000)
def quantities(text: str) -> tuple[Quantity, ...]:
    """Every number that it holds."""
    text = _NOON.sub("12:00", normalize("NFKC", text))  # NFKC: no-break spaces and full-width digits
    return tuple(quantity for match in _QUANTITY.finditer(text) for quantity in _read(match, text))


def claimed(text: str) -> list[Quantity]:
    """The figures that it states."""
    return [quantity for quantity in quantities(text) if quantity.is_claim]


def asserted(text: str) -> list[Quantity]:
    """The figures that it states and does not deny, each once."""
    return list(dict.fromkeys(quantity for quantity in claimed(text) if quantity.bound != "denied"))


def supported(text: str) -> list[Quantity]:
    """Its quantities, those that words such as "annual" imply, and the parts of what may be a row of numbers."""
    found = list(dict.fromkeys(quantities(text)))
    implied = [_IMPLIED[word] for word in _IMPLYING.findall(text.lower())]
    implied += [re.sub(r"(?<=\d) (?=\d)", " ; ", one.text) for one in found if re.search(r"\d \d", one.text)]
    return found + [one._replace(is_claim=False) for one in quantities(" ; ".join(dict.fromkeys(implied)))]
