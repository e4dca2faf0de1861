"""A suite's methods that grow its cases."""

from collections.abc import Mapping
from typing import Unpack

from evalsuite.api import arguments
from evalsuite.api.arguments import Files, Selection
from evalsuite.api.label import LabellingMethods
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.curation.discover.results import Discovered
from evalsuite.curation.perturb.results import Perturbed
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.names import Names, as_list
from evalsuite.model.variants import KINDS


class CurationMethods(LabellingMethods):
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
        from evalsuite.curation.perturb.perturb import perturb
        from evalsuite.lifecycle.cases.personal_data import PersonalDataGuard
        from evalsuite.lifecycle.cases.revisions import revise

        space, wanted = self._workspace, arguments.as_filter(selection)
        named = list(dict.fromkeys(kind.lower() for kind in as_list(kinds))) or list(KINDS)
        if unknown := [kind for kind in named if kind not in KINDS]:
            advice = suggestion(unknown[0], KINDS)
            raise EvalsuiteError(f'The kind "{unknown[0]}" is none of {", ".join(KINDS)}.{advice}')
        if size is not None and size < 0:
            raise EvalsuiteError("The size cannot be negative.")

        def job(catalog: Catalog) -> tuple[Perturbed, Changes]:
            most = catalog.settings.perturb.size if size is None else size
            guard = PersonalDataGuard(catalog, space.corpus(catalog))
            plan = perturb(catalog, catalog.visible().select(wanted), named, most, seed, guard.holds_any)
            signature = space.signature(catalog, "Variants made anew, since their parents had changed.")
            _, changes = revise(catalog, plan.renewed, "update", signature)
            changes.batches = {"variants": plan.new} if plan.new else {}
            guard.clear_records(changes)
            return plan.result, changes

        return space.change(job, dry_run)

    def discover(
        self,
        traffic: Files | None = None,
        *,
        seed: int = 0,
        min_confidence: float | None = None,
        apply: bool = False,
        reason: str | None = None,
        format: str | None = None,
        mapping: Mapping[str, str] | None = None,
        dry_run: bool = False,
    ) -> Discovered:
        """Group the real inputs that nothing generated resembles, and suggest classes for unsorted cases.

        `traffic` adds its rows to the real inputs. Only `apply` changes the suite, by filing cases as suggested.
        """
        from evalsuite.curation.discover.discover import discover
        from evalsuite.curation.pool import read_traffic
        from evalsuite.formats.cases.case_rows import Layout
        from evalsuite.lifecycle.cases.revisions import revise

        space, catalog = self._workspace, self._workspace.read()
        settings = catalog.settings.discover
        if min_confidence is not None:
            if not 0 <= min_confidence <= 1:
                raise EvalsuiteError("The confidence must be between 0 and 1.")
            settings = settings.model_copy(update={"min_confidence": min_confidence})
        # Dates play no part, so their order must not be asked for.
        rows = (
            []
            if traffic is None
            else read_traffic(
                catalog, arguments.as_paths(traffic), Layout(format, {"date": "", **(mapping or {})})
            ).cases
        )
        result = discover(catalog, rows, settings, seed)

        def job(now: Catalog) -> tuple[Discovered, Changes]:
            # The models were trained without the lock, so a case may have been sorted since.
            classes = {s.id: s.class_ for s in result.suggestions if _is_as_before(s.id, catalog, now)}
            pairs = [(old, old.with_fields({"class": classes[old.id]})) for old in now.read(now.require(classes))]
            result.applied = len(pairs)
            return result, revise(now, pairs, "suggest", space.signature(now, reason))[1]

        return space.change(job, dry_run) if apply else result


def _is_as_before(case_id: str, before: Catalog, now: Catalog) -> bool:
    return case_id in now.by_id and now.by_id[case_id].class_ == before.by_id[case_id].class_
