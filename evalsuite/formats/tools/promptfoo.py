"""promptfoo."""

from evalsuite.formats.tools.adapter import Adapter
from evalsuite.formats.tools.promptfoo_results import results
from evalsuite.formats.tools.promptfoo_tests import cases, native_of, write

ADAPTER = Adapter(results, cases, write, native_of)
