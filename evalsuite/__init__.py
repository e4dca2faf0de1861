"""Keep an LLM or RAG eval suite honest. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evalsuite.api import EvalsuiteError, Suite, compare, flaky, gap, judge_quality, power, score

__all__ = ["EvalsuiteError", "Suite", "compare", "flaky", "gap", "judge_quality", "power", "score"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `evalsuite --help` imports almost nothing.
    if name in __all__:
        return getattr(import_module("evalsuite.api"), name)
    raise AttributeError(f"module 'evalsuite' has no attribute {name!r}")
