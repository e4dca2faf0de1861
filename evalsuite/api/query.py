"""A suite's methods for other programs: SQL and pytest."""

from typing import TYPE_CHECKING, Unpack

from evalsuite.api.base import arguments
from evalsuite.api.base.arguments import Selection
from evalsuite.api.runs import RunMethods
from evalsuite.model.errors import EvalsuiteError
from evalsuite.query.results import Rows

if TYPE_CHECKING:
    import pytest


class QueryMethods(RunMethods):
    def sql(self, query: str | None = None) -> Rows:
        """The rows of one read-only statement. With none, the views and their columns."""
        from evalsuite.query import views

        if query is None:
            return views.list_views()
        catalog = self._workspace.read()
        finder = self._finder(catalog, {})
        return views.query(query, catalog, lambda: finder.unread(finder.recorded()))

    def parametrize(self, argument: str = "case", **selection: Unpack[Selection]) -> "pytest.MarkDecorator":
        """A decorator that runs a pytest test once for each active case, or each selected one."""
        import pytest

        from evalsuite.pytest_plugin import MARK

        catalog = self._workspace.read()
        if not (cases := catalog.read(catalog.select(arguments.as_filter(selection)))):
            raise EvalsuiteError("No case is selected, and pytest would skip the test in silence.")
        mark = getattr(pytest.mark, MARK)
        return pytest.mark.parametrize(
            argument, [pytest.param(case, id=case.id, marks=mark(case.id, case.fingerprint)) for case in cases]
        )
