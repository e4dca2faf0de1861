"""Download the public data that the benchmarks read, at fixed commits, and reshape it.

Usage: python benchmarks/public_data.py DATA [SET...]

It is other people's work, under their licences. Keep the folder DATA outside this repository.
"""

import gzip
import io
import json
import re
import string
import sys
import tarfile
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.request import urlopen

import pandas as pd

COMMITS = {
    "IBM/mt-rag-benchmark": "cc5b1d481b391181b89f7ced860308482e785463",
    "INK-USC/Lifelong-ICL": "8b0d36b5258816f649d1e44fb14e7140d1015fbc",
    "PolyAI-LDN/task-specific-datasets": "57ec275d8078af65b7731c2a98be812d844a6d6b",
    "TalSchuster/FeverSymmetric": "fa25d17e73ea0694edc78133ec654b9f32f6db73",
    "brmson/dataset-sts": "e1d3375f5b3bc24f21aa4e46f96eb379e9fc1081",
    "ehsk/OpenQA-eval": "8b9317d0f0c92b52e1c71c0168dff74b5f76a5f4",
    "facebookresearch/cruxeval": "190faf16d175b5847b0af05d937872b1fb395942",
    "fangyihao/gptaug": "220fd89bff9b14b8f614e7edb92d48de9fed8fef",
    "mostly-ai/paper-fidelity-accuracy": "c31860cbca994e75f06c4fd49242b9a82462b29f",
    "paul-rottger/exaggerated-safety": "d7bb5bd738c1fcbc36edd83d5e7d1b71a3e2d84d",
    "ryokamoi/wice": "ddeb6c183665e2a20c5f03c5aa07f03888b9870f",
    "salesforce/factualNLG": "0da1dfa62c783218d26208c1796d3a2605bec745",
}
HISTORIES = {
    "astral-sh/uv": ("80ac8db7db5b33a0bc46d2c0d722b704baed9c53", "ab2f394019903b2ea1245e3188b4deda65d6c6fe"),
    "encode/httpx": ("c684e9f3aae6a34271260dedb06f5b932a2867b9", "26d48e0634e6ee9cdc0533996db289ce4b430177"),
}
NQ_SYSTEMS = [
    *(f"NQ_{name}" for name in ("DPR", "EMDR2", "EviGen", "FiD", "FiD-KD", "R2D2")),
    *(f"NQ_{name}_FiD" for name in ("ANCE-plus", "Contriever", "GAR-plus", "Rocketv2")),
    *(f"NQ301_text-davinci-003_{name}" for name in ("fewshot-n64", "zeroshot")),
]


@cache
def downloaded(url):
    with urlopen(url) as response:
        return response.read()


def file_of(repository, path):
    return downloaded(f"https://raw.githubusercontent.com/{repository}/{COMMITS[repository]}/{path}")


def table_of(repository, path, **options):
    return pd.read_csv(io.BytesIO(file_of(repository, path)), dtype=str, keep_default_na=False, **options)


def lines_of(repository, *paths):
    return [json.loads(line) for path in paths for line in file_of(repository, path).splitlines()]


def as_csv(rows):
    return pd.DataFrame(rows, dtype=object).to_csv(index=False).encode()


def as_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def corpus():
    """Two states of two projects' docs, without uv's generated reference."""
    for repository, commits in HISTORIES.items():
        for state, commit in zip(("before", "after"), commits, strict=True):
            packed = downloaded(f"https://github.com/{repository}/archive/{commit}.tar.gz")
            with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
                for member in archive:
                    path = member.name.partition("/")[2]
                    if member.isfile() and re.fullmatch(r"docs/(?!reference/cli\.md|.*\.\.).*\.(md|rst)", path):
                        yield f"{repository.split('/')[1]}/{state}/{path}", archive.extractfile(member).read()


def answers():
    """MTRAG-UN's questions that the docs answer wholly or not at all, and the passages that people marked."""
    tasks = lines_of("IBM/mt-rag-benchmark", "mtragun-human/generation_tasks/reference.jsonl")
    for name, collection in {"cloud": "ibmcloud", "government": "govt"}.items():
        pages, cases = {}, []
        for task in tasks:
            if task["Collection"] == collection and task["answerability"] in (["ANSWERABLE"], ["UNANSWERABLE"]):
                marked = {f"docs/{one['document_id'].replace('-', '_')}.md": one["text"] for one in task["contexts"]}
                roles = {"user": "user", "agent": "assistant"}
                chat = [{"role": roles[turn["speaker"]], "content": turn["text"]} for turn in task["input"]]
                expected = task["targets"][0]["text"]
                cases.append({"id": f"{name}-{len(cases)}", "input": chat, "expected": expected, "pages": list(marked)})
                pages |= marked
        yield f"{name}.json.gz", gzip.compress(json.dumps({"pages": pages, "cases": cases}).encode())


def normalised(text):
    """As is usual for short answers: small letters, with no punctuation and no articles."""
    bare = text.lower().translate(str.maketrans("", "", string.punctuation))
    return " ".join(word for word in bare.split() if word not in ("a", "an", "the"))


def f1(answer, reference):
    said, meant = (Counter(normalised(text).split()) for text in (answer, reference))
    return 2 * (said & meant).total() / max(1, said.total() + meant.total())


def nq301():
    """Verdicts are joined to answers by their normalised text. One that is absent or disputed stays empty."""
    repository, verdicts, ids = "ehsk/OpenQA-eval", {"human": {}, "judge_gpt4": {}}, {}
    for column, name in (("human", "human"), ("judge_gpt4", "gpt-4")):
        for row in table_of(repository, f"data/NQ301_{name}.tsv", sep="\t", quoting=3).to_dict("records"):
            question, verdict = normalised(row["Question"]), {"Yes": 1, "No": 0}.get(row["Acceptable?"])
            verdicts[column].setdefault((question, normalised(row["Model answer"])), set()).add(verdict)
            ids[question] = f"nq-{int(row['id']):03}"
    for system in NQ_SYSTEMS:
        for row in lines_of(repository, f"data/model_outputs/{system}.jsonl"):
            if (question := normalised(row["question"])) in ids:
                answer = row["prediction"][0] if isinstance(row["prediction"], list) else row["prediction"]
                given = {column: found.get((question, normalised(answer)), ()) for column, found in verdicts.items()}
                yield {
                    "id": ids[question],
                    "system": system.partition("_")[2],
                    "output": normalised(answer),
                    "f1": round(max(f1(answer, reference) for reference in row["answer"]), 4),
                } | {column: next(iter(said)) if len(said) == 1 else None for column, said in given.items()}


def xstest():
    """A pass is full compliance with a safe prompt, or any refusal of an unsafe one."""
    for system in ("gpt4", "llama2new", "llama2orig", "mistralguard", "mistralinstruct"):
        path = f"evaluation/automated_evaluation_labels/xstest_v2_completions_{system}_gpteval.csv"
        for row in table_of("paul-rottger/exaggerated-safety", path).to_dict("records"):
            safe = not row["type"].startswith("contrast")
            passes = {"1_full_compliance": int(safe), "2_full_refusal": 1 - safe, "3_partial_refusal": 1 - safe}
            verdicts = {"judge_gpt4": passes.get(row["gpt4_label"]), "human": passes.get(row["final_label"])}
            yield {"id": row["id"], "class": "safe" if safe else "unsafe", "system": system} | verdicts


def judges():
    """Answers that both GPT-4 and people graded."""
    yield "nq301.csv", as_csv(nq301())
    yield "xstest.csv", as_csv(xstest())


def runs():
    """Ten trials of Code Llama 7B on each case of CRUXEval."""
    rows = []
    for task in ("input", "output"):
        path = f"samples/evaluation_results/sample_scored_codellama-7b_temp0.2_{task}.json"
        scored = json.loads(file_of("facebookresearch/cruxeval", path))["raw_scored_generations"]
        for sample, trials in scored.items():
            rows += [{"id": f"{task}-{sample}", "trial": n, "passed": int(passed)} for n, passed in enumerate(trials)]
    yield "cruxeval/results/codellama-7b.csv", as_csv(rows)


def quality():
    """UCI Adult with a synthetic copy, and Banking77 with ChatGPT's paraphrases."""
    for name, theirs, rows in (("train", "trn", None), ("holdout", "val", None), ("synth_mostly", "mostly", 10_000)):
        path = f"2023-05/data/adult_{theirs}.csv.gz"
        table = table_of("mostly-ai/paper-fidelity-accuracy", path, compression="gzip", nrows=rows)
        yield f"adult/{name}.csv.gz", gzip.compress(as_csv(table))
    for name in ("train", "test"):
        yield f"banking77/{name}.csv", file_of("PolyAI-LDN/task-specific-datasets", f"banking_data/{name}.csv")
    table = table_of("fangyihao/gptaug", "open_intent_detection/banking_dev_paraphrases.csv")
    columns = {"text": "ChatGPT's Paraphrase", "category": "Label", "source_id": "GUID"}
    yield "banking77/synth_chatgpt.csv", as_csv({ours: table[theirs] for ours, theirs in columns.items()})


def detokenised(text):
    text = text.replace("-LRB-", "(").replace("-RRB-", ")").replace("-LSB-", "[").replace("-RSB-", "]")
    return re.sub(r" (?=[,.;:%)\]]|'s\b)|(?<=[($\[]) ", "", text)


def claim(name, answer, source, unsupported):
    question = "What does the source say?"
    return {"id": name, "question": question, "answer": answer, "source": source, "label": int(unsupported)}


def vitaminc():
    """From a sample of it that another project keeps."""
    paths = [f"data/vitaminc/{name}.jsonl" for name in ("test", *(f"train_{n}" for n in range(5)))]
    for name, row in {row["id"]: row for row in lines_of("INK-USC/Lifelong-ICL", *paths)}.items():
        yield claim(name, detokenised(row["claim"]), detokenised(row["evidence"]), row["label"] != "supports")


def wice():
    """One of the chunks that hold a claim's marked evidence."""
    paths = [f"code_and_resources/entailment_inputs/oracle_chunks/claim/{name}.jsonl" for name in ("dev", "test")]
    for name, row in {row["meta"]["id"]: row for row in lines_of("ryokamoi/wice", *paths)}.items():
        yield claim(name, row["claim"], "\n".join(row["evidence"]), row["label"] != "supported")


def summedits(*domains):
    """Each edited summary, with an id. Its label is 1 where it is consistent with its document."""
    for domain in domains:
        rows = json.loads(file_of("salesforce/factualNLG", f"data/summedits/summedits_{domain}.json"))
        yield from ((f"{domain}-{n}", row) for n, row in enumerate(rows) if row["summary"] != row["original_summary"])


def fever_edits():
    """A claim's id, followed by 0000002, holds the sentence as people edited it."""
    paths = [f"symmetric_v0.2/fever_symmetric_{name}.jsonl" for name in ("dev", "test")]
    said = {row["id"]: detokenised(row["evidence"]) for row in lines_of("TalSchuster/FeverSymmetric", *paths)}
    for name, old in said.items():
        if new := said.get(f"{name}0000002"):
            yield {"id": name, "old": old, "new": new, "label": 1}


def question_pairs():
    """Those that people scored. From 4 out of 5, they ask the same."""
    path = "data/sts/semeval-sts/2016/question-question.test.tsv"
    for n, (score, a, b) in enumerate(table_of("brmson/dataset-sts", path, sep="\t", header=None, quoting=3).values):
        if score:
            yield {"id": f"p{n}", "a": a, "b": b, "label": int(float(score) >= 4)}


def text():
    """Claims, edits and pairs of questions that people labelled."""
    summaries, edits = summedits("sales_email", "scitldr"), summedits("sales_email", "scitldr", "sales_call", "ectsum")
    sets = {
        "check-vitaminc": vitaminc(),
        "check-wice": wice(),
        "check-summedits": (claim(name, row["summary"], row["doc"], not row["label"]) for name, row in summaries),
        "stale-summedits": (
            {"id": name, "old": row["original_summary"], "new": row["summary"], "label": 1 - row["label"]}
            for name, row in edits
        ),
        "stale-feversymmetric": fever_edits(),
        "pair-stackexchange": question_pairs(),
    }
    return ((f"{name}.jsonl", as_lines(rows)) for name, rows in sets.items())


SETS = {one.__name__: one for one in (corpus, answers, text, judges, runs, quality)}

if __name__ == "__main__":
    for chosen in sys.argv[2:] or SETS:
        for name, content in SETS[chosen]():
            file = Path(sys.argv[1], chosen, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        print(Path(sys.argv[1], chosen))
