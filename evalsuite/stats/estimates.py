"""A rate with its interval, as results hold it."""

from evalsuite.model.base import Interval, Model


class Rate(Model):
    cases: int
    rate: float | None
    interval: Interval | None
