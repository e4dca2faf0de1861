"""promptfoo."""

from evalsuite.formats.tools.promptfoo_results import results
from evalsuite.formats.tools.promptfoo_tests import cases, native_of, write

__all__ = ["cases", "native_of", "results", "write"]
