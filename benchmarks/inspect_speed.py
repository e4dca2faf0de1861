"""`compare` on two large Inspect logs, beside a script that uses Inspect's summary reader and statsmodels.

Usage: python benchmarks/inspect_speed.py PEER_PYTHON [SAMPLES [WORDS]]

PEER_PYTHON has inspect-ai and statsmodels installed. WORDS is the length of each question. For example:

    python -m venv PEERS && PEERS/bin/pip install inspect-ai statsmodels
    python benchmarks/inspect_speed.py PEERS/bin/python

With the default of 10,000 samples it takes about two minutes, much of it for Inspect to write the logs.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import EVALSUITE, measure
from tabulate import tabulate

# One sample is really evaluated, on the mock model. The others are copies of it, which takes far less time.
BUILD = """
import random, sys
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log, write_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import includes

count, words = map(int, sys.argv[1:])
output = ModelOutput.from_content("mockllm", "Logs are kept for 30 days.")
output.usage = ModelUsage(input_tokens=9, output_tokens=7, total_tokens=16)
task = Task([Sample("How long are logs kept?", target="30 days")], scorer=includes(), name="support")
(done,) = eval(task, model=get_model("mockllm/model", custom_outputs=[output]), display="none")
log = read_eval_log(done.location)
(model,), ids = log.samples, [f"case-{n}" for n in range(count)]
log.eval.dataset.samples, log.eval.dataset.sample_ids = count, ids
for name, rate in (("a.eval", 0.80), ("b.eval", 0.82)):
    chance, log.samples = random.Random(name), []
    for n, case in enumerate(ids):
        score = model.scores["includes"].model_copy(update={"value": "C" if chance.random() < rate else "I"})
        question = " ".join(f"w{word}" for word in random.Random(n).choices(range(30_000), k=words))
        fields = {"id": case, "input": question, "metadata": {"class": f"c{n % 20}"}, "scores": {"includes": score}}
        log.samples.append(model.model_copy(update=fields))
    (totals,) = log.results.scores
    totals.metrics["accuracy"].value = sum(one.scores["includes"].value == "C" for one in log.samples) / count
    log.results.total_samples = log.results.completed_samples = count
    write_eval_log(log, name)
"""

COMPARE = """
from inspect_ai.log import read_eval_log_sample_summaries
from statsmodels.stats.contingency_tables import mcnemar

before, after = (
    {sample.id: sample.scores["includes"].value == "C" for sample in read_eval_log_sample_summaries(name)}
    for name in ("a.eval", "b.eval")
)
table = [[0, 0], [0, 0]]
for case, passed in before.items():
    table[passed][after[case]] += 1
print(table, mcnemar(table).pvalue)
"""


def main(peer, samples="10000", words="20"):
    peer = Path(shutil.which(peer) or peer).absolute()  # the commands run in another folder
    commands = {
        "evalsuite compare": [EVALSUITE, "compare", "a.eval", "b.eval"],
        "Inspect's summaries and statsmodels": [peer, "-c", COMPARE],
    }
    with tempfile.TemporaryDirectory() as scratch:
        print("Inspect is writing the logs...", file=sys.stderr)
        subprocess.run([peer, "-c", BUILD, samples, words], cwd=scratch, check=True)
        results = [[name, *measure(*command, folder=scratch, repeats=5)] for name, command in commands.items()]
    print(tabulate(results, [f"2 logs of {int(samples):,} samples", "seconds", "MB"], "github", floatfmt=".2f"))
    print(f"\nevalsuite takes {results[0][1] / results[1][1]:.0%} of the script's time.")


if __name__ == "__main__":
    main(*sys.argv[1:])
