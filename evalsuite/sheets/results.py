"""How far the people who filled in sheets agree."""

from typing import ClassVar

from evalsuite.model.base import Interval, Model
from evalsuite.model.sharing import Shared, safe


class Agreement(Model):
    """Of two people on one column, over the rows that both answered. Kappa is None if they used only one label."""

    column: str
    people: tuple[str, str]
    rows: int
    agreed: int
    kappa: float | None
    standard_error: float | None
    interval: Interval | None

    shared: ClassVar[Shared] = safe(name="column people")
