"""The English words by which docs limit what they state."""

import re
from enum import Enum, auto

from evalsuite.text.claims.vocabulary import any_of


class Force(Enum):
    EXCEPTION = auto()  # takes a group out: "except on Enterprise"
    REQUIREMENT = auto()  # "only if", "as long as"
    SITUATION = auto()  # "if", "for members": a how-to has these too, where they limit nothing
    ASIDE = auto()  # "when", "you must": limits a yes, and little else


GROUPS = (
    "(?:plan|tier|edition|account|customer|member|subscriber|user|employee|student|resident|patient|guest|passenger|"
    "holder|owner|admin|administrator|contractor|tenant|rate|fare)s?|staff"
)
PAPERS = "approval|consent|permission|authori[sz]ation|proof|receipt|valid|prescription|referral|notice|add-on"
_DENIAL = r"(?:\bnot|n['’]t|\bnever)"
_RULED_OUT = (
    rf"{_DENIAL} (?:be |currently |yet )?(?:apply|applicable|available|eligible|covered|included?|supported|offered|"
    r"qualify|valid|allowed|permitted|accepted|count|extend|used|combined)|\bcannot be (?:used|combined)|"
    r"\bunavailable|\bnon-?[a-z]{3,12}able"
)
_EXCLUDED = (
    "exclu(?:ded|des|sions?)|exempt|ineligible|exceptions?(?=:| (?:is|are|appl[yi]))|"
    "(?:(?<=are the )|(?<=is an )|(?<=is the ))exception"
)
_MARKERS = {
    Force.EXCEPTION: "except|unless|with the exception of|exclud(?:ing|es)|other than|apart from|aside from|but not|"
    r"save for|barring|not including|not counting|outside(?= (?:of )?(?:[\w-]+ )?(?:hours|periods?|seasons?))|"
    r"(?:but|though|although)(?= (?:those|for|on|in)\b)",
    Force.REQUIREMENT: r"only (?:if|when|where|once|on|for|to|in|at|with|after|during|from|while)|but only|"
    r"provided(?! (?:by|to|in|for|with|as|at|on|free)\b)(?= \w)|(?<=, )providing|(?:as|so) long as|on condition|"
    r"subject to|assuming|after which(?=[^.;]{0,60}(?:\d|fee|charge))|(?:contingent|conditional) (?:up)?on|"
    r"but(?= (?:\w+ ){0,2}(?:must|ha(?:s|ve) to|needs?|requires?)\b)",
    Force.SITUATION: r"if|(?<=ed )where|(?:in|at|on) (?:select|selected|participating)|by prior|in the event|"
    r"in case of|(?<=s )who|(?<=staff )who|"
    rf"(?:with|upon|on|given) (?=(?:[\w'’-]+ ){{0,4}}(?:{PAPERS})\b)\w+|"
    r"(?<=s )(?:over|under|above|below|up to(?= [$€£])|aged|of at least|(?:more|less|older|younger) than)(?= [$€£]?\d)|"
    r"(?<=s )(?:placed|made|booked|purchased|bought|received|submitted) (?:before|by|within|at least|directly)|"
    r"for(?= \w+s (?:of|lasting|worth) (?:\w+ than|at least|(?:\S+ ){1,2}or more))|"
    r"after(?= (?:\w+ ){1,3}of (?:\w+ )?(?:service|employment|membership))|"
    rf"(?:for|on|to) (?=(?:the )?(?-i:[A-Z])\w+ (?:(?:and|or) \w+ )?(?:{GROUPS})\b)\w+",
    Force.ASIDE: r"when|(?:once|after) you|until(?= \d)|and (?:requires?(?! no\b)|must|you must)|"
    rf"for(?= (?!all|any|every|our|your|the|each|both)[\w-]+ (?:{GROUPS})\b)",
}
CLAUSE = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{force.name}>{marker})' for force, marker in _MARKERS.items())})\b", re.IGNORECASE
)
CLAUSE_END = re.compile(r"[;()|]| and the |, and ")
# A condition at the start of a sentence, or inside its subject, ends where the main clause goes on.
MAIN_VERB = any_of("can|may|will|are|is|get|receive|qualify|ship|pay|earn")
OPENING = re.compile(r"(?:With|Within|For|On|In|After|During|Once)\b[^,;]{3,120}(?=,)")
NO_LIMIT = any_of(
    r"even (?:if|when)|if (?:you(?:['’]d| would)? (?:want|wish|like|prefer|need|choose)|needed|necessary|any|so)|"
    r"if you (?:can(?:not|['’]t) find|have (?:any )?(?:questions|trouble|problems))|"
    r"(?:see|check|ask|know|as) if|for (?:example|instance|your|more|details)|in (?:addition|general|fact|order)"
)
ONLY = re.compile(
    rf"^Only \D{{1,80}}?(?= (?:can|may|are|is|get|have)\b)|\b[\w-]{{1,30}} (?:{GROUPS}) only\b|"
    r"(?<=[(|])[^()|]{1,60} only(?= ?[)|])"
)
OTHER_FIGURE = re.compile(r"(?<=\()[$€£]?\d[^()]{0,30} (?:for|on|in) [^()]{1,60}(?=\))")  # "(15 days for phones)"

EXCLUDING = re.compile(rf"\b(?:{_EXCLUDED}|except)\b|{_RULED_OUT}\b", re.IGNORECASE)
# "Gift cards are excluded" names nothing that they are excluded from, so it is what came before.
LEANS_BACK = re.compile(rf"\b(?:{_EXCLUDED})\b|{_DENIAL} (?:apply|eligible|qualify)\b", re.IGNORECASE)
DENIED_VERB = re.compile(rf"(?:{_DENIAL}|\bcannot) (?:be )?(\w+)", re.IGNORECASE)
RESTRICTING = any_of(
    r"^only|(?<=: )only|(?<=:\*\* )only|only(?=\W*$)|"
    r"only (?:be )?(?:available|applies|valid|offered|open|works?|possible|for|on|to|in|at|if|when)|"
    r"(?:limited|restricted|reserved) (?:to|for)(?! [$€£]?\d)|subject to(?! change)|"
    r"to (?:qualify|be (?:eligible|valid))|eligibility"
)
DEMANDING = any_of(r"must|requires?(?! no\b)|(?<!not )required|need to|will need|have to|you['’]ll need")
REFERS_BACK = re.compile(
    r"\W{0,9}(?:(?:(?:Please )?Note(?: that)?|Important|However|But)\W{1,9})?(?:This|These|That|It|They|Available|"
    r"Only (?:on|for|in|available|valid)|Applies|Valid|Not|Requires?|Offer|Except|Subject|"
    r"To (?:qualify|be eligible))\b|"
    r".*\b(?:do (?:this|so)|this (?:feature|offer|benefit|option|policy))\b",
    re.IGNORECASE,
)
SIGNALS_A_CAVEAT = re.compile(r"\W*(?:(?:Please )?Note|Important|However|But)\b", re.IGNORECASE)
GROUP = any_of(GROUPS)
LEADS_CONDITIONS = any_of("if|when|provided|as long as|must|to qualify|eligible|requirements|conditions")
LEADS_EXCEPTIONS = re.compile(rf"\b(?:{_EXCLUDED}|except|unless)\b|{_RULED_OUT}\b", re.IGNORECASE)
ELABORATES = re.compile(r"(?:For example|For instance|In other words|As such|Unlike|Since|As|While|If|See)\b")
