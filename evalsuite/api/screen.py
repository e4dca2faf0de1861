"""Watching a series of runs: the screen, flaky cases, and pruning."""

from typing import Unpack

from evalsuite.api.base.arguments import Files, as_run, as_time
from evalsuite.api.runs import RunMethods
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.model.names import Names, as_list
from evalsuite.release.runs.options import FindOptions, ScreenOptions
from evalsuite.release.screen.results import Flakiness, Pruned, Screening


class ScreenMethods(RunMethods):
    def screen(self, run: Files, **options: Unpack[ScreenOptions]) -> Screening:
        """Look for large breakages among the generated cases. Files are not recorded, and enter no baseline."""
        from evalsuite.release.runs.readings import names_to_accept
        from evalsuite.release.screen.accept import screen_accepting
        from evalsuite.release.screen.placing import place
        from evalsuite.release.screen.screen import screen

        space, accepting = self._workspace, names_to_accept(options)

        def job(catalog: Catalog) -> tuple[Screening, Changes]:
            finder, scope = self._judging(catalog, options)
            placed, stale_among = place(finder, as_run(run), as_time(options.get("at"))), space.stale_among(catalog)
            if not accepting:
                return screen(*placed, scope, stale_among), Changes()
            return screen_accepting(
                placed, scope, stale_among, accepting, space.signature(catalog, options.get("reason"))
            )

        if accepting:
            return space.change(lambda catalog: job(catalog.visible()), options.get("dry_run", False))
        return job(space.read())[0]

    def flaky(self, *run: Files, **options: Unpack[FindOptions]) -> Flakiness:
        """The cases that flip, and those that never pass: in these runs, by default a series' latest."""
        from evalsuite.release.screen.flaky import flaky

        return flaky(self._finder(self._catalog(), options), list(map(as_run, run)))

    def prune(
        self,
        *,
        series: str | None = None,
        older_than: int = 30,
        real_too: bool = False,
        keep: Names = (),
        dry_run: bool = False,
    ) -> Pruned:
        """Delete the old runs that no baseline needs. Those with real cases stay, unless `real_too`."""
        from evalsuite.release.screen.prune import prune

        return self._workspace.change(
            lambda c: prune(c, self._finder(c, {"series": series}), older_than, real_too, as_list(keep)), dry_run
        )


flaky = ScreenMethods(None).flaky
