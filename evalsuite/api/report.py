"""A suite's methods that write its report."""

from evalsuite.api.workspace import InWorkspace


class ReportMethods(InWorkspace):
    pass
