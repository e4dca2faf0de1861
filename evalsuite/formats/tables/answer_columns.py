"""Telling a column of right answers from one of the bot's own."""

import re

_ANSWERS = ("answer", "response", "output", "reply", "completion")
_RIGHT = ("expected", "reference", "ref", "gold", "golden", "ideal", "correct", "right", "true", "ground_truth", "gt")
_SETTLED = ("target", "approved", "verified", "desired", "canonical")

# Names that can only mean the right answer, as a group of usual names.
PLAIN_REFERENCES = " ".join(
    [
        *(f"{word}_{noun}{plural}" for word in (*_RIGHT, *_SETTLED) for noun in _ANSWERS for plural in ("", "s")),
        *(f"answer_{word}" for word in _RIGHT if word not in ("correct", "right", "true")),  # those are verdicts
        "ideal ground_truths gold_standard expected_result",
    ]
)
# In a traffic export, in order of preference.
BOT_ANSWERS = (
    "bot_answer",
    "bot_response",
    "answer",
    *("response", "reply", "actual_output", "output", "completion"),
)

_REFERENCE_WORD = re.compile(
    r"gold\w*|ideal|(?:in)?correct\w*|human\w*|targets?|label\w*|\w*truths?|ref|refs|references?|expect\w*|solutions?"
    r"|gt|right|wrong|verdict|adjudicated|rewrit\w+|revis(?:ed|ion)|edited|fix|fixed|should|annotat(?:ion|ed)"
)
_ANSWER_WORD = re.compile(r"\w*(?:answer|response|reply|output)s?")
_BOT_WORD = re.compile(r"(?:chat)?bot\w*|actual\w*|generated|predicted|llm|ai|assistant|system|raw|wrong|incorrect")
# A column that is only about an answer, as label_id and response_time are.
_DETAIL_WORD = re.compile(
    r"ids?|by|at|date|time|ms|seconds|latency|urls?|links?|docs?|documents?|sources?|contexts?|passages?|chunks?|pages?"
    r"|class|category|intent|topic|lang|language|audience|type|format|length|tokens|count|number|no|start|code|status"
)


def could_be_the_reference(column: str) -> bool:
    """Whether a column beside `answer` may hold the right answer, or say that `answer` is not it."""
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).lower())
    if not words or _DETAIL_WORD.fullmatch(words[-1]):
        return False
    if any(map(_BOT_WORD.fullmatch, words)) and any(map(_ANSWER_WORD.fullmatch, words)):
        return any(_REFERENCE_WORD.fullmatch(word) and not _BOT_WORD.fullmatch(word) for word in words)
    is_anothers = any(map(_ANSWER_WORD.fullmatch, words)) and column.strip().lower() not in _ANSWERS
    return is_anothers or any(map(_REFERENCE_WORD.fullmatch, words))
