"""Keep an LLM or RAG eval suite honest. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evalsuite.api.compare import compare, compare_several, score
    from evalsuite.api.gap import gap
    from evalsuite.api.power import power
    from evalsuite.api.quality import judge_quality
    from evalsuite.api.screen import flaky
    from evalsuite.api.suite import Suite
    from evalsuite.formats.tables.files import table_encoding
    from evalsuite.model.errors import EvalsuiteError

__all__ = [
    "EvalsuiteError",
    "Suite",
    "compare",
    "compare_several",
    "flaky",
    "gap",
    "judge_quality",
    "power",
    "score",
    "table_encoding",
]

_HOMES = {
    "EvalsuiteError": "model.errors",
    "Suite": "api.suite",
    "compare": "api.compare",
    "compare_several": "api.compare",
    "flaky": "api.screen",
    "gap": "api.gap",
    "judge_quality": "api.quality",
    "power": "api.power",
    "score": "api.compare",
    "table_encoding": "formats.tables.files",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `evalsuite --help` imports almost nothing.
    if name in _HOMES:
        return getattr(import_module(f"evalsuite.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'evalsuite' has no attribute {name!r}")
