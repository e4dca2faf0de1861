"""The public names. Each does what the command of the same name does, and returns what it prints."""

from evalsuite.api.quality import judge_quality
from evalsuite.api.runs import compare, flaky, gap, power, score
from evalsuite.api.suite import Suite
from evalsuite.model.errors import EvalsuiteError

__all__ = ["EvalsuiteError", "Suite", "compare", "flaky", "gap", "judge_quality", "power", "score"]
