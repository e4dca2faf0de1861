"""A suite's methods that settle what `stale` and `check` found."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from evalsuite.api.base.arguments import File
from evalsuite.api.expectations import ExpectationMethods
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.lifecycle.expectations.check.results import Checked
from evalsuite.lifecycle.expectations.repair.results import Repaired, RepairSheet
from evalsuite.lifecycle.expectations.stale.results import Staleness
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import Names, as_list

if TYPE_CHECKING:
    from evalsuite.lifecycle.expectations.repair.choices import Choice
    from evalsuite.lifecycle.expectations.repair.confirming import TodaysDocs
    from evalsuite.lifecycle.expectations.repair.tasks import Task


class RepairMethods(ExpectationMethods):
    def confirm(
        self,
        ids: Names = (),
        *,
        classes: Names = (),
        moved: bool = False,
        in_doubt: bool = False,
        drop_gone: bool = False,
        reason: str | None = None,
        cause: str | None = None,
        dry_run: bool = False,
    ) -> Revised:
        """Tie reviewed cases to today's docs.

        With `moved`, also every case whose sources only moved. With `in_doubt`, those that `stale` has doubts about.
        `classes` narrows those two. By itself, it takes the cases of those classes that need review.
        """
        from evalsuite.lifecycle.expectations.repair.confirming import confirm_cases, to_confirm

        space, named = self._workspace, as_list(ids)
        if not (named or classes or moved or in_doubt):
            raise EvalsuiteError("Say which cases to confirm: by id, or with --class, --moved or --in-doubt.")

        def job(catalog: Catalog) -> tuple[Revised, Changes]:
            tracker = space.tracker(catalog)
            entries = to_confirm(catalog, named, as_list(classes), moved, in_doubt, tracker)
            return confirm_cases(catalog, entries, tracker, drop_gone, space.signature(catalog, reason, cause))

        return space.change(job, dry_run)

    def review_tasks(self, found: Staleness | Checked) -> list["Task"]:
        """What a person needs to see about each case that `stale` or `check` found."""
        from evalsuite.lifecycle.expectations.repair.tasks import check_tasks, stale_tasks

        catalog = self._workspace.read()
        if isinstance(found, Checked):
            return check_tasks(catalog, found.findings)
        return stale_tasks(catalog, [case.id for case in found.cases], self._todays_docs(catalog))

    def settle(self, choices: Sequence["Choice"], *, dry_run: bool = False) -> Repaired:
        """Carry out choices about tasks. One whose case or docs have changed since decides nothing."""
        from evalsuite.lifecycle.expectations.repair.settling import Settlement, to_check_again

        space = self._workspace
        ids, kinds = to_check_again(space.read(), choices)
        models = True if "unsupported" in kinds else None  # only a model finds that kind
        flaws = self.check(ids=ids, kinds=kinds, models=models).findings if ids else []

        def job(catalog: Catalog) -> tuple[Repaired, Changes]:
            settlement = Settlement(catalog, space.corpus(catalog), cache(lambda: self._todays_docs(catalog)), flaws)
            return settlement.settle(choices, space.signature(catalog, None))

        return space.change(job, dry_run)

    def repair_sheet(self, found: Staleness | Checked, output: File, *, dry_run: bool = False) -> RepairSheet:
        """Write what `stale` or `check` found as a sheet to fill in: CSV, XLSX or HTML."""
        from evalsuite.lifecycle.expectations.repair.sheet import form_for, rows_for
        from evalsuite.sheets.writing import paths_for, write_sheets

        (path,), tasks = paths_for(Path(output), ["anyone"]).values(), self.review_tasks(found)
        if not tasks:
            return RepairSheet(rows=0)
        notes = write_sheets({"": path}, form_for(tasks[0].gate), rows_for(tasks), dry_run=dry_run)
        return RepairSheet(rows=len(tasks), files=[str(output)], notes=notes, dry_run=dry_run)

    def repair(self, gate: Literal["stale", "check"], *sheets: File, dry_run: bool = False) -> Repaired:
        """Carry out what filled sheets of this gate say."""
        from evalsuite.lifecycle.expectations.repair.sheet import read_answers

        answers = read_answers(list(map(Path, sheets)), gate)
        result = self.settle(answers.choices, dry_run=dry_run)
        result.disputed, result.unanswered = answers.disputed, answers.unanswered
        result.notes += answers.notes
        return result

    def _todays_docs(self, catalog: Catalog) -> "TodaysDocs":
        from evalsuite.lifecycle.expectations.repair.confirming import TodaysDocs

        return TodaysDocs(self._workspace.tracker(catalog), catalog.settings.stale)
