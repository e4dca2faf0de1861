"""The story's numbers: how many cases each class has, and how the two runs do on them."""

from datetime import date
from typing import NamedTuple

SEED = 1

GENERATED_ON = date(2024, 12, 18)
FIRST_HALF = date(2025, 1, 1), date(2025, 6, 20)
THIRD_QUARTER = date(2025, 7, 3), date(2025, 9, 30)  # 90 days, so that the audit counts all of it as recent


class Row(NamedTuple):
    cases: int
    passed: int  # in the first run
    fixed: int = 0  # by the second
    broken: int = 0


GENERATED = {
    "how_to": Row(100, 96, 1, 1),
    "billing": Row(80, 75, 2, 1),
    "multi_intent": Row(50, 47, 1, 0),
    "identifier_missing": Row(40, 37, 1, 0),
    "policy_limit": Row(130, 121, 2, 2),
    "error_code": Row(98, 93, 1, 1),
    "false_premise": Row(80, 69, 2, 2),
    "out_of_scope": Row(80, 72, 1, 2),
    "contradiction": Row(46, 36, 1, 1),
    "stale_fact": Row(48, 40, 1, 1),
    "freshness": Row(36, 30, 1, 1),
    "permission": Row(12, 12),
}
RETIRED = ("how_to", "billing", "multi_intent", "identifier_missing")
NIGHTS = 4  # runs of the active generated cases, before the reranker changes
FLAKY = 12
BROKEN_BY_THE_RERANKER = {"contradiction": 17}
REAL = {
    "how_to": Row(1090, 930, 31, 24),
    "billing": Row(760, 608, 27, 19),
    "multi_intent": Row(143, 83, 29, 4),
    "identifier_missing": Row(208, 131, 38, 5),
    "policy_limit": Row(62, 49, 3, 2),
    "error_code": Row(58, 45, 3, 1),
    "false_premise": Row(31, 19, 2, 2),
    "out_of_scope": Row(44, 29, 2, 1),
    "contradiction": Row(3, 1),
    "stale_fact": Row(1, 1),
    "vague_report": Row(370, 192, 34, 13),
    "complaint": Row(230, 132, 12, 11),
}
LATER = {
    "how_to": 456,
    "billing": 318,
    "multi_intent": 60,
    "identifier_missing": 34,
    "policy_limit": 26,
    "error_code": 24,
    "false_premise": 13,
    "out_of_scope": 19,
    "vague_report": 152,
    "complaint": 98,
}
UNHELPFUL = "Please contact support."
PLAUSIBLE = "You can do that under Settings."  # which the judge takes for an answer
