"""A suite's methods that rename and merge classes."""

from evalsuite.api.workspace import InWorkspace
from evalsuite.lifecycle.cases.results import Renamed
from evalsuite.model.names import Names, as_list


class ClassMethods(InWorkspace):
    def rename_class(self, old: str, new: str, *, reason: str, dry_run: bool = False) -> Renamed:
        """Give a class another name. Its settings, retirements and baselines go with it."""
        from evalsuite.lifecycle.cases.renaming import rename_class

        space = self._workspace
        return space.change(lambda c: rename_class(c, old, new, space.signature(c, reason)), dry_run)

    def merge_classes(self, classes: Names, *, into: str, reason: str, dry_run: bool = False) -> Renamed:
        """Make classes one, which gets the strictest of their settings, and their retirements and baselines."""
        from evalsuite.lifecycle.cases.renaming import merge_classes

        space, names = self._workspace, as_list(classes)
        return space.change(lambda c: merge_classes(c, names, into, space.signature(c, reason)), dry_run)
