"""The demo's folder: the sample's files, and a git history that is the same for everyone."""

import csv
import os
import shutil
from itertools import chain, count
from pathlib import Path

from evalsuite.git import Folder
from evalsuite.model.errors import EvalsuiteError
from evalsuite.store import layout

TEAM, TEAM_EMAIL = "Support team", "support@tarnpost.example"
REVIEW_SHEET = "review-sheets/cheaper.csv"

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the sample inside the package. A checkout has it alongside.
SAMPLE = _PACKAGE / "_sample" if (_PACKAGE / "_sample").is_dir() else _PACKAGE.parent / "sample_suite"

_README = """\
# A demo suite

`evalsuite demo` built this folder, and it is safe to delete. Everything in it is invented: the company, its docs,
its runs, and the "real" cases, whose questions and labels are model-written.

`inbox/` holds the files that were imported and recorded. `orders/` holds the tables that `quality` judged.
The suite is `evalsuite.yaml`, `manifests/` and `runs/`.
"""

_NO_USER_SETTINGS = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_COUNT": "0",
    "GIT_CONFIG_PARAMETERS": "",
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_DEFAULT_HASH": "sha1",
}
# Kept in the repository, so that they also hold for the commands that read the docs.
_REPOSITORY_SETTINGS = {"core.autocrlf": "false", "core.excludesFile": "", "core.attributesFile": ""}


def free_name(wanted: Path) -> Path:
    """The wanted name, or the first numbered one that is not taken."""
    names = chain([wanted], (wanted.with_name(f"{wanted.name}-{number}") for number in count(2)))
    return next(name for name in names if not os.path.lexists(name))


def require_unused(folder: Path) -> None:
    """Refuse a folder that already holds something."""
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise EvalsuiteError(
            f"{folder} exists and is not an empty folder. Name another, or leave DIR out. Nothing was written."
        )


def create(folder: Path) -> None:
    """A repository with the files that a team would bring: its cases and its harness's results."""
    git = Folder(folder)  # first, so that nothing is written where git is missing
    folder.mkdir(parents=True, exist_ok=True)
    git.run("init", "--template=", "--initial-branch=main", env=_NO_USER_SETTINGS)
    for name, value in _REPOSITORY_SETTINGS.items():
        git.run("config", name, value, env=_NO_USER_SETTINGS)
    (folder / "README.md").write_text(_README, encoding="utf-8")
    _copy(SAMPLE / "data/cases", folder / "inbox")
    _copy(SAMPLE / "data/runs", folder / "inbox")
    _copy(SAMPLE / "data/orders", folder / "orders")


def commit_docs(folder: Path, state: str, day: str, message: str) -> None:
    """Only the docs are committed. Decisions and runs hold the time of writing, which would change the hashes."""
    if (folder / "docs").exists():
        shutil.rmtree(folder / "docs")
    _copy(SAMPLE / "data/docs" / state, folder / "docs")
    signature = {"NAME": TEAM, "EMAIL": TEAM_EMAIL, "DATE": f"{day}T09:00:00+0000"}
    env = _NO_USER_SETTINGS | {
        f"GIT_{role}_{part}": value for role in ("AUTHOR", "COMMITTER") for part, value in signature.items()
    }
    git = Folder(folder)
    git.run("add", "--all", "docs", env=env)
    git.run("commit", "--message", message, env=env)


def add_classes_and_facts(folder: Path) -> None:
    """Copy the sample's classes.yaml and facts.yaml into the suite."""
    shutil.copyfile(SAMPLE / "data/classes.yaml", folder / layout.CLASSES)
    shutil.copyfile(SAMPLE / "data/facts.yaml", folder / layout.FACTS)


def fill_in_review(folder: Path) -> None:
    """Stand in for a reviewer, who takes an answer for right if it says what is expected."""
    path = folder / REVIEW_SHEET
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"answer_is_right": "yes" if row["expected"] in row["answer"] else "no"} for row in rows)


def _copy(source: Path, target: Path) -> None:
    # Contents only: copytree would bring along the modes of a read-only installation.
    for file in filter(Path.is_file, source.rglob("*")):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
