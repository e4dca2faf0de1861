"""Units and number words. A unit that is not here is still compared, by its spelling."""

Sizes = tuple[tuple[str, float], ...]  # in each dimension that a unit can be read in

DAY = 86_400
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBER_WORDS = (
    {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
    | {word: 10 * n for n, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)}  # noqa: SIM905
)
HAN_DIGITS = dict(zip("零一二三四五六七八九两", (*range(10), 2), strict=True))
HAN_PLACES = {"十": 10, "百": 100, "千": 1000}
SCALES = {
    word: size
    for words, size in {
        "hundred": 1e2, "k thousand 千": 1e3, "万 萬": 1e4, "million millionen millones mio": 1e6, "亿 億": 1e8,
        "billion bn": 1e9,
    }.items()
    for word in words.split()
}  # fmt: skip

_NAMED: dict[str, Sizes] = {
    "ms millisecond": (("time", 0.001),),
    "s sec second sekunde seconde segundo секунд 秒": (("time", 1),),
    "min minute minuto minuti минут 分钟 分": (("time", 60),),
    "h hr hour stunde heure hora часа часов 小时 時間": (("time", 3600),),
    "d day tag tage jour día dia giorni dage дня дней 天 日 个工作日": (("time", DAY),),
    "wk week woche semaine semana settimane недели недель 周 週": (("time", 7 * DAY),),
    "month monat monate mois mes meses mesi месяца месяцев 个月 ヶ月 か月": (("time", 30 * DAY), ("months", 1)),
    "yr year jahr jahre ans año anos anni года лет 年": (("time", 365 * DAY), ("months", 12)),
    "m": (("length", 1), ("time", 60)),
    "mcg": (("weight", 1e-6),), "kilo 公斤": (("weight", 1000),), "lb": (("weight", 453.6),),
    "oz ounce": (("weight", 28.35),), "inch inche": (("length", 0.0254),), "ft foot feet": (("length", 0.3048),),
    "mi mile": (("length", 1609.3),), "°c": (("temperature C", 1),), "°f": (("temperature F", 1),),
    "% percent prozent": (("percent", 1),),
    "$ usd dollar 美元": (("money $", 1),), "€ eur euro 欧元": (("money €", 1),), "£ gbp": (("money £", 1),),
    "pound": (("money £", 1), ("weight", 453.6)), "¥ jpy yen cny 円 元": (("money ¥", 1),),
    "₹ inr": (("money ₹", 1),), "chf": (("money CHF", 1),),
    "¢ cent": (("money $", 0.01), ("money €", 0.01)), "p pence": (("money £", 0.01),),
}  # fmt: skip
_METRIC = {
    "g gram": "weight", "m metre meter": "length", "l litre liter": "volume", "W watt": "power", "Wh": "energy",
    "V volt": "voltage", "Hz hertz": "frequency", "bps": "bandwidth", "bit": "bits", "B byte": "size",
}  # fmt: skip
_PREFIXES = (
    ("μ", "micro", -2), ("m", "milli", -1), ("c", "centi", -2 / 3), ("", "", 0),
    ("k", "kilo", 1), ("M", "mega", 2), ("G", "giga", 3), ("T", "tera", 4),
)  # fmt: skip


def _spellings() -> dict[str, Sizes]:
    exact: dict[str, Sizes] = {}
    for names, dimension in _METRIC.items():
        symbol, *words = names.split()
        for letter, prefix, power in _PREFIXES:
            sizes: Sizes = ((dimension, 1000.0**power),)
            if dimension == "size" and power > 0:
                sizes += (("binary size", 1024.0**power),)
                exact[f"{letter}iB"] = sizes
            exact |= dict.fromkeys([letter + symbol, *(prefix + word for word in words)], sizes)
    # In small letters, "mb" is a megabyte and "mg" a milligram.
    loose = {name.lower(): sizes for name, sizes in exact.items() if name[0] != "M" or "b" in name.lower()}
    exact = {name: sizes for name, sizes in exact.items() if not name.islower() and len(name) > 1}
    return loose | exact | {name: sizes for names, sizes in _NAMED.items() for name in names.split()}


_UNITS = _spellings()


def sizes_of(unit: str) -> Sizes | None:
    """What a unit measures, in the singular or the plural. None if it is not known."""
    small = unit.lower()
    singular = small[:-1] if len(small) > 2 and (small[-1] == "s" or small.endswith("en")) else small
    return _UNITS.get(unit) or _UNITS.get(small) or _UNITS.get(singular)
