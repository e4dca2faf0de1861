"""Where things are in a suite, and its two settings files."""

import re
from hashlib import sha256
from pathlib import Path, PurePath
from unicodedata import normalize

from pydantic import ValidationError

from evalsuite.formats import yaml_text
from evalsuite.formats.files import decode, read_bytes
from evalsuite.model.classes import Classes, ClassInfo
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid
from evalsuite.model.settings import FORMAT, Settings

SETTINGS = "evalsuite.yaml"
CLASSES = "manifests/classes.yaml"
CASES = "manifests/cases"
DECISIONS = "manifests/decisions"
INDEX = ".evalsuite/index.db"
# Outside .evalsuite/, which is safe to delete at any time.
LOCK = ".evalsuite-lock"
STAGING = ".evalsuite-staging"
JOURNAL = ".evalsuite-journal"

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def find_root(start: Path) -> Path | None:
    start = start.resolve()
    return next((folder for folder in (start, *start.parents) if (folder / SETTINGS).is_file()), None)


def content_hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def safe_name(name: str) -> str:
    """A user's name for something as part of a file name, on any system."""
    slug = re.sub(r"[^a-z0-9_]+", "-", normalize("NFKD", name).lower()).strip("-")[:48] or "unnamed"
    return f"{slug}-" if _WINDOWS_DEVICE.fullmatch(slug) else slug


def _read_yaml(root: Path, name: str) -> dict[str, object]:
    return yaml_text.load_mapping(decode(read_bytes(root / name), name), name)


def read_settings(root: Path) -> Settings:
    given = {key: value for key, value in _read_yaml(root, SETTINGS).items() if value is not None}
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


def read_classes(root: Path) -> Classes:
    declared, problems = {}, []
    for name, fields in (_read_yaml(root, CLASSES) if (root / CLASSES).exists() else {}).items():
        try:
            declared[name] = ClassInfo.model_validate(fields or {})
        except ValidationError as error:
            problems += invalid(f'{CLASSES}, class "{name}"', error)
    if problems:
        raise BadInput(problems)
    try:
        return Classes(declared)
    except ValueError as error:
        raise BadInput([f"{CLASSES}: {error}."]) from None
