"""A suite, with one method a command. Jobs are imported where they are used, to keep commands quick to start."""

from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any, Self, Unpack

from evalsuite.api import arguments, named_runs, runs
from evalsuite.api.arguments import File, Files, Names, ReadOptions, Selection
from evalsuite.api.workspace import Workspace
from evalsuite.formats.dates import DateOrder
from evalsuite.model.catalog import Catalog, Filter
from evalsuite.model.changes import Changes
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.results.audit import Audit, Resurrected, Retired
from evalsuite.model.results.check import Checked, Dismissed
from evalsuite.model.results.release import Comparison, Score
from evalsuite.model.results.stale import Staleness
from evalsuite.model.results.store import (
    CaseList,
    Exported,
    Imported,
    Initialised,
    Log,
    Recorded,
    Removed,
    Restored,
    Revised,
    RunList,
)
from evalsuite.model.run import DEFAULT_SERIES
from evalsuite.store import layout, store


class Suite:
    """Each call reads the files as they are then. Every method that writes takes `dry_run`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.path = workspace.store.root

    @classmethod
    def open(
        cls, path: File = ".", *, as_of: date | str | None = None, corpus: File | None = None, by: str | None = None
    ) -> Self:
        """The suite in `path`, or in the nearest folder above it."""
        root = layout.find_root(Path(path))
        if root is None:
            raise EvalsuiteError(
                f"There is no {layout.SETTINGS} in {Path(path).resolve()} or above it. "
                "Go to a suite, name one with -C DIR, or make one with `evalsuite init`."
            )
        return cls(Workspace(root, arguments.as_date(as_of), Path(corpus).resolve() if corpus else None, by))

    @staticmethod
    def init(
        path: File = ".", *, corpus: File | None = None, owner: str | None = None, dry_run: bool = False
    ) -> Initialised:
        """Make an empty suite."""
        root = Path(path).resolve()
        setting = layout.corpus_setting(root, Path(corpus)) if corpus else None
        files = store.create(root, setting, owner, dry_run)
        return Initialised(path=str(root), corpus=setting, files=files, dry_run=dry_run)

    def import_cases(
        self,
        files: Files,
        *,
        origin: str | None = None,
        class_: str | None = None,
        commit: str | None = None,
        adjudicated: bool | None = None,
        update: bool = False,
        format: str | None = None,
        mapping: Mapping[str, str] | None = None,
        keep: Names = (),
        dates: DateOrder | None = None,
        dry_run: bool = False,
    ) -> Imported:
        """Add the cases in these files, all or none."""
        from evalsuite.formats.cases_in import Layout, read_sheets
        from evalsuite.lifecycle.importing import ImportOptions, import_cases

        sheets = read_sheets(arguments.as_paths(files), Layout(format, mapping or {}, arguments.as_list(keep), dates))
        given = {
            "origin": arguments.as_origin(origin),
            "class": class_,
            "corpus_commit": commit,
            "adjudicated": adjudicated,
        }
        options = ImportOptions({field: value for field, value in given.items() if value is not None}, update)
        space = self._workspace
        return space.change(
            lambda c: import_cases(c, sheets, options, space.corpus(c), space.signature(c, None)), dry_run
        )

    def cases(self, **selection: Unpack[Selection]) -> CaseList:
        """The active cases, or those selected."""
        catalog = self._workspace.read()
        entries = catalog.select(arguments.as_filter(selection))
        return CaseList(cases=catalog.read(entries), retired=[e.id for e in entries if catalog.is_retired(e)])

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
        from evalsuite.formats.cases_out import write_cases

        cases = self.cases(**selection).cases
        content, notes = write_cases(cases, to, assertion)
        result = Exported(cases=len(cases), content=content, dry_run=dry_run, notes=list(notes))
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
        dry_run: bool = False,
        **selection: Unpack[Selection],
    ) -> Revised:
        """Set fields of the selected cases, or reword their answers. With `confirm`, also tie them to today's docs."""
        from evalsuite.lifecycle.editing import Edit, edit_cases, still_stale

        space, wanted, edit = (
            self._workspace,
            arguments.as_filter(selection),
            Edit({field.removesuffix("_"): value for field, value in (values or {}).items()}, replace, append),
        )
        if wanted == Filter(retired_too=wanted.retired_too):
            raise EvalsuiteError("Say which cases to edit, by id or by a filter.")

        def job(catalog: Catalog) -> tuple[Revised, Changes]:
            entries = (catalog if wanted.ids else catalog.visible()).select(wanted)
            judge, signature = space.judge(catalog) if confirm else None, space.signature(catalog, reason, cause)
            result, changes = edit_cases(catalog, entries, edit, space.corpus(catalog), judge, signature)
            result.notes += still_stale(catalog, result, space.stale_among(catalog))
            return result, changes

        return space.change(job, dry_run)

    def confirm(
        self,
        ids: Names = (),
        *,
        moved: bool = False,
        drop_gone: bool = False,
        reason: str | None = None,
        cause: str | None = None,
        dry_run: bool = False,
    ) -> Revised:
        """Tie reviewed cases to today's docs. With `moved`, also every case whose sources only moved."""
        from evalsuite.corpus.staleness import find_stale
        from evalsuite.lifecycle.editing import confirm_cases

        space, named = self._workspace, arguments.as_list(ids)
        if not named and not moved:
            raise EvalsuiteError("Say which cases to confirm, by id or with --moved.")

        def job(catalog: Catalog) -> tuple[Revised, Changes]:
            judge = space.judge(catalog)
            flagged = find_stale(catalog, catalog.visible().entries, judge).cases if moved else []
            entries = catalog.require([*named, *(case.id for case in flagged if case.status == "moved")])
            return confirm_cases(catalog, entries, judge, drop_gone, space.signature(catalog, reason, cause))

        return space.change(job, dry_run)

    def remove(
        self, ids: Names, *, reason: str, cause: str | None = None, erase: bool = False, dry_run: bool = False
    ) -> Removed:
        """Take cases out for good. Their record keeps them whole, unless `erase`."""
        from evalsuite.lifecycle.removal import remove_cases

        space = self._workspace
        return space.change(
            lambda c: remove_cases(c, arguments.as_list(ids), erase, space.signature(c, reason, cause)), dry_run
        )

    def restore(self, ids: Names, *, reason: str, dry_run: bool = False) -> Restored:
        """Undo a removal."""
        from evalsuite.lifecycle.removal import restore_cases

        space = self._workspace
        return space.change(lambda c: restore_cases(c, arguments.as_list(ids), space.signature(c, reason)), dry_run)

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

    def audit(
        self, *, check: bool = False, save: bool = False, reason: str | None = None, dry_run: bool = False
    ) -> Audit:
        """For each class, what covers it and what to do. `check` only decides the exit code."""
        from evalsuite.lifecycle.audit import audit, save_audit

        space = self._workspace

        def audited(catalog: Catalog) -> Audit:
            result = audit(catalog, space.stale_among(catalog)(catalog.select(Filter())))
            result.checked = check
            return result

        if not save:
            return audited(space.read())
        return space.change(lambda c: save_audit(audited(c.visible()), c, space.signature(c, reason)), dry_run)

    def retire(
        self, classes: Names, *, reason: str, replaced_by: Names = (), force: bool = False, dry_run: bool = False
    ) -> Retired:
        """Retire the generated cases of these classes, all or none."""
        from evalsuite.lifecycle.retirement import read_slice, retire

        space, names, replacing = self._workspace, arguments.as_list(classes), arguments.as_list(replaced_by)

        def job(catalog: Catalog) -> tuple[Retired, Changes]:
            catalog = catalog.visible()
            slice = read_slice(catalog, replacing) if replacing else None
            return retire(catalog, names, slice, force, space.stale_among(catalog), space.signature(catalog, reason))

        return space.change(job, dry_run)

    def resurrect(self, classes: Names, *, reason: str, dry_run: bool = False) -> Resurrected:
        """Make the retired cases of these classes active again."""
        from evalsuite.lifecycle.retirement import resurrect

        space, names = self._workspace, arguments.as_list(classes)
        return space.change(
            lambda c: resurrect(c.visible(), names, space.stale_among(c), space.signature(c, reason)), dry_run
        )

    def stale(self, *, to: str | None = None, since: str | None = None, **selection: Unpack[Selection]) -> Staleness:
        """The cases whose sources differ between their own commit and `to`, by default the working tree.

        With `since`, only those that the changes after that revision made stale.
        """
        from evalsuite.corpus.staleness import find_stale

        catalog = self._workspace.read()
        judge = self._workspace.judge(catalog, to, since)
        return find_stale(catalog, catalog.select(arguments.as_filter(selection)), judge)

    def check(self, *, kinds: Names = (), **selection: Unpack[Selection]) -> Checked:
        """Expectations that were wrong from the start, and near-copies."""
        wanted = arguments.as_kinds(kinds)
        result = self._check(self._workspace.read(), arguments.as_filter(selection))
        if wanted:
            result.findings = [flaw for flaw in result.findings if flaw.kind in wanted]
        return result

    def dismiss(self, ids: Names, *, reason: str, kinds: Names = (), dry_run: bool = False) -> Dismissed:
        """Say that `check` is wrong about these cases, until they or their sources change."""
        from evalsuite.lifecycle.check import dismiss

        space, named, wanted = self._workspace, arguments.as_list(ids), arguments.as_kinds(kinds)
        if not named:
            raise EvalsuiteError("Say which cases' findings to dismiss.")
        return space.change(
            lambda c: dismiss(self._check(c.visible(), Filter(ids=named)), named, wanted, space.signature(c, reason)),
            dry_run,
        )

    def _check(self, catalog: Catalog, wanted: Filter) -> Checked:
        from evalsuite.lifecycle.check import check

        space, entries = self._workspace, catalog.select(wanted)
        with_docs = any(entry.has_sources for entry in entries) and space.corpus(catalog)()
        return check(catalog, entries, layout.read_facts(self.path), space.judge(catalog) if with_docs else None)

    def record(
        self,
        files: Files,
        *,
        name: str,
        at: datetime | str | None = None,
        series: str = DEFAULT_SERIES,
        model: str | None = None,
        judge: str | None = None,
        commit: str | None = None,
        dry_run: bool = False,
        **reading: Unpack[ReadOptions],
    ) -> Recorded:
        """Keep the results in these files as one run."""
        from evalsuite.lifecycle.anchoring import full_commit
        from evalsuite.release.record import RunFacts, record

        space, run = self._workspace, runs.read_files(arguments.as_paths(files), reading)

        def job(catalog: Catalog) -> tuple[Recorded, Changes]:
            docs_commit = full_commit(commit, space.corpus(catalog)) if commit else None
            facts = RunFacts(name, series, arguments.as_time(at), model, judge, docs_commit)
            return record(catalog, run, facts, named_runs.namesake(space, name, series))

        return space.change(job, dry_run)

    def runs(self, *, series: str | None = None) -> RunList:
        """The recorded runs, oldest first."""
        return RunList(runs=[header for header, _ in named_runs.visible(self._workspace, series)])

    def score(
        self, run: Files, *, subset: bool = False, series: str | None = None, **reading: Unpack[ReadOptions]
    ) -> Score:
        """The pass rate on adjudicated real cases. A run is a recorded run's name, or result files."""
        from evalsuite.release.population import Scope
        from evalsuite.release.score import score

        catalog = self._workspace.read()
        found = named_runs.find(self._workspace, catalog, run, series, reading)
        return score(found, Scope(catalog, subset=subset), catalog.settings.release)

    def compare(
        self,
        baseline: Files,
        candidate: Files | None = None,
        *,
        margin: float | None = None,
        subset: bool = False,
        series: str | None = None,
        **reading: Unpack[ReadOptions],
    ) -> Comparison:
        """Whether `candidate` may ship, from the real cases that flipped."""
        from evalsuite.release.population import Scope
        from evalsuite.release.stale_flips import compare_in_suite

        catalog = self._workspace.read()
        before, after = runs.read_both(
            lambda run, how: named_runs.find(self._workspace, catalog, run, series, how), baseline, candidate, reading
        )
        settings = runs.with_margin(catalog.settings.release, margin)
        return compare_in_suite(
            before, after, Scope(catalog, subset=subset), settings, self._workspace.stale_among(catalog)
        )
