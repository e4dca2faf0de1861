from collections import Counter

from bot import CASES, ask
from inspect_ai import Epochs, Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import ProvenanceData, invalidate_samples, write_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import includes


def run(cases, epochs):
    asked = Counter()

    def reply(messages, *_):
        question = messages[-1].text
        asked[question] += 1
        slips = "refund" in question and asked[question] == 2
        output = ModelOutput.from_content("mockllm", "no idea" if slips else ask(question))
        output.usage = ModelUsage(input_tokens=8, output_tokens=4, total_tokens=12)
        return output

    samples = [Sample(case["question"], target=case["expected"], id=case["id"]) for case in cases]
    task = Task(samples, scorer=includes(), epochs=epochs, name="support")
    (log,) = eval(task, get_model("mockllm/model", custom_outputs=reply), fail_on_error=False, display="none")
    for sample in log.samples:  # the transcripts are most of a log's size, and hold local paths
        sample.events = []
        if sample.error:
            sample.error.traceback = sample.error.traceback_ansi = ""
    return log


log = run(CASES, 1)
write_eval_log(log, "out/inspect.eval")
write_eval_log(
    invalidate_samples(log, [log.samples[1].uuid], ProvenanceData(author="qa")), "out/inspect-invalidated.eval"
)
write_eval_log(run(CASES[:4], Epochs(2, "at_least_2")), "out/inspect-reducer.eval")
