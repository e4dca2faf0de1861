"""YAML that keeps what people typed: `no` and `0123456` are text, and a repeated key is an error."""

import math
import re
from typing import Any, ClassVar

import yaml

from evalsuite.formats.tables.files import refuse_conflict_markers
from evalsuite.model.errors import BadInput

MAX_DEPTH = 100
MAX_ALIASED_VALUES = 5_000_000

_TAG = "tag:yaml.org,2002:"


class _Loader(yaml.CSafeLoader):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != _TAG + "merge":
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f'"{key.value}" is given twice', problem_mark=key.start_mark)
                seen.add(key.value)
                key.tag = _TAG + "str"
        return super().construct_mapping(node, deep)

    def construct_float(self, node: yaml.ScalarNode) -> float | str:
        # 1.10 is a version or a price, and would come back as 1.1.
        number = float(node.value)
        return number if math.isfinite(number) and (repr(number) == node.value or "e" in node.value) else node.value


for _kind, _pattern, _first in (
    ("null", "~|null|Null|NULL|", ["~", "n", "N", ""]),
    ("bool", "true|True|TRUE|false|False|FALSE", list("tTfF")),
    ("int", "0|-?[1-9][0-9]{0,99}", list("-0123456789")),
    ("float", r"-?[0-9]+\.[0-9]+(e[-+][0-9]+)?", list("-0123456789")),
    ("merge", "<<", ["<"]),
):
    _Loader.add_implicit_resolver(_TAG + _kind, re.compile(f"(?:{_pattern})$"), _first)
_Loader.add_constructor(_TAG + "float", _Loader.construct_float)


def load_documents(text: str, name: str) -> list[Any]:
    """Every document in a YAML file."""
    try:
        _refuse_runaway(text)
        return [document for document in yaml.load_all(text, _Loader) if document is not None]
    except yaml.MarkedYAMLError as error:
        refuse_conflict_markers(text, name)
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        nearby = "".join(text.split("\n")[max(0, line - 2) : line])
        advice = " Use plain spaces, not tabs or no-break spaces." if re.search("[\t\u00a0]", nearby) else ""
        raise BadInput([f"{name}, line {line}: this is not valid YAML: {error.problem}.{advice}"]) from None
    except (yaml.YAMLError, ValueError, KeyError) as error:
        raise BadInput([f"{name} is not valid YAML: {str(error).splitlines()[0]}."]) from None


def load_mapping(text: str, name: str) -> dict[str, Any]:
    """The one mapping that a YAML file holds."""
    documents = load_documents(text, name) or [{}]
    if len(documents) > 1 or not isinstance(documents[0], dict):
        raise BadInput([f'{name} must hold "name: value" pairs.'])
    return documents[0]


def _refuse_runaway(text: str) -> None:
    """Measure depth and alias expansion on the event stream, before anything is built."""
    sizes: dict[str | None, int] = {}
    open_nodes: list[tuple[str | None, int]] = []
    values = aliased = 0
    for event in yaml.parse(text, _Loader):
        problem = None
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 100
            values += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, values))
            values += 1
            if len(open_nodes) > MAX_DEPTH:
                problem = f"it nests deeper than the limit of {MAX_DEPTH} levels"
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_nodes.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 0)
            aliased += sizes.get(event.anchor, 0)
            if any(anchor == event.anchor for anchor, _ in open_nodes):
                problem = "an alias contains itself"
            elif aliased > MAX_ALIASED_VALUES:
                problem = f"its aliases expand past the limit of {MAX_ALIASED_VALUES:,} values"
        if problem:
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def dump(value: object) -> str:
    """The value as YAML, with its keys in their order."""
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)
