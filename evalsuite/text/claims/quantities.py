"""Numbers with their units, read so that 24 hours equals one day and $0.67 equals 67 cents."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from evalsuite.text.terms import terms

COUNT = "count"

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBER_WORDS = (
    {word: n for n, word in enumerate(_SMALL.split())}
    | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
    | {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
    | {"once": 1, "twice": 2, "dozen": 12, "a": 1, "an": 1}
)
_SCALES = {"hundred": 1e2, "k": 1e3, "thousand": 1e3, "million": 1e6, "billion": 1e9, "m": 1e6, "bn": 1e9}
_DAY = 86_400
# A unit's spellings, and its size in each dimension that it can be read in.
_UNITS: dict[str, tuple[tuple[str, float], ...]] = {
    "ms|milliseconds?": (("time", 0.001),),
    "s|secs?|seconds?": (("time", 1),),
    "mins?|minutes?": (("time", 60),),
    "h|hrs?|hours?": (("time", 3600),),
    "d|days?": (("time", _DAY),),
    "wks?|weeks?": (("time", 7 * _DAY),),
    "months?": (("time", 30 * _DAY), ("months", 1)),
    "yrs?|years?": (("time", 365 * _DAY), ("months", 12)),
    **{f"{p}i?b|{name}bytes?": (("size", 1000**n), ("binary size", 1024**n))
       for n, (p, name) in enumerate((("k", "kilo"), ("m", "mega"), ("g", "giga"), ("t", "tera")), 1)},
    "g|grams?": (("weight", 1),),
    "kgs?|kilos?|kilograms?": (("weight", 1000),),
    "lbs?": (("weight", 453.6),),
    "inch(?:es)?": (("length", 0.0254),),
    "mm|millimet(?:re|er)s?": (("length", 0.001),),
    "cm|centimet(?:re|er)s?": (("length", 0.01),),
    "met(?:re|er)s?": (("length", 1),),
    "km|kilomet(?:re|er)s?": (("length", 1000),),
    "%|percent|per cent": (("percent", 1),),
    r"\$|usd|dollars?": (("money $", 1),),
    "€|eur|euros?": (("money €", 1),),
    "£|gbp|pounds?": (("money £", 1),),
    "¥|jpy|yen": (("money ¥", 1),),
    "¢|cents?": (("money $", 0.01), ("money €", 0.01)),
    "p|pence": (("money £", 0.01),),
}  # fmt: skip
# Words that support a figure without being one.
_IMPLIED = {
    "hourly": "1 hour", "daily": "1 day", "nightly": "1 day", "weekly": "1 week", "fortnight": "2 weeks",
    "monthly": "1 month", "quarter": "3 months 25%", "yearly": "1 year", "annual": "1 year", "half": "50%",
    "half an hour": "30 minutes", "double": "2", "single": "1", "full": "100%", "free": "0", "noon": "12:00",
    "midday": "12:00", "midnight": "0:00", "around the clock": "24 hours 7 days", "24/7": "24 hours 7 days",
}  # fmt: skip

_WORD_NUMBER = rf"(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_SMALL.split()[1:10])}))?|{'|'.join(_NUMBER_WORDS)}"
_NUMBER = rf"\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|\d{{1,15}}(?:[.,]\d+)?|(?a:{_WORD_NUMBER})\b"
_QUANTITY = re.compile(
    r"(?<![\w.])(?:(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))? ?(?P<half>[ap])\.?m\b"
    r"|(?P<hour24>\d\d?):(?P<minute24>\d\d)\b"
    rf"|(?:(?P<currency>[$€£¥]|usd|eur|gbp) ?)?(?P<number>{_NUMBER})(?:st|nd|rd|th)?"
    rf"(?: ?(?:-|–|to|or|and) ?[$€£¥]?(?P<upper>\d{{1,15}}(?:\.\d+)?(?!,?\d)|(?a:{_SMALL.replace(' ', '|')})\b))?"
    r"(?: ?(?P<scale>(?a:hundred|k|thousand|million|billion|bn)|(?(currency)m|(?!)))\b)?(?P<and_half> and a half)?"
    rf"(?:\)?[ -]?(?:(?:business|working|calendar|full|consecutive|more) )?(?P<unit>{'|'.join(_UNITS)})(?!\w))?"
    r"(?P<half_more> and a half)?|(?P<noon>noon|midday)\b)",
    re.IGNORECASE,
)
_IMPLYING = re.compile(rf"\b(?:{'|'.join(sorted(_IMPLIED, key=len, reverse=True))})", re.IGNORECASE)
_BEFORE_A_DURATION = re.compile(r"\b(for|after|within|in|about|to|takes?|lasts?|is|have|get) $", re.IGNORECASE)
_NEXT_WORDS = re.compile(r"\)?[ -]([^\W\d]+(?: [^\W\d]+)?)")
_PERIODS = {
    "second": 1,
    "minute": 60,
    "hour": 3600,
    "day": _DAY,
    "week": 7 * _DAY,
    "month": 30 * _DAY,
    "year": 360 * _DAY,
}
_PER = re.compile(rf"(?: [a-z]{{1,20}}){{0,2}}?(?: ?/ ?| (?:per|an?|each|every) )((?a:{'|'.join(_PERIODS)}))\b", re.I)
_MERE_COUNTING = terms("things ways steps options reasons types kinds methods choices")


@dataclass(frozen=True)
class Quantity:
    text: str
    number: float  # as written
    readings: frozenset[tuple[str, float]]
    of: frozenset[str] = frozenset()  # what it counts: the words right after it
    is_claim: bool = True  # "one of them" and "$9 a month" hold words for numbers, but state none
    start: int = 0
    per: int | None = None  # the seconds that a rate is for: "$9 a month"

    @property
    def kind(self) -> str:
        """Quantities of one kind can be set against each other."""
        dimension = min(dimension for dimension, _ in self.readings)
        return {"months": "time", "binary size": "size"}.get(dimension, dimension.partition(" ")[0])

    def equals(self, other: "Quantity") -> bool:
        return bool(self.readings & other.readings)

    def restates(self, other: "Quantity") -> bool:
        """Like `equals`, but $10 a month is $120 a year, and is not $10 a year."""
        if self.per and other.per and self.per != other.per:
            return self.kind == other.kind and self.number * other.per == other.number * self.per
        return self.equals(other)

    def rivals(self, other: "Quantity") -> bool:
        return self.kind == other.kind and (
            self.kind != COUNT or bool(self.of & other.of) or not (self.of and other.of)
        )


def _value(number: str) -> float:
    if number[0].isdigit():
        return float(re.sub(r",(?=\d{3}\b)", "", number).replace(",", "."))
    return sum(_NUMBER_WORDS[word] for word in re.split("[- ]", number.casefold()))


@lru_cache(maxsize=1000)
def _sizes(unit: str | None) -> tuple[tuple[str, float], ...]:
    found = (sizes for spellings, sizes in _UNITS.items() if unit and re.fullmatch(spellings, unit, re.IGNORECASE))
    return next(found, ((COUNT, 1),))


@lru_cache(maxsize=100_000)
def quantities(text: str) -> tuple[Quantity, ...]:
    return tuple(quantity for match in _QUANTITY.finditer(text) for quantity in _read(match, text))


def _read(match: re.Match[str], text: str) -> list[Quantity]:
    if match["noon"]:
        return [Quantity(match[0], 12, frozenset({("clock", 12 * 60)}), start=match.start())]
    if hour := match["hour"] or match["hour24"]:
        hours = int(hour) % 12 + 12 * (match["half"].lower() == "p") if match["half"] else int(hour)
        minutes = 60 * hours + int(match["minute"] or match["minute24"] or 0)
        return [Quantity(match[0], int(hour), frozenset({("clock", minutes)}), start=match.start())]
    word, unit = match["number"].casefold(), match["currency"] or match["unit"]
    in_words = not word[0].isdigit()
    if in_words and (word.replace("-", " ").split()[0] not in _NUMBER_WORDS or text[match.end() :][:1].isalpha()):
        return []
    following = _NEXT_WORDS.match(text, match.end())
    of = terms(following[1]) if following else frozenset()
    if word in ("a", "an"):
        if not (unit or match["scale"]) or match["upper"]:
            return list(quantities(text[match.end("number") : match.end()]))
        is_claim = not match.start() or bool(_BEFORE_A_DURATION.search(text[max(0, match.start() - 8) : match.start()]))
    else:
        vague = word in ("one", "once", "twice", *_ORDINALS.split()) or (in_words and bool(of & _MERE_COUNTING))
        is_claim = not vague or (word == "one" and bool(unit))
    scale = _SCALES[match["scale"].lower()] if match["scale"] else 1
    half = 0.5 if match["and_half"] or match["half_more"] else 0
    period = _PER.match(text, match.end())
    values = [_value(number) + half for number in (match["number"], match["upper"]) if number]
    return [
        Quantity(
            match[0].strip(),
            value * scale,
            frozenset((dimension, round(value * scale * size, 6)) for dimension, size in _sizes(unit)),
            of,
            is_claim,
            match.start(),
            _PERIODS[period[1].lower()] if period else None,
        )
        for value in values
    ]


def supported(text: str) -> tuple[Quantity, ...]:
    """Its quantities, and those that words such as "annual" imply."""
    implied = " ; ".join(_IMPLIED.get(word.lower(), "") for word in _IMPLYING.findall(text))
    return (*quantities(text), *quantities(implied))


def distinct(found: Iterable[Quantity]) -> list[Quantity]:
    """Each once, wherever it stands."""
    return list({(q.text, q.readings, q.of, q.per, q.is_claim): q for q in found}.values())


def claimed(text: str) -> list[Quantity]:
    return [quantity for quantity in quantities(text) if quantity.is_claim]
