"""The case and decision files: from their bytes to a catalog, and from changes back to bytes."""

from collections import defaultdict
from functools import cache
from itertools import compress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from evalsuite.catalog.changes import Changes
from evalsuite.catalog.withheld import holds_text
from evalsuite.formats.tables import yaml_text
from evalsuite.formats.tables.files import decode, read_bytes, refuse_conflict_markers
from evalsuite.formats.tables.json_text import numbered_lines
from evalsuite.model.case import Case, Entry
from evalsuite.model.clock import Clock
from evalsuite.model.decisions import Decision
from evalsuite.model.errors import BadInput, invalid
from evalsuite.model.progress import tracked
from evalsuite.store import layout
from evalsuite.store.index import Index, Parsed
from evalsuite.store.manifest_files import manifest_files
from evalsuite.store.private import PrivateFolder
from evalsuite.store.settled import SettledSuite


@cache
def _decision_adapter() -> TypeAdapter[Decision]:
    return TypeAdapter(Decision)


def _line(case: Case) -> bytes:
    return case.__pydantic_serializer__.to_json(case, exclude_defaults=True, by_alias=True)


class Manifests:
    """The manifests as they were at one moment. Make it under the lock; it reads no file afterwards."""

    def __init__(self, root: Path, clock: Clock, save_index: bool = True) -> None:
        settings, self._classes = layout.read_settings(root), layout.read_classes(root)
        self.content = {path.relative_to(root).as_posix(): read_bytes(path) for path in manifest_files(root)}
        self._lines: dict[str, list[bytes]] = {}
        self.index = Index(root / layout.INDEX)
        hashes = {name: layout.content_hash(content) for name, content in self.content.items()}
        parsed = self.index.read(hashes)
        self._parse_rest(parsed)
        if save_index:
            self.index.update(hashes, parsed)
        decisions = {name: _decision_adapter().validate_json(text) for name, text in parsed.decisions.items()}
        self._decision_files = _files_by_id(decisions)
        self._entries = self._named([entry for name in self.content for entry in parsed.entries.get(name, ())])
        flags = b"" if settings.store_text else b"".join(parsed.with_text.get(name, b"") for name in self.content)
        settled = SettledSuite(self._entries, decisions.values(), self._line_of, self._classes)
        self.private = PrivateFolder(root)
        self.catalog = settled.catalog(settings, clock, list(compress(self._entries, flags)), self.private.rows)

    def _parse_rest(self, parsed: Parsed) -> None:
        problems = []
        for name, content in self.content.items():
            if name in parsed.entries or name in parsed.decisions:
                continue
            try:
                if name.startswith(layout.CASES):
                    parsed.entries[name], parsed.with_text[name] = _parse_cases(decode(content, name), name)
                else:
                    parsed.decisions[name] = _parse_decision(decode(content, name), name)
            except BadInput as error:
                problems += error.problems
        if problems:
            raise BadInput(problems)

    def _named(self, entries: list[Entry]) -> list[Entry]:
        """With each class under its one name."""
        names = {spelling: self._classes.name(spelling) for spelling in dict.fromkeys(e.class_ for e in entries)}
        if all(spelling == name for spelling, name in names.items()):
            return entries
        return [e if names[e.class_] == e.class_ else e._replace(class_=names[e.class_]) for e in entries]

    def _lines_of(self, name: str) -> list[bytes]:
        if name not in self._lines:
            self._lines[name] = self.content.get(name, b"").removeprefix(b"\xef\xbb\xbf").split(b"\n")
        return self._lines[name]

    def _line_of(self, entry: Entry) -> bytes:
        return self._lines_of(entry.file)[entry.line - 1]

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
            home = name if name in self.content else f"{layout.CASES}/{layout.safe_name(Path(name).stem)}.jsonl"
            appended[home] += map(_line, cases)
        for batch, cases in changes.batches.items():
            lines = list(map(_line, cases))
            hashed = layout.content_hash(b"\n".join(lines))[:8]
            appended[f"{layout.CASES}/{layout.safe_name(batch)}-{hashed}.jsonl"] += lines
        files = {name: self._rewritten(name, edits[name], appended[name]) for name in [*edits, *appended]}
        for decision in [*self.catalog.loose_ends.decisions_on(new_lines.keys()), *changes.decisions]:
            name = self._decision_files.get(decision.id, f"{layout.DECISIONS}/{decision.id}.yaml")
            fields = {field: value for field, value in decision.model_dump(mode="json").items() if value is not None}
            files[name] = yaml_text.dump(fields).encode()
        return files

    def _rewritten(self, name: str, edits: dict[int, bytes | None], appended: list[bytes]) -> bytes | None:
        old = self._lines_of(name)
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
            entries.append(Entry.of(case, name, number))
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
