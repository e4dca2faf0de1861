"""A suite's methods that settle what `stale` and `check` found."""

from evalsuite.api.expectations import ExpectationMethods
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import Names, as_list


class RepairMethods(ExpectationMethods):
    def confirm(
        self,
        ids: Names = (),
        *,
        moved: bool = False,
        in_doubt: bool = False,
        drop_gone: bool = False,
        reason: str | None = None,
        cause: str | None = None,
        dry_run: bool = False,
    ) -> Revised:
        """Tie reviewed cases to today's docs.

        With `moved`, also every case whose sources only moved. With `in_doubt`, those that `stale` has doubts about.
        """
        from evalsuite.lifecycle.expectations.repair.confirming import confirm_cases, to_confirm

        space, named = self._workspace, as_list(ids)
        if not (named or moved or in_doubt):
            raise EvalsuiteError("Say which cases to confirm: by id, with --moved or with --in-doubt.")

        def job(catalog: Catalog) -> tuple[Revised, Changes]:
            tracker = space.tracker(catalog)
            entries = to_confirm(catalog, named, moved, in_doubt, tracker)
            return confirm_cases(catalog, entries, tracker, drop_gone, space.signature(catalog, reason, cause))

        return space.change(job, dry_run)
