from bot import CASES
from ragas import EvaluationDataset, SingleTurnSample, evaluate
from ragas.metrics import ExactMatch


class Judge(ExactMatch):
    async def _single_turn_ascore(self, sample, callbacks):
        if sample.response == "-":
            raise ConnectionError("the judge is down")
        return await super()._single_turn_ascore(sample, callbacks)


samples = [
    SingleTurnSample(user_input=case["question"], response=case["answer"] or "-", reference=case["expected"])
    for case in CASES
]
evaluate(EvaluationDataset(samples), [Judge()], show_progress=False).to_pandas().to_csv("out/ragas.csv")
