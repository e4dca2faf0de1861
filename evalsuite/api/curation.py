"""A suite's methods that grow its cases."""

from evalsuite.api.workspace import InWorkspace


class CurationMethods(InWorkspace):
    pass
