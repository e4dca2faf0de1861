from pathlib import Path

from bot import CASES, ask
from pydantic_evals import Case, Dataset, increment_eval_metric
from pydantic_evals.evaluators import EqualsExpected
from pydantic_evals.reporting import EvaluationReportAdapter


def task(question):
    increment_eval_metric("input_tokens", 8)
    increment_eval_metric("output_tokens", 4)
    return ask(question)


cases = [Case(name=case["id"], inputs=case["question"], expected_output=case["expected"]) for case in CASES]
report = Dataset(name="support", cases=cases, evaluators=[EqualsExpected()]).evaluate_sync(task, progress=False)
Path("out/pydantic-evals.json").write_bytes(EvaluationReportAdapter.dump_json(report))
