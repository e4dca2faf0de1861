"""Which files hold a suite's cases and decisions. One that is not read would take them away in silence."""

from pathlib import Path

from evalsuite.model.errors import BadInput
from evalsuite.store import layout

_ENDINGS = {layout.CASES: (".jsonl", ".ndjson"), layout.DECISIONS: (".yaml", ".yml")}
_ADVICE = {
    layout.CASES: "Cases are kept one a line, in files that end in .jsonl. Rename it, or move it out and import it.",
    layout.DECISIONS: "Decisions are kept in files that end in .yaml. Rename it, or move it out.",
}
_BYSTANDERS = ("readme", "readme.md", "readme.txt", "thumbs.db", "desktop.ini")


def manifest_files(root: Path) -> list[Path]:
    """The case files, then the decision files. Any other file among them is refused."""
    found, problems = [], []
    for folder, endings in _ENDINGS.items():
        for path in sorted((root / folder).rglob("*")):
            if path.name.startswith(".") or path.name.lower() in _BYSTANDERS:
                continue
            if path.suffix.lower() in endings:
                found.append(path)
            elif (path.is_symlink() or not path.is_dir()) and not _is_backup(path, endings):
                problems.append(f"{path.relative_to(root).as_posix()} is not read. {_ADVICE[folder]}")
    if problems:
        raise BadInput(problems)
    return found


def _is_backup(path: Path, endings: tuple[str, ...]) -> bool:
    """What an editor or a merge tool leaves beside a file that is read."""
    original = path.with_name(path.name.strip("#~") or path.name)
    if path.suffix in (".orig", ".bak", ".rej"):
        original = path.with_suffix("")
    return original.suffix in endings and original.is_file()
