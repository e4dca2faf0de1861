"""A suite's methods that judge synthetic data."""

from evalsuite.api.workspace import InWorkspace


class QualityMethods(InWorkspace):
    pass
