"""Making rougher variants of a suite's cases."""

from typing import Unpack

from evalsuite.api.base import arguments
from evalsuite.api.base.arguments import Selection
from evalsuite.api.base.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.curation.perturb.results import Perturbed
from evalsuite.model.names import Names


class PerturbMethods(InWorkspace):
    def perturb(
        self,
        *,
        kinds: Names = (),
        size: int | None = None,
        seed: int = 0,
        dry_run: bool = False,
        **selection: Unpack[Selection],
    ) -> Perturbed:
        """Make `size` variants of each kind (0 for one of every selected case), and renew the outdated ones."""
        from evalsuite.curation.perturb.perturb import RENEWED, perturb
        from evalsuite.lifecycle.cases.personal_data import PersonalDataGuard

        space, wanted = self._workspace, arguments.as_filter(selection)

        def job(catalog: Catalog) -> tuple[Perturbed, Changes]:
            guard = PersonalDataGuard(catalog, space.corpus(catalog))
            return perturb(catalog, wanted, kinds, size, seed, guard, space.signature(catalog, RENEWED))

        return space.change(job, dry_run)
