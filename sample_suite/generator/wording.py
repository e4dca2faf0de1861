"""Turns topics into questions: tidy ones as a generator writes them, and untidy ones as people do."""

import re
from collections import defaultdict

from sample_suite.generator.topics import read_yaml

TOO_SIMILAR = 0.7  # Jaccard on character 5-grams. Near-copies start at 0.8, so this leaves room.
ATTEMPTS = 200


class Writer:
    def __init__(self, random):
        self.random = random
        self._phrases = read_yaml("phrases.yaml")
        self._written = defaultdict(list)

    def tidy(self, topics):
        return self._unlike_the_rest(self._tidy, topics)

    def untidy(self, topics):
        return self._unlike_the_rest(self._untidy, topics)

    def _unlike_the_rest(self, draft, topics):
        earlier = self._written[frozenset(topic.name for topic in topics)]
        for _ in range(ATTEMPTS):
            text = draft(topics)
            grams = {text.lower()[start : start + 5] for start in range(len(text) - 4)}
            if all(len(grams & other) < TOO_SIMILAR * len(grams | other) for other in earlier):
                earlier.append(grams)
                return text
        raise ValueError(f"{topics[0].name} needs more ways to ask.")

    def _tidy(self, topics):
        first, *others = (self.random.choice(topic.generated) for topic in topics)
        parts = [self._sometimes(0.75, "introductions"), first]
        parts += [f"{self._phrase('joiners')} {other[0].lower()}{other[1:]}" for other in others]
        return self._filled(" ".join(filter(None, parts)))

    def _untidy(self, topics):
        first, *others = (self.random.choice(topic.real) for topic in topics)
        parts = [first, *(f"{self._phrase('afterthoughts')} {other}" for other in others)]
        parts.insert(self.random.choice([0, len(parts)]), self._sometimes(0.65, "situations"))
        parts.append(self._sometimes(0.25, "closings"))
        body = self.random.choice([". ", ", ", ", ", " - ", "... ", " "]).join(filter(None, parts))
        body = re.sub(r"\?[.,]+", "?", body)
        text = self._filled(f"{self._sometimes(0.3, 'greetings')} {body}".strip())
        if self._chance(0.35):
            text = self._with_typo(text)
        if self._chance(0.4):
            text = text.lower().replace("'", "")
        elif self._chance(0.5):
            text = text[0].upper() + text[1:]
        return text + self.random.choice(["", "", "", "", "", "?", "??", "!"])

    def _with_typo(self, text):
        words = list(re.finditer("[a-z]{5,}", text))
        if not words:
            return text
        word = self.random.choice(words)
        at = self.random.randrange(word.start() + 1, word.end() - 1)
        a, b = text[at : at + 2]
        return text[:at] + self.random.choice([b + a, b, a + a + b]) + text[at + 2 :]

    def _filled(self, template):
        random = self.random
        return template.format(
            order=random.choice(["#", "order ", "order #", "TP-"]) + str(random.randrange(10_000, 99_999)),
            invoice=f"INV-{random.randrange(1_000, 9_999)}",
            money=f"${random.randrange(110, 990) / 100:.2f}",
            n=random.randrange(6, 45),
            **{slot: random.choice(values) for slot, values in self._phrases["slots"].items()},
        )

    def _chance(self, probability):
        return self.random.random() < probability

    def _phrase(self, kind):
        return self.random.choice(self._phrases[kind])

    def _sometimes(self, probability, kind):
        return self._phrase(kind) if self._chance(probability) else ""
