"""Typos, learnt from real inputs where they hold enough.

No dictionary is used, so it works in any alphabet. What is learnt are slips of two letters, such as "ie" for "ei",
and only such whole words as several users misspelt alike. So no name or number of one user reaches another case.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random

from evalsuite.model.settings import PerturbSettings

SHORTEST, LONGEST = 4, 30  # letters of a word that can be misspelt
COMMONER = 5  # how many times more often a word is spelt right than in one wrong way
_WORD = re.compile(r"(?<![\w@/#'’-])(?<!\w\.)[^\W\d_]+(?![\w@/'’-]|\.\w)")  # not part of a code or an address
_CAPITALISED_INSIDE = re.compile(r"[\w,] +([^\W\d_a-z]\w+)")
_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_BESIDE = {key: row[max(n - 1, 0) : n + 2].replace(key, "") for row in _KEYS for n, key in enumerate(row)}
_VOWELS = "aeiou"


@dataclass(frozen=True)
class Typist:
    rate: float
    misspellings: int = 0  # how many it was learnt from
    words: dict[str, Counter[str]] = field(default_factory=dict)  # a word's wrong spellings
    slips: dict[str, Counter[str]] = field(default_factory=dict)  # what two letters come out as

    def __call__(self, text: str, random: Random) -> str:
        words = [word for word in _WORD.finditer(text) if len(word[0]) >= SHORTEST and not word[0].isupper()]
        random.shuffle(words)
        words.sort(key=lambda word: word[0].lower() not in self.words)
        chosen = words[: max(1, round(self.rate * len(text.split())))]
        for word in sorted(chosen, key=lambda word: -word.start()):
            text = text[: word.start()] + self._misspelt(word[0], random) + text[word.end() :]
        return text

    def _misspelt(self, word: str, random: Random) -> str:
        learnt = {word[0] + wrong[1:]: count for wrong, count in self.words.get(word.lower(), {}).items()} or {
            word[:n] + typed + word[n + 2 :]: count
            for n in range(1, len(word) - 1)
            for typed, count in self.slips.get(word[n : n + 2], {}).items()
        }
        if learnt:
            return random.choices(list(learnt), list(learnt.values()))[0]
        n = random.randrange(1, len(word) - 1)
        typed = [one for one in _slips(word[n : n + 2], _BESIDE.get(word[n], "")) if one != word[n : n + 2]]
        return word[:n] + random.choice(typed) + word[n + 2 :]


def _slips(pair: str, instead: str) -> Iterator[str]:
    """Swapped, dropped, doubled, or with another letter in the first one's place."""
    first, second = pair[0], pair[1]
    yield from (second + first, second, first + pair, *(letter + second for letter in instead))


def learn(real_inputs: Iterable[str], clean_texts: Iterable[str], settings: PerturbSettings) -> Typist:
    """A misspelling is a rare word, in none of the clean texts, that is one slip away from a common one."""
    inputs = sorted(set(real_inputs))
    counts = Counter(word for text in inputs for word in dict.fromkeys(_WORD.findall(text.lower())))
    proper = {word for text in set(clean_texts) for word in _WORD.findall(text.lower())}
    proper |= {name.lower() for text in inputs for name in _CAPITALISED_INSIDE.findall(text)}
    found: dict[str, tuple[str, str, str]] = {}
    for word, count in counts.most_common():
        if count < COMMONER or not SHORTEST < len(word) <= LONGEST:
            continue
        # First and last letters are spared: changing those mostly makes another word.
        for n in range(1, len(word) - 1):
            pair = word[n : n + 2]
            for typed in _slips(pair, _BESIDE.get(pair[0], "") + _VOWELS * (pair[0] in _VOWELS)):
                wrong = word[:n] + typed + word[n + 2 :]
                if wrong not in proper and 0 < counts[wrong] * COMMONER <= count:
                    found.setdefault(wrong, (word, pair, typed))
    if (total := sum(counts[wrong] for wrong in found)) < settings.min_misspellings:
        return Typist(settings.typo_rate)
    words: dict[str, Counter[str]] = defaultdict(Counter)
    slips: dict[str, Counter[str]] = defaultdict(Counter)
    in_words = Counter((pair, typed) for _, pair, typed in found.values())
    for wrong, (word, pair, typed) in found.items():
        if counts[wrong] >= settings.shared_by:
            words[word][wrong] = counts[wrong]
        if in_words[pair, typed] > 1:
            slips[pair][typed] += 1
    return Typist(settings.typo_rate, total if words or slips else 0, dict(words), dict(slips))
