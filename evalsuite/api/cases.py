"""A suite's methods that fill, list and change its cases."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from evalsuite.api.base import arguments
from evalsuite.api.base.arguments import File, Files, Selection
from evalsuite.api.base.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.changes import Changes
from evalsuite.formats.tables.dates import DateOrder
from evalsuite.lifecycle.cases import listing
from evalsuite.lifecycle.cases.results import (
    CaseList,
    Exported,
    Imported,
    Log,
    Reconciled,
    Removed,
    Renamed,
    Restored,
    Revised,
)
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import Names, as_list


class CaseMethods(InWorkspace):
    def import_cases(
        self,
        files: Files,
        *,
        origin: str | None = None,
        class_: str | None = None,
        commit: str | None = None,
        adjudicated: bool | None = None,
        update: bool = False,
        remove_missing: bool = False,
        reason: str | None = None,
        personal_data: str | None = None,
        format: str | None = None,
        mapping: Mapping[str, str] | None = None,
        keep: Names = (),
        dates: DateOrder | None = None,
        dry_run: bool = False,
    ) -> Imported:
        """Add the cases in these files, all or none. `personal_data` is "mask" or "keep", and is saved as a setting."""
        from evalsuite.formats.cases.case_rows import Layout, read_sheets
        from evalsuite.lifecycle.cases.importing import ImportOptions, import_cases

        layout = Layout(format, mapping or {}, as_list(keep), dates, unadjudicated=adjudicated is False)
        sheets = read_sheets(arguments.as_paths(files), layout)
        given = {
            "origin": arguments.as_origin(origin),
            "class": class_,
            "corpus_commit": commit,
            "adjudicated": adjudicated,
        }
        overrides = {field: value for field, value in given.items() if value is not None}
        options = ImportOptions(overrides, update, remove_missing, personal_data)
        space = self._workspace
        return space.change(
            lambda c: import_cases(c, sheets, options, space.corpus(c), space.signature(c, reason)), dry_run
        )

    def cases(self, **selection: Unpack[Selection]) -> CaseList:
        """The active cases, or those selected."""
        return listing.list_cases(self._workspace.read(), arguments.as_filter(selection))

    def export(
        self,
        to: str = "jsonl",
        output: File | None = None,
        *,
        assertion: str | None = None,
        dry_run: bool = False,
        **selection: Unpack[Selection],
    ) -> Exported:
        """The cases as text, in `content`, and in the file `output` if one is given."""
        space = self._workspace
        result = listing.export_cases(space.store.read(space.clock()), arguments.as_filter(selection), to, assertion)
        result.dry_run, content = dry_run, result.content
        if output:
            space.store.write_outside(Path(output), content.encode() if isinstance(content, str) else content, dry_run)
            result.files = [str(output)]
        return result

    def edit(
        self,
        values: Mapping[str, Any] | None = None,
        *,
        reason: str,
        cause: str | None = None,
        replace: tuple[str, str] | None = None,
        append: str | None = None,
        confirm: bool = False,
        personal_data: str | None = None,
        dry_run: bool = False,
        **selection: Unpack[Selection],
    ) -> Revised:
        """Set fields of the selected cases, or reword their answers. With `confirm`, also tie them to today's docs."""
        from evalsuite.lifecycle.cases.editing import Edit, edit_cases
        from evalsuite.lifecycle.expectations.repair.confirming import TodaysDocs

        space, wanted, edit = (
            self._workspace,
            arguments.as_filter(selection),
            Edit(
                {field.removesuffix("_"): value for field, value in (values or {}).items()},
                replace,
                append,
                personal_data,
            ),
        )
        if wanted == Filter(retired_too=wanted.retired_too):
            raise EvalsuiteError("Say which cases to edit, by id or with --where FIELD=VALUE.")

        def job(catalog: Catalog) -> tuple[Revised, Changes]:
            entries = (catalog if wanted.ids else catalog.visible()).select(wanted)
            confirming = TodaysDocs(space.tracker(catalog), catalog.settings.stale).tie if confirm else None
            signature = space.signature(catalog, reason, cause)
            corpus, stale_among = space.corpus(catalog), space.stale_among(catalog)
            return edit_cases(catalog, entries, edit, corpus, confirming, stale_among, signature)

        return space.change(job, dry_run)

    def remove(
        self, ids: Names, *, reason: str, cause: str | None = None, erase: bool = False, dry_run: bool = False
    ) -> Removed:
        """Take cases out for good. Their record keeps them whole, unless `erase`."""
        from evalsuite.lifecycle.cases.removal import remove_cases

        space = self._workspace
        return space.change(lambda c: remove_cases(c, as_list(ids), erase, space.signature(c, reason, cause)), dry_run)

    def restore(self, ids: Names, *, reason: str, dry_run: bool = False) -> Restored:
        """Undo a removal."""
        from evalsuite.lifecycle.cases.removal import restore_cases

        space = self._workspace
        return space.change(lambda c: restore_cases(c, as_list(ids), space.signature(c, reason)), dry_run)

    def log(self, *, action: str | None = None, class_: str | None = None, case: str | None = None) -> Log:
        """The decisions, oldest first."""
        return listing.list_decisions(self._workspace.read(), action, class_, case)

    def rename_class(self, old: str, new: str, *, reason: str, dry_run: bool = False) -> Renamed:
        """Give a class another name. Its settings, retirements and baselines go with it."""
        from evalsuite.lifecycle.cases.renaming import rename_class

        space = self._workspace
        return space.change(lambda c: rename_class(c, old, new, space.signature(c, reason)), dry_run)

    def merge_classes(self, classes: Names, *, into: str, reason: str, dry_run: bool = False) -> Renamed:
        """Make classes one, which gets the strictest of their settings, and their retirements and baselines."""
        from evalsuite.lifecycle.cases.renaming import merge_classes

        space, names = self._workspace, as_list(classes)
        return space.change(lambda c: merge_classes(c, names, into, space.signature(c, reason)), dry_run)

    def reconcile(self, ids: Names = (), *, reason: str, keep: Names = (), dry_run: bool = False) -> Reconciled:
        """Leave one line for each case, and no text that was erased or that `store_text: false` rules out.

        Where copies differ, those in the files `keep` stay: for these `ids`, or for all.
        """
        from evalsuite.lifecycle.cases.reconciling import reconcile

        space, named, files = self._workspace, as_list(ids), as_list(keep)
        return space.store.change(
            lambda c: reconcile(c, named, files, space.signature(c, reason)), space.clock, dry_run, reconciling=True
        )
