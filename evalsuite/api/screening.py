"""A suite's methods that screen and explain runs."""

from evalsuite.api.workspace import InWorkspace


class ScreeningMethods(InWorkspace):
    pass
