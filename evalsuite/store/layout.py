"""Where things are in a suite, and its two settings files."""

import os
import re
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path, PurePath
from typing import TypeVar
from unicodedata import normalize

from pydantic import BaseModel, ValidationError

from evalsuite.formats.tables import yaml_text
from evalsuite.formats.tables.files import decode, read_bytes
from evalsuite.model.classes import Classes, ClassInfo
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid
from evalsuite.model.facts import Fact
from evalsuite.model.settings import FORMAT, Settings

SETTINGS = "evalsuite.yaml"
CLASSES = "manifests/classes.yaml"
FACTS = "manifests/facts.yaml"
CASES = "manifests/cases"
DECISIONS = "manifests/decisions"
INDEX = ".evalsuite/index.db"
# Outside .evalsuite/, which is safe to delete at any time.
LOCK = ".evalsuite-lock"
STAGING = ".evalsuite-staging"
JOURNAL = ".evalsuite-journal"
PRIVATE = ".evalsuite-private"  # users' words that stay out of git. Every suite's .gitignore covers this name

M = TypeVar("M", bound=BaseModel)

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def find_root(start: Path) -> Path | None:
    """The nearest folder, from here upwards, that holds a suite's settings."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if spellings(folder, SETTINGS):
            return folder
        if any((folder / CASES).glob("*-????????.jsonl")):  # else `compare` would go on without its cases
            raise EvalsuiteError(f"{folder} holds a suite's cases, and no {SETTINGS}. Put that file back.")
    return None


def spellings(root: Path, name: str) -> list[str]:
    """The files that go by this name. YAML has two endings."""
    return [one for one in (name, name.removesuffix(".yaml") + ".yml") if (root / one).is_file()]


def settings_file(root: Path) -> str:
    """The name of the suite's settings file, as it is spelt there."""
    found = spellings(root, SETTINGS)
    if len(found) > 1:
        raise EvalsuiteError(f"There are both {' and '.join(found)}. Keep one.")
    return found[0] if found else SETTINGS


def refuse_lookalikes(root: Path, name: str) -> None:
    """A file that is meant for `name` and not read would take its rules away in silence."""
    stem = PurePath(name).stem
    for path in sorted([*root.glob("*.y*ml"), *(root / name).parent.glob("*.*")]):
        found, own = path.relative_to(root).as_posix(), path.name.lower().partition(".")[0]
        alike = own == stem if path.parent == root else get_close_matches(own, [stem], cutoff=0.8)
        if alike and path.is_file() and ".schema." not in found and found not in spellings(root, name):
            raise EvalsuiteError(f"{found} is not read. If it is meant for {name}, move it there; else rename it.")


def corpus_setting(root: Path, corpus: Path) -> str:
    """Relative wherever the two travel together, so that the setting holds in other clones."""
    docs = corpus.resolve()
    if not docs.is_dir() and not docs.is_relative_to(root):
        raise EvalsuiteError(f"The corpus {corpus} is not a folder.")
    project = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    together = docs.is_relative_to(project) or (not corpus.is_absolute() and docs.drive == root.drive)
    return Path(os.path.relpath(docs, root) if together else docs).as_posix()


def content_hash(content: bytes) -> str:
    """The hash by which a changed file is noticed."""
    return sha256(content).hexdigest()


def safe_name(name: str) -> str:
    """A user's name for something as part of a file name, on any system."""
    slug = re.sub(r"[^a-z0-9_]+", "-", normalize("NFKD", name).lower()).strip("-")[:48] or "unnamed"
    return f"{slug}-" if _WINDOWS_DEVICE.fullmatch(slug) else slug


def _read_yaml(root: Path, name: str) -> dict[str, object]:
    return yaml_text.load_mapping(decode(read_bytes(root / name), name), name)


def read_settings(root: Path) -> Settings:
    """The suite's settings. A format newer than this version's is refused."""
    given = {key: value for key, value in _read_yaml(root, settings_file(root)).items() if value is not None}
    version = given.get("format")
    # Before validation: a newer format may have settings that this version would call mistakes.
    if isinstance(version, int) and version > FORMAT:
        raise EvalsuiteError(
            f"{SETTINGS} says format {version}, and this evalsuite reads up to format {FORMAT}. "
            "Upgrade evalsuite to open the suite."
        )
    try:
        settings = Settings.model_validate(given)
    except ValidationError as error:
        raise BadInput(invalid(SETTINGS, error)) from None
    if PurePath(settings.runs).is_absolute() or ".." in PurePath(settings.runs).parts:
        raise BadInput([f'{SETTINGS}, field "runs": the folder must be inside the suite.'])
    return settings


def homes_of_entries(root: Path, file: str) -> dict[str, str]:
    """For each entry, which spelling of the file holds it."""
    return {name.strip(): home for home in spellings(root, file) for name in _read_yaml(root, home)}


def _read_named(root: Path, file: str, model: type[M], noun: str, optional: bool = True) -> dict[str, M]:
    """A file that maps names to one kind of entry."""
    found: dict[str, M] = {}
    problems = []
    for home in spellings(root, file) if optional else [file]:
        for name, fields in _read_yaml(root, home).items():
            if name in found:
                problems.append(f'{home}, {noun} "{name}": it is also in {file}. Keep one.')
            try:
                found[name] = model.model_validate(fields or {})
            except ValidationError as error:
                problems += invalid(f'{home}, {noun} "{name}"', error)
    if problems:
        raise BadInput(problems)
    if optional and not found:
        refuse_lookalikes(root, file)
    return found


def read_classes(root: Path) -> Classes:
    """What classes.yaml says of each class."""
    try:
        return Classes(_read_named(root, CLASSES, ClassInfo, "class"))
    except ValueError as error:
        raise BadInput([f"{CLASSES}: {error}."]) from None


def read_facts(root: Path, named: str | None = None) -> dict[str, Fact]:
    """The suite's own file, which is optional, or a named one, which is not."""
    from evalsuite.text.claims.quantities import claimed

    file = named or FACTS
    facts = _read_named(root, file, Fact, "fact", optional=not named)
    if problems := [
        f'{file}, fact "{name}": its value holds no figure. List wrong phrases under "never".'
        for name, fact in facts.items()
        if fact.value and not claimed(fact.value)
    ]:
        raise BadInput(problems)
    return facts
