"""A suite's methods that audit, retire and resurrect."""

from evalsuite.api.base.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.lifecycle.audit.results import Audit, Resurrected, Retired
from evalsuite.model.names import Names, as_list


class CoverageMethods(InWorkspace):
    def audit(
        self,
        *,
        check: bool = False,
        docs: bool = False,
        save: bool = False,
        reason: str | None = None,
        dry_run: bool = False,
    ) -> Audit:
        """For each class, what covers it and what to do. With `check` it is a gate, with doubts and an exit code.

        With `docs`, it also lists the pages on which no case rests.
        """
        from evalsuite.lifecycle.audit.audit import audit, save_audit, with_pages

        space = self._workspace

        def audited(catalog: Catalog) -> Audit:
            result = audit(catalog, space.stale_among(catalog)(catalog.active), check)
            return with_pages(result, catalog, space.tracker(catalog)) if docs else result

        if not save:
            return audited(space.read())
        return space.change(lambda c: save_audit(audited(c.visible()), c, space.signature(c, reason)), dry_run)

    def retire(
        self, classes: Names, *, reason: str, replaced_by: Names = (), force: bool = False, dry_run: bool = False
    ) -> Retired:
        """Retire the generated cases of these classes, all or none."""
        from evalsuite.lifecycle.audit.retirement import read_slice, retire

        space, names, replacing = self._workspace, as_list(classes), as_list(replaced_by)

        def job(catalog: Catalog) -> tuple[Retired, Changes]:
            catalog = catalog.visible()
            slice = read_slice(catalog, replacing) if replacing else None
            return retire(catalog, names, slice, force, space.stale_among(catalog), space.signature(catalog, reason))

        return space.change(job, dry_run)

    def resurrect(self, classes: Names, *, reason: str, dry_run: bool = False) -> Resurrected:
        """Make the retired cases of these classes active again."""
        from evalsuite.lifecycle.audit.retirement import resurrect

        space, names = self._workspace, as_list(classes)
        return space.change(
            lambda c: resurrect(c.visible(), names, space.stale_among(c), space.signature(c, reason)), dry_run
        )
