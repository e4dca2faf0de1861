"""What each class's cases ask about, from classes/*.yaml, with their sources looked up in the older docs."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

HERE = Path(__file__).parent
DATA = HERE.parent / "data"


@dataclass
class Topic:
    name: str
    answer: str
    sources: tuple = ()  # each is page#heading
    generated: tuple = ()  # tidy ways to ask
    real: tuple = ()  # untidy ones. Of the topics whose docs change, only webhooks has any.
    count: int = 0  # generated cases. Topics without one share the rest of their class.

    def quotes(self):
        return [_quote(*source.split("#")) for source in self.sources]


def read_yaml(name):
    return yaml.safe_load((HERE / name).read_text(encoding="utf-8"))


@cache
def topics_of(class_name):
    return [Topic(name, **fields) for name, fields in read_yaml(f"classes/{class_name}.yaml").items()]


def _quote(path, heading):
    blocks = (DATA / "docs/before" / path).read_text(encoding="utf-8").strip().split("\n\n")
    return {"path": path, "quote": blocks[blocks.index(f"## {heading}") + 1]}
