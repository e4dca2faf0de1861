"""promptfoo."""

from evalsuite.formats.tools.adapter import Adapter
from evalsuite.formats.tools.promptfoo.outputs import results
from evalsuite.formats.tools.promptfoo.tests import cases, native_of, write

ADAPTER = Adapter(results, cases, write, native_of)
