"""A suite's folder: read it, or run a job and commit what the job returns."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.catalog.copies import unsettled
from evalsuite.catalog.past import refuse_overwriting
from evalsuite.catalog.remarks import remark
from evalsuite.model.base import Written
from evalsuite.model.clock import Clock
from evalsuite.model.decisions import Removal
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import RunHeader
from evalsuite.store import journal, layout, runs, template
from evalsuite.store.cache import discard_caches
from evalsuite.store.manifests import Manifests

W = TypeVar("W", bound=Written)


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings = layout.read_settings(root)

    def read(self, clock: Clock) -> Catalog:
        with journal.locked(self.root, writing=False):
            manifests = Manifests(self.root, clock)
            catalog = manifests.catalog
            remark(manifests.private.notes(catalog))
        _refuse_disputes(catalog)
        remark(catalog.loose_ends.notes())
        return catalog

    def runs(self) -> list[tuple[RunHeader, Path]]:
        """Needs no lock: a run is one file, and appears whole."""
        return runs.list_runs(self.root / self.settings.runs)

    def change(
        self,
        job: Callable[[Catalog], tuple[W, Changes]],
        clock: Callable[[], Clock],
        dry_run: bool,
        reconciling: bool = False,
    ) -> W:
        """The lock is held from the reading to the commit, so a job always builds on the latest state."""
        with journal.locked(self.root, writing=not dry_run):
            manifests = Manifests(self.root, clock(), save_index=not dry_run)
            if not reconciling:
                _refuse_disputes(manifests.catalog)
            result, changes = job(manifests.catalog)
            refuse_overwriting(manifests.catalog, changes.replaced)
            if not reconciling:
                remark(manifests.catalog.loose_ends.notes(erasing=() if dry_run else changes.removed))
            files = manifests.files_for(changes)
            files |= dict(runs.run_file(run, self.settings.runs) for run in changes.runs)
            as_read = {name: manifests.contents.of(name) for name in files if name in manifests.contents.hashes}
            pruned = {path.relative_to(self.root).as_posix(): path for path in changes.pruned}
            files |= dict.fromkeys(pruned)
            as_read |= {name: path.read_bytes() for name, path in pruned.items()}
            private = manifests.private.files_for(manifests.catalog, changes, thorough=reconciling)
            files |= private
            as_read |= {name: held for name in private if (held := manifests.private.content(name)) is not None}
            if changes.settings or changes.classes:
                from evalsuite.store.edited_settings import edited_files

                edited, before = edited_files(self.root, changes)
                files, as_read = files | edited, as_read | before
            if files and not dry_run:
                if reconciling or any(isinstance(one, Removal) and one.erased for one in changes.decisions):
                    manifests.index.discard()  # it holds copies of the decisions
                    discard_caches(self.root)
                journal.commit(self.root, files, as_read)
        result.dry_run, result.files = dry_run, sorted(name for name in files if not Path(name).name.startswith("."))
        return result

    def write_outside(self, path: Path, content: bytes, dry_run: bool) -> None:
        """Write a file that is not the suite's own, whole or not at all."""
        target = path.resolve()
        own = [
            self.root / name
            for name in ("manifests", layout.PRIVATE, self.settings.runs, layout.settings_file(self.root))
        ]
        if any(place in (target, *target.parents) for place in own):
            raise EvalsuiteError(f"{path} is among the suite's own files. Choose another place.")
        if not dry_run:
            journal.replace_file(path, content)


def _refuse_disputes(catalog: Catalog) -> None:
    if catalog.loose_ends.disputes:
        raise unsettled(catalog.loose_ends.disputes)


def create(root: Path, corpus: str | None, owner: str | None, dry_run: bool) -> list[str]:
    """Write the files of an empty suite, and return their names."""
    ignore = root / ".gitignore"
    as_read = {".gitignore": ignore.read_bytes()} if ignore.is_file() else {}
    files = template.new_files(as_read.get(".gitignore", b""), corpus, owner)
    if layout.spellings(root, layout.CLASSES):
        del files[layout.CLASSES]
    if not dry_run:
        try:
            root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise EvalsuiteError(f"{root} cannot be made: {error.strerror}.") from None
    if layout.spellings(root, layout.SETTINGS):
        raise EvalsuiteError(f"{root} is already a suite. Its settings are in {layout.SETTINGS}.")
    if not dry_run:
        resuming = (root / layout.JOURNAL).exists()  # an init that was cut off, which the lock finishes
        with journal.locked(root, writing=True):
            if not resuming:
                journal.commit(root, files, as_read)
    return sorted(files)
