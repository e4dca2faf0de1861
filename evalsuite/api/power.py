"""What real cases can resolve, in a suite or without one."""

from typing import Unpack

from evalsuite.api.base.arguments import Files, as_rate, as_run
from evalsuite.api.runs import RunMethods
from evalsuite.release.power.results import Power
from evalsuite.release.runs.options import PowerOptions


class PowerMethods(RunMethods):
    def power(self, *run: Files, **options: Unpack[PowerOptions]) -> Power:
        """What the real cases can resolve, by the flips between these runs, by default a series' latest."""
        from evalsuite.release.power.power import Assumptions, power

        finder, scope = self._judging(self._catalog(), options)
        stated = options.get("flip_rate")
        question = Assumptions(
            options.get("difference"),
            None if stated is None else as_rate(stated),
            options.get("cases"),
            options.get("minutes"),
        )
        return power(finder, list(map(as_run, run)), question, scope)


power = PowerMethods(None).power
