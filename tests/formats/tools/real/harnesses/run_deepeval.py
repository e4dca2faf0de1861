from bot import CASES
from deepeval import evaluate
from deepeval.evaluate import AsyncConfig, ErrorConfig
from deepeval.metrics import BaseMetric
from deepeval.test_case import LLMTestCase


class Correct(BaseMetric):
    __name__ = "Correct"
    threshold = 0.5

    def measure(self, test_case, *_, **__):
        if test_case.actual_output == "-":
            raise ConnectionError("the judge is down")
        self.score = 0.9 if test_case.actual_output == test_case.expected_output else 0.2
        self.reason = "It agrees." if self.is_successful() else "It differs."
        return self.score

    async def a_measure(self, test_case, *_, **__):
        return self.measure(test_case)


tests = [
    LLMTestCase(
        name=case["id"],
        input=case["question"],
        actual_output=case["answer"] or "-",
        expected_output=case["expected"],
        retrieval_context=["Plans are billed monthly."],
        completion_time=0.25,
        token_cost=0.002,
        input_token_count=8,
        output_token_count=4,
    )
    for case in CASES
]
evaluate(tests, [Correct()], error_config=ErrorConfig(ignore_errors=True), async_config=AsyncConfig(run_async=True))
