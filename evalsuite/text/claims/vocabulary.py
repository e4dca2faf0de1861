"""Words that mean the same in a question or a help page. The lists are English."""

import re
from functools import lru_cache

from evalsuite.text.terms import stem, terms

# The first word stands for its group. Only words that rarely tell two questions apart belong together.
_SYNONYMS = """
    cost price pricing fee charge fare | buy purchase bought | pay paid payment | send sent
    keep kept stored retain retention
    delete remove erase deletion | change update edit modify switch | enable activate | disable deactivate
    ship deliver delivery dispatch | cancel cancellation terminate | refund reimburse reimbursement
    begin start | end finish | choose select pick selection | find see view locate | contact reach | fix repair
    maximum max limit cap | minimum min | year yearly annual annually | month monthly | week weekly | day daily
    admin administrator | employee staff worker | child children kid minor | adult grown parent guardian
    manager supervisor boss | approve approval consent permission signoff | doctor physician gp | old age
    damaged broken broke faulty defective cracked | lost lose | stolen theft stole | unused unopened sealed unworn
    phone mobile cellphone smartphone | photo picture image pic | bag baggage luggage | car vehicle | app application
    vacation holiday pto | international abroad overseas internationally | receipt proof
    expire expiry expiration valid
    account acct | password pw pwd | information info | document doc | subscription membership | 2fa mfa
    big large size | reserve reservation book | plan tier | parcel package | rent hire rental | register enrol enroll
"""
_MEANING = {stem(word): stem(group.split()[0]) for group in re.split(r"[|\n]", _SYNONYMS) for word in group.split()}
_PHRASES = {
    "turn on": "enable", "turn off": "disable", "sign in": "login", "log in": "login", "sign up": "register",
    "signup": "register", "set up": "setup", "check out": "checkout", "check in": "checkin", "sign off": "signoff",
    "money back": "refund", "two factor": "2fa", "single sign on": "sso", "e mail": "email", "wi fi": "wifi",
    "time off": "vacation", "back up": "backup", "at once": "simultaneously", "same time": "simultaneously",
    "time out": "timeout", "pick up": "pickup", "roll over": "carry over",
}  # fmt: skip
_THE_COUNTRY = re.compile(r"\bU\.?S\b")  # in small letters it is a stop word
_PHRASE = re.compile(rf"\b(?:{'|'.join(_PHRASES).replace(' ', '[ -]')})\b")


@lru_cache(maxsize=200_000)
def meanings(text: str) -> frozenset[str]:
    """Its telling words, with one stem for each group of synonyms."""
    joined = _PHRASE.sub(lambda phrase: _PHRASES[phrase[0].replace("-", " ")], _THE_COUNTRY.sub("USA", text).lower())
    return frozenset(_MEANING.get(term, term) for term in terms.__wrapped__(joined))


def any_of(alternatives: str) -> re.Pattern[str]:
    """A pattern for these words and phrases, whole and in either case."""
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)
