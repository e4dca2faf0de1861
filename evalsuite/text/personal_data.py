"""Finding card numbers, secret keys, email addresses and phone numbers in text."""

import re
import string
from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["card number", "secret key", "email address", "phone number"]

# What marks a stand-in. The domain is reserved, and no card or phone number starts with three zeros.
MASKED_DOMAIN, MASKED_KEY, MASKED_NUMBER = "masked.invalid", "MASKED-", "000"
_SHORTEST_STAND_IN = 10


class Found(NamedTuple):
    kind: Kind
    start: int
    end: int


_AFTER_AN_ESCAPE = r"(?<=\\[nrt])"  # in JSON that is held as text
_EMAIL = re.compile(
    rf"(?:(?<![\w.+%-])(?!(?<=\\)[nrt])|(?<=\.\.)|(?<=\s[+-])|{_AFTER_AN_ESCAPE})"
    r"""\w(?:[\w+%-]|\.(?!\.)){0,63}(?:'[\w.+%-]{1,40})?
    (?: (?:@|%40|＠)(?:[^\W_][\w-]{0,62}\.){1,6}(?:[a-z]{2,24}|рф)(?![a-z0-9])
      | \ ?(?:\ @|@\ |[\[(]at[\])])\ ?[\w-]{2,63}(?:\.|\ ?[\[(]dot[\])]\ ?)(?:com|org|net|edu|co\.uk|de|fr)\b
      | (?:@|\ at\ )(?:gmail|hotmail|outlook|yahoo|icloud)(?:\.|,|\ dot\ )com\b )""",
    re.VERBOSE | re.IGNORECASE,
)
# The git user of a host, an image for dense screens, a package's version, and a stand-in.
_NO_MAILBOX = re.compile(rf"^git@|\.(?:png|jpe?g|svg|gif|webp|js|json|service)$|@\d+\.\d+\.|@{MASKED_DOMAIN}", re.I)

# In each pattern, the group is the secret part.
_KEYS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----\s*((?:[\w+/=\\]{16,}\s*)*[\w+/=\\]{2,}(?=\s*-----END)"
        r"|[\w+/=\\]{16,}(?:\s+[\w+/=\\]{16,})*)",
        r"(?<![\w-])(?:sk-(?:proj-|ant-|svcacct-|admin-|or-)?|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-"
        r"|xox[abeprs]-|xapp-|hf_|gsk_|r8_|pplx-|xai-|npm_|pypi-|dop_v1_|shp(?:at|ss|ca)_|sq0(?:csp|atp)-|GOCSPX-"
        r"|ya29\.)(?=[\w-]{0,200}?[^\W_]{14})(?=[a-z_-]{0,200}[A-Z0-9])([\w-]{16,})",
        r"\b(?:AKIA|ASIA)([A-Z0-9]{16})\b",
        r"\bAIza([\w-]{30,})",
        r"\bSG\.([\w-]{16,}\.[\w-]{16,})",
        r"(?<![\w-])eyJ([\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)",
        r"hooks\.slack\.com/services/(T\w+/B\w+/\w+)",
        r"://[\w.%-]{0,64}:(?![$<{*]|(?i:pass(?:word)?|pwd)@)([^\s/@]{3,128})@",
    )
]
# Keys with no prefix of their own are known by the words before them.
_NAMED_KEY = re.compile(
    r"""(?: (?P<key> (?:api|access|secret|private|account|licen[cs]e)[ _-]?key | secret | bearer
                   | (?:api|access|auth|refresh|session)[ _-]?token ) | \btoken | authorization:\ basic
          | (?P<password> pass(?:word|wd|code|phrase) ) )
    (?P<link> ["'`]?\ ?[:=]\ {0,3} | \ (?:is|was):?\ | \ ) ["'`]?
    (?P<value> (?(password) [^\s"'`]{5,128}[^\s"'`.,;?)] | [\w+/~-][\w+/=.~-]{14,2000}[\w+/=] ) )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_NO_KEY = re.compile(r"^(?:[$<{/*]|https?:)|^[a-z]+(?:[_./-][a-z]*\d{0,4})+$|^[A-Z]+(?:[_-][A-Z]*\d{0,4})+$")

_GAPS = r" \u00a0\u202f.\u2010-\u2015\-"
# Not inside a code, a path or a decimal. Scripts without spaces may stand next to a number.
_START = rf"(?:(?<![A-Za-z\d_#$€£¥₹])(?<![A-Za-z\d][-/])(?<!\d[.,])|(?<=[-_/,])(?=\+)|{_AFTER_AN_ESCAPE})"
_END = r"(?:(?![A-Za-z\d_%]|[-.]\d|-[A-Za-z\d]{4})|(?=x\d{1,5}\b))"
_CARD = re.compile(
    rf"""(?: (?<![A-Za-z\d_$€£¥₹])(?<![A-Za-z\d]-)(?<!\d\.) | (?<=card[-_]) | {_AFTER_AN_ESCAPE} )
    (?: \d{{4}}[\s{_GAPS}]{{1,3}}
        (?: (?:\d{{4}}[\s{_GAPS}]{{0,3}}){{2}}\d{{3,4}} | \d{{6}}[\s{_GAPS}]{{1,3}}\d{{4,5}} )
      | \d{{13,19}} ){_END}""",
    re.VERBOSE,
)
_ISSUED = re.compile(
    r"4(?:\d{12}|\d{15}|\d{18})|(?:5[0-8]|2[2-7]|6[0-7]|35)\d{14}|3[47]\d{13}|3[0689]\d{12}|62\d{15,17}"
)
_NUMBER = re.compile(rf"{_START}(?:\(?\+ ?)?\(?\d(?:\)?[{_GAPS}/]{{0,3}}\(?\d){{6,40}}{_END}")
_AMERICAN = re.compile(
    rf"{_START}(?:\+?1[{_GAPS}]?)?(?:\([1-9]\d\d\)[{_GAPS}]?|[1-9]\d\d[{_GAPS}/])\d{{3}}[{_GAPS}]\d{{4}}{_END}"
)
_DATE_OR_AMOUNT = re.compile(
    r"(?<!\d)(?<!\d[./-])(?:\d\d?([./-])\d\d?\1(?:\d\d){1,2}|\d{4}([./-])\d\d?\2\d\d?)(?![./-]?\d)"
    r"|^(?:19|20)\d\d ?[-/–] ?(?:19|20)\d\d$|^\d{1,3}(?:\.\d{1,3}){3}$|^\+?\d+\.\d+$|^\+?\d{1,3}(?:[ .]\d{3})*[ .]000$"
    r"|^(?:[01]\d|2[0-3])[.:]?[0-5][05] ?[-–] ?(?:[01]\d|2[0-3])[.:]?[0-5][05]$"
)
_FILLERS = r"(?:[\W_]{1,4}(?:numbers?|num|nr|no|id|code|is|was|it's|me|us|back|at|on|to|from|via|please))*[\W_]{0,4}$"
_OTHER_NUMBER = re.compile(
    r"(?<![a-z])(?:order|invoice|ticket|tracking|ref|reference|transaction|confirmation|booking|case|serial|imei|isbn"
    r"|sku|part|item|error|version|build|policy|shipment|parcel|receipt|po|iban|trace|request)s?"
    r"(?:[ _-]?(?:numbers?|num|nr\.?|no\.?|id|code|is|was))*[ :#=\"'(]{0,4}$",
    re.IGNORECASE,
)
_CARD_WORD = re.compile(rf"(?:card|visa|amex|\bcc){_FILLERS}", re.IGNORECASE)
_PHONE_WORD = re.compile(
    r"(?:phone|(?<![a-z])(?:tel|tél|ph|mobile?|mob|cell|fax|whatsapp|sms|telefon|telefonnummer|tel[eé]fono|handy"
    r"|m[oó]vil|celular|(?:my|new|contact) (?:number|no)|(?<!api )call|(?:ring|text|reach|contact) (?:me|us)|reached"
    rf"|dial)|電話|电话|手机){_FILLERS}",
    re.IGNORECASE,
)
# Where numbers are written with a leading 0, and are told from other digits by their country's plan.
_TRUNK_REGIONS = ("GB", "DE", "FR", "AU", "IN", "NL", "JP")

_DIGITS = bytes.maketrans(string.digits.encode(), b"0" * 10)
_KEY_LETTERS = bytes.maketrans((string.ascii_letters + string.digits + "_+/=.~-").encode(), b"a" * 69)
_LONG_WORD = b"a" * 16
_SEVEN_DIGITS = re.compile(r"\d(?:\W{0,4}\d){6}")


def find(text: str, before: str = "") -> list[Found]:
    """The personal data in a text, in order. `before` is what introduces it, such as its key in an object."""
    whole = f"{before}: {text}" if before else text
    # Most texts have no long number, long word or address, and these tests cost far less than the patterns.
    raw, lower = whole.encode(errors="replace"), whole.lower()
    candidates: list[Found] = []
    if _LONG_WORD in raw.translate(_KEY_LETTERS) or "pass" in lower or "://" in whole:
        candidates += _keys(whole)
    is_spelt_out = "at]" in lower or "at)" in lower or (" at " in lower and "com" in lower)
    if "@" in whole or "%40" in whole or "＠" in whole or is_spelt_out:
        candidates += (Found("email address", *m.span()) for m in _EMAIL.finditer(whole) if _is_mailbox(m))
    if b"0000000" in raw.translate(_DIGITS, b" .-/()\t\r\n") or (not whole.isascii() and _SEVEN_DIGITS.search(whole)):
        candidates += _numbers(whole)
    if not candidates:
        return []
    shift, found = len(whole) - len(text), list[Found]()
    for one in sorted(candidates, key=lambda one: (one.start, -one.end)):
        if one.start - shift >= (found[-1].end if found else 0):
            found.append(Found(one.kind, one.start - shift, one.end - shift))
    return found


def digits_of(text: str) -> str:
    """Its digits, in ASCII whatever their script."""
    return "".join(str(int(digit)) for digit in re.findall(r"\d", text))


def _is_mailbox(match: re.Match[str]) -> bool:
    in_a_url = re.search(r"://(?:[^\s/@]*:)?$", _words_before(match))
    return not (in_a_url or _NO_MAILBOX.search(match[0]))


def _words_before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 48) : match.start()]


def _keys(text: str) -> Iterator[Found]:
    known = [match for pattern in _KEYS for match in pattern.finditer(text)]
    yield from (Found("secret key", *match.span(1)) for match in known if MASKED_KEY not in match[1])
    for match in _NAMED_KEY.finditer(text):
        value, (start, end) = match["value"], match.span("value")
        if MASKED_KEY in value or any(other.start() < end and start < other.end() for other in known):
            continue
        if match["password"]:
            is_secret = match["link"] != " " and re.search(r"\d", value) and not _NO_KEY.match(value)
            is_secret = is_secret and "@" + MASKED_DOMAIN not in value
        elif _UUID.fullmatch(value):
            is_secret = match["key"] and match["link"] != " "
        else:
            is_secret = re.search(r"\d", value) and re.search("[A-Za-z]", value) and not _NO_KEY.match(value)
        if is_secret:
            yield Found("secret key", start, end)


def _numbers(text: str) -> Iterator[Found]:
    rest = text
    for match in _CARD.finditer(text):
        if _is_card(match):
            yield Found("card number", *match.span())
        elif not match[0].startswith(MASKED_NUMBER):
            continue
        rest = rest[: match.start()] + "\0" * len(match[0]) + rest[match.end() :]
    position = 0
    while run := _NUMBER.search(rest, position):
        span = _phone_in(run)
        position = span[1] if span else run.end()
        if span:
            yield Found("phone number", *span)


def _is_card(match: re.Match[str]) -> bool:
    digits, before = digits_of(match[0]), _words_before(match)
    if not _ISSUED.fullmatch(digits) or (_OTHER_NUMBER.search(before) and "card" not in before.lower()):
        return False
    if _CARD_WORD.search(before):  # with a slip in one digit, it is still someone's card
        return True
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(doubled) % 10 == 0 and not re.search(r"\b[A-Z]{2}\d\d(?: \w{4})* $", before)  # a part of an IBAN


def _phone_in(match: re.Match[str]) -> tuple[int, int] | None:
    """Where the first phone number in a run of digits stands. Other figures may be only a space away."""
    before, number, start = _words_before(match), match[0], match.start()
    if number.startswith("(") and ")" not in number:
        number, start = number[1:], start + 1
    if "+" not in number and _OTHER_NUMBER.search(before) and "phone" not in before.lower():
        return None
    if not digits_of(number).startswith(MASKED_NUMBER):
        if american := _AMERICAN.match(match.string, start):
            return american.span()
        parts = [number[: gap.start()] for gap in re.finditer(r"(?<=\d)\s|$", number)][::-1]
        parts = [part for part in parts if 7 <= len(digits_of(part)) <= 15]
        named = parts[:1] if _PHONE_WORD.search(before) else []
        for part in (*filter(_is_dialled, parts), *named):
            if not _DATE_OR_AMOUNT.search(part):
                return start, start + len(part)
        american = _AMERICAN.search(match.string, start, match.end())
    else:
        american = _AMERICAN.search(match.string, start + _SHORTEST_STAND_IN, match.end())
    return american.span() if american else None


def _is_dialled(number: str) -> bool:
    """Whether its form alone shows it to be a phone number."""
    digits, is_grouped = digits_of(number), not number.isdigit()
    if "+" in number:
        return len(digits) >= 9 and not digits.endswith("00000") and _fits_a_plan(f"+{digits}", None)
    if not is_grouped:
        return bool(re.fullmatch(r"07\d{9}", digits))  # a British mobile
    if re.fullmatch(r"[6-9]\d{4} \d{5}", number):  # an Indian one
        return not digits.endswith("000")
    if digits.startswith("00"):
        return _fits_a_plan(f"+{digits[2:]}", None)
    is_trunk = digits.startswith("0") and 10 <= len(digits) <= 12 and not re.search(r"(?<!\d)\d(?!\d)", number)
    return is_trunk and any(_fits_a_plan(digits, region) for region in _TRUNK_REGIONS)


def _fits_a_plan(number: str, region: str | None) -> bool:
    """By length, which a country seldom changes, so that every version of the library agrees."""
    import phonenumbers

    try:
        reason = phonenumbers.is_possible_number_with_reason(phonenumbers.parse(number, region))
    except phonenumbers.NumberParseException:
        return False
    return reason == phonenumbers.ValidationResult.IS_POSSIBLE
