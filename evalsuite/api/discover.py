"""Finding what a suite's generated cases do not cover."""

from typing import Unpack

from evalsuite.api.base.arguments import Files, as_paths
from evalsuite.api.base.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.curation.discover.options import DiscoverOptions
from evalsuite.curation.discover.results import Discovered


class DiscoverMethods(InWorkspace):
    def discover(self, traffic: Files | None = None, **options: Unpack[DiscoverOptions]) -> Discovered:
        """Group the real inputs that nothing generated resembles, and suggest classes for unsorted cases.

        `traffic` adds its rows to the real inputs. Only `apply` changes the suite, by filing cases as suggested.
        """
        from evalsuite.curation.discover.discover import discover, file_as_suggested
        from evalsuite.curation.pool import read_traffic
        from evalsuite.formats.cases.case_rows import Layout
        from evalsuite.store.cache import open_models

        space, catalog = self._workspace, self._workspace.read()
        models = open_models(self.path, catalog.settings, options.get("models"))
        # Dates play no part, so their order must not be asked for.
        layout = Layout(options.get("format"), {"date": "", **(options.get("mapping") or {})})
        rows = [] if traffic is None else read_traffic(catalog, as_paths(traffic), layout).cases
        result = discover(catalog, rows, options.get("min_confidence"), options.get("seed", 0), models)

        def job(now: Catalog) -> tuple[Discovered, Changes]:
            return file_as_suggested(result, catalog, now, space.signature(now, options.get("reason")))

        return space.change(job, options.get("dry_run", False)) if options.get("apply") else result
