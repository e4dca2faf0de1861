"""A suite's methods that fill, list and change its cases."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from evalsuite.api import arguments
from evalsuite.api.arguments import File, Files, Selection
from evalsuite.api.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.changes import Changes
from evalsuite.formats.tables.dates import DateOrder
from evalsuite.lifecycle.cases.results import CaseList, Exported, Imported, Log, Removed, Restored, Revised
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import Names, as_list
from evalsuite.model.wording import counted, listed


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

        sheets = read_sheets(arguments.as_paths(files), Layout(format, mapping or {}, as_list(keep), dates))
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
        catalog = self._workspace.read()
        entries = catalog.select(arguments.as_filter(selection))
        return CaseList(
            cases=catalog.read(entries),
            retired=[entry.id for entry in entries if catalog.is_retired(entry)],
            private=[entry.id for entry in entries if catalog.is_private(entry)],
            notes=_on_outdated_variants(catalog),
        )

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
        from evalsuite.formats.cases.exports import write_cases
        from evalsuite.lifecycle.cases.copied_questions import copied_questions

        catalog, wanted = self._workspace.read(), arguments.as_filter(selection)
        entries, notes = catalog.select(wanted), _on_outdated_variants(catalog)
        # Whoever asks for the generated half expects no user's words in it.
        if wanted.origin == "generated" and not (wanted.ids or wanted.tags):
            selected, entries = len(entries), [entry for entry in entries if not catalog.is_private(entry)]
            if left_out := selected - len(entries):
                notes.append(f"Left out {counted(left_out, 'variant')} of real cases. Without --origin, they go too.")
            copies = copied_questions(self._workspace.store.read(self._workspace.clock()))
            if copied := [entry.id for entry in entries if entry.id in copies]:
                entries = [entry for entry in entries if entry.id not in copies]
                notes.append(f"Left out these, which copy a real question: {listed(copied, 20)}. Edit or remove them.")
        content, more = write_cases(catalog.read(entries), (entry.fingerprint for entry in entries), to, assertion)
        notes += more
        result = Exported(cases=len(entries), content=content, dry_run=dry_run, notes=notes)
        if output:
            self._workspace.store.write_outside(
                Path(output), content.encode() if isinstance(content, str) else content, dry_run
            )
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
        from evalsuite.lifecycle.cases.editing import Edit, edit_cases, still_stale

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
            tracker, signature = space.tracker(catalog) if confirm else None, space.signature(catalog, reason, cause)
            result, changes = edit_cases(catalog, entries, edit, space.corpus(catalog), tracker, signature)
            result.notes += still_stale(catalog, result, space.stale_among(catalog))
            return result, changes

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
        catalog = self._workspace.read()
        decisions = [d for d in catalog.history.decisions if action in (None, d.action)]
        if case:
            decisions = [d for d in decisions if case in getattr(d, "cases", ())]
        if class_:
            members = {entry.id for entry in catalog.select(Filter(classes=[class_], retired_too=True))}
            decisions = [d for d in decisions if not members.isdisjoint(getattr(d, "cases", ()))]
        return Log(decisions=decisions)


def _on_outdated_variants(catalog: Catalog) -> list[str]:
    changed = f"The parents of {counted(len(catalog.outdated), 'variant')} have changed, so those are out of use."
    return [f"{changed} `evalsuite perturb` makes them anew."] if catalog.outdated else []
