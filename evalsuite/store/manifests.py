"""The case and decision files: from their bytes to a catalog, and from changes back to bytes."""

from codecs import BOM_UTF8
from collections import defaultdict
from functools import cache
from itertools import chain, compress
from operator import attrgetter
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from evalsuite.catalog.changes import Changes
from evalsuite.catalog.withheld import holds_text
from evalsuite.formats.tables import yaml_text
from evalsuite.formats.tables.files import decode, refuse_conflict_markers
from evalsuite.formats.tables.json_text import numbered_lines
from evalsuite.model.case import Case, Entry
from evalsuite.model.clock import Clock
from evalsuite.model.decisions import Decision
from evalsuite.model.errors import BadInput, invalid
from evalsuite.model.progress import tracked
from evalsuite.store import layout
from evalsuite.store.cache import FileCache
from evalsuite.store.contents import Contents
from evalsuite.store.index import Index, Parsed
from evalsuite.store.private import PrivateFolder
from evalsuite.store.settled import SettledSuite

# An edit rewrites and indexes a whole file, and GitHub warns of one over 50 MB.
PART_BYTES = 10_000_000


@cache
def _decision_adapter() -> TypeAdapter[Decision]:
    return TypeAdapter(Decision)


def _line(case: Case) -> bytes:
    return case.__pydantic_serializer__.to_json(case, exclude_defaults=True, by_alias=True)


class Manifests:
    """The manifests as they were at one moment. Make it under the lock."""

    def __init__(self, root: Path, clock: Clock, save_index: bool = True) -> None:
        settings, self._classes = layout.read_settings(root), layout.read_classes(root)
        self.contents = Contents(root)
        self.index = Index(root / layout.INDEX)
        hashes = self.contents.hashes
        parsed = self.index.read(hashes)
        self._parse_rest(parsed)
        if save_index:
            self.index.update(hashes, parsed)
        decisions = {name: _decision_adapter().validate_json(text) for name, text in parsed.decisions.items()}
        self._decision_files = _files_by_id(decisions)
        self._entries = self._named(list(chain.from_iterable(parsed.entries.get(name, ()) for name in hashes)))
        flags = b"" if settings.store_text else b"".join(parsed.with_text.get(name, b"") for name in hashes)
        settled = SettledSuite(self._entries, decisions.values(), self._line_of, self._classes)
        self.private = PrivateFolder(root)
        with_text, stale_cache = list(compress(self._entries, flags)), FileCache(root, "stale", writable=save_index)
        self.catalog = settled.catalog(settings, clock, with_text, self.private.rows, stale_cache)

    def _parse_rest(self, parsed: Parsed) -> None:
        problems = []
        for name in self.contents.hashes:
            if name in parsed.entries or name in parsed.decisions:
                continue
            try:
                text = decode(self.contents.of(name), name)
                if name.startswith(layout.CASES):
                    parsed.entries[name], parsed.with_text[name] = _parse_cases(text, name)
                else:
                    parsed.decisions[name] = _parse_decision(text, name)
            except BadInput as error:
                problems += error.problems
        if problems:
            raise BadInput(problems)

    def _named(self, entries: list[Entry]) -> list[Entry]:
        """With each class under its one name."""
        spellings = dict.fromkeys(map(attrgetter("class_"), entries))
        names = {spelling: self._classes.name(spelling) for spelling in spellings}
        if all(spelling == name for spelling, name in names.items()):
            return entries
        return [e if names[e.class_] == e.class_ else e._replace(class_=names[e.class_]) for e in entries]

    def _line_of(self, entry: Entry) -> bytes:
        return self.contents.line(entry.file, entry.line)

    def files_for(self, changes: Changes) -> dict[str, bytes | None]:
        """The new content of each file that the changes touch. Other lines keep their bytes."""
        new_lines: dict[str, bytes | None] = {case.id: _line(case) for case in changes.replaced}
        new_lines |= dict.fromkeys(changes.removed)
        new_lines |= {case.id: None for cases in changes.restored.values() for case in cases}
        edits: dict[str, dict[int, bytes | None]] = defaultdict(dict)
        for entry in self._entries if new_lines else ():
            if entry.id in new_lines:
                edits[entry.file][entry.line - 1] = new_lines[entry.id]
                # The first copy stays and the others go, so two branches never delete the one that the other kept.
                new_lines[entry.id] = None
        appended: dict[str, list[bytes]] = defaultdict(list)
        for name, cases in changes.restored.items():
            # The name comes from a decision file, which anyone can edit.
            known = name in self.contents.hashes
            home = name if known else f"{layout.CASES}/{layout.safe_name(Path(name).stem)}.jsonl"
            appended[home] += map(_line, cases)
        for batch, cases in changes.batches.items():
            lines = list(map(_line, cases))
            hashed = layout.content_hash(b"\n".join(lines))[:8]
            stem, size = f"{layout.CASES}/{layout.safe_name(batch)}-{hashed}", 0
            for line in lines:
                part = f".part{size // PART_BYTES + 1:04}" if size >= PART_BYTES else ""
                appended[f"{stem}{part}.jsonl"].append(line)
                size += len(line) + 1
        files = {name: self._rewritten(name, edits[name], appended[name]) for name in [*edits, *appended]}
        for decision in [*self.catalog.loose_ends.decisions_on(new_lines.keys()), *changes.decisions]:
            name = self._decision_files.get(decision.id, f"{layout.DECISIONS}/{decision.id}.yaml")
            fields = {field: value for field, value in decision.model_dump(mode="json").items() if value is not None}
            files[name] = yaml_text.dump(fields).encode()
        return files

    def _rewritten(self, name: str, edits: dict[int, bytes | None], appended: list[bytes]) -> bytes | None:
        old = self.contents.of(name).removeprefix(BOM_UTF8).split(b"\n") if name in self.contents.hashes else [b""]
        ending = b"\r" if old[0].endswith(b"\r") else b""
        lines = []
        for number, line in enumerate(old if old[-1] else old[:-1]):
            if number not in edits:
                lines.append(line)
            elif (new := edits[number]) is not None:
                lines.append(new + ending)
        lines += [line + ending for line in appended]
        return b"\n".join([*lines, b""]) or None


def _parse_cases(text: str, name: str) -> tuple[list[Entry], bytes]:
    """Its entries, and for each whether the line holds words."""
    entries, with_text, problems = [], bytearray(), []
    for number, line in tracked(list(numbered_lines(text)), "Indexing cases"):
        try:
            case = Case.model_validate_json(line)
            entries.append(Entry.of(case, name, number, line))
            with_text.append(holds_text(case))
        except ValidationError as error:
            problems += invalid(f"{name}, line {number}", error)
    if problems:
        refuse_conflict_markers(text, name)
        raise BadInput([problem.replace(" at line 1 column ", " at column ") for problem in problems])
    return entries, bytes(with_text)


def _parse_decision(text: str, name: str) -> str:
    as_json = to_json(yaml_text.load_mapping(text, name)).decode()
    try:
        _decision_adapter().validate_json(as_json)
    except ValidationError as error:
        raise BadInput(invalid(name, error)) from None
    return as_json


def _files_by_id(decisions: dict[str, Decision]) -> dict[str, str]:
    files: dict[str, str] = {}
    if problems := [
        f'{name}: the decision "{decision.id}" is also in {other}. Keep one of the two files.'
        for name, decision in decisions.items()
        if (other := files.setdefault(decision.id, name)) != name
    ]:
        raise BadInput(problems)
    return files
