"""The rows of the case files."""

import json
from collections import Counter
from datetime import timedelta

from sample_suite.generator import plan
from sample_suite.generator.topics import topics_of

MULTI_INTENT = "multi_intent"


def generated(writer):
    rows, numbers = [], Counter()
    for name, planned in plan.GENERATED.items():
        for topics in _generated_topics(writer.random, name, planned.cases):
            stem = "multi" if name == MULTI_INTENT else topics[0].name
            numbers[stem] += 1
            rows.append(
                {
                    "id": f"{stem}-{numbers[stem]:02}",
                    "class": name,
                    "date": plan.GENERATED_ON,
                    "input": writer.tidy(topics),
                    "expected": _answer(topics),
                    "sources": json.dumps([quote for topic in topics for quote in topic.quotes()]),
                }
            )
    return rows


def real(writer, counts, period, first_number):
    """Each class is spread evenly over the period, so that no share drifts by chance."""
    random, (start, end) = writer.random, period
    days = (end - start).days + 1
    dated = sorted(
        ((number + random.random()) / count, name) for name, count in counts.items() for number in range(count)
    )
    rows = []
    for number, (position, name) in enumerate(dated, first_number):
        topics = _two_topics(random) if name == MULTI_INTENT else [random.choice(_asked_in_traffic(name))]
        rows.append(
            {
                "id": f"chat-{number}",
                "class": name,
                "date": start + timedelta(int(position * days)),
                "input": writer.untidy(topics),
                "expected": _answer(topics),
            }
        )
    return rows


def _generated_topics(random, name, count):
    if name == MULTI_INTENT:
        return [_two_topics(random) for _ in range(count)]
    counted = [[topic] for topic in topics_of(name) for _ in range(topic.count)]
    others = [topic for topic in topics_of(name) if not topic.count]
    return counted + [[others[number % len(others)]] for number in range(count - len(counted))]


def _asked_in_traffic(name):
    return [topic for topic in topics_of(name) if topic.real]


def _two_topics(random):
    return random.sample(_asked_in_traffic("how_to") + _asked_in_traffic("billing"), 2)


def _answer(topics):
    return " ".join(topic.answer for topic in topics)
