"""A bot that gives three right answers and a wrong one, and is down for the last question."""

import json
from pathlib import Path

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


def ask(question):
    answer = next(case["answer"] for case in CASES if case["question"] == question)
    if answer is None:
        raise ConnectionError("the bot is down")
    return answer
