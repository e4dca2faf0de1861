"""Runs the whole loop on a real platform, and saves beside this script the files that the platform wrote.

    python make.py mlflow            # needs mlflow, and uses a database in a temporary folder
    python make.py phoenix URL       # needs arize-phoenix-client and arize-phoenix-otel, and a server of your own

`evalsuite` must be on the PATH. The cases and the bot are invented.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent.resolve()
ANSWERS = {f"When does parcel {n} arrive?": f"In {n + 2} days." for n in range(4)}
TRAFFIC = [("Where is my kettle?", "chat-1"), ("And the toaster?", "chat-1"), ("Do you ship to Malmö?", "chat-2")]


def evalsuite(*arguments):
    subprocess.run(["evalsuite", *arguments], check=True, env=os.environ | {"EVALSUITE_USER": "tester"})


def bot(question):
    """Right about parcels 0 and 1, wrong about 2, and down for 3."""
    if "3" in question:
        raise RuntimeError("The bot is down.")
    return "Soon." if "2" in question else ANSWERS.get(question, "Let me check.")


def upload_twice(platform, upload):
    """The second upload must follow a removal and a repair."""
    first = ANSWERS | {"When does parcel 0 arrive?": "Tomorrow.", "Do you sell cars?": "No."}
    rows = [{"id": f"c{n}", "input": asked, "expected": answer} for n, (asked, answer) in enumerate(first.items())]
    Path("cases.json").write_text(json.dumps(rows))
    evalsuite("init")
    evalsuite("import", "cases.json", "--origin", "sampled", "--adjudicated", "--class", "delivery")
    evalsuite("export", "--to", platform, "-o", "first.jsonl")
    evalsuite("remove", "c4", "--reason", "Out of scope")
    evalsuite("edit", "c0", "--expected", "In 2 days.", "--reason", "The docs changed")
    evalsuite("export", "--to", platform, "-o", "second.jsonl")
    for name in ("first.jsonl", "second.jsonl"):
        dataset = upload([json.loads(line) for line in Path(name).read_text().splitlines()])
    return dataset


def save(name, text):
    # Stack traces and tags name this machine's folders.
    for folder in (Path.cwd(), HERE, sys.prefix):
        for spelt in (str(folder), str(folder).replace("/", "\\/")):
            text = text.replace(spelt, ".")
    (HERE / name).write_text(text)


def phoenix(url):
    import httpx
    from phoenix.client import Client
    from phoenix.otel import register

    client, name = Client(base_url=url), f"support-{int(time.time())}"
    dataset = upload_twice("phoenix", lambda rows: client.datasets.create_dataset(name=name, examples=rows))
    save("phoenix-dataset.json", json.dumps(dataset.to_dict()))

    def correct(output, expected):
        return output == expected["answer"]

    run = client.experiments.run_experiment(
        dataset=dataset, task=lambda input: bot(input["question"]), evaluators=[correct], retries=0
    )
    for kind in ("csv", "json"):
        save(f"phoenix-results.{kind}", httpx.get(f"{url}/v1/experiments/{run['experiment_id']}/{kind}").text)

    tracer = register(endpoint=f"{url}/v1/traces", project_name=name, verbose=False).get_tracer("bot")
    for question, session in TRAFFIC:
        with tracer.start_as_current_span("bot", openinference_span_kind="chain") as span:
            span.set_attributes({"input.value": question, "output.value": bot(question), "session.id": session})
            with tracer.start_as_current_span("search", openinference_span_kind="retriever") as step:
                step.set_attribute("input.value", "parcel tracking")
    time.sleep(5)  # the server stores spans in batches
    save("phoenix-traces.json", json.dumps(client.spans.get_spans(project_identifier=name)))
    save("phoenix-traces.csv", client.spans.get_spans_dataframe(project_identifier=name).to_csv(index=False))


def mlflow():
    import mlflow
    from mlflow.genai import datasets, scorer

    mlflow.set_tracking_uri("sqlite:///mlflow.db")
    mlflow.set_experiment("support")
    dataset = datasets.create_dataset("support")

    def current():
        return datasets.get_dataset(dataset_id=dataset.dataset_id)

    upload_twice("mlflow", lambda rows: replace_records(current(), rows))
    save("mlflow-dataset.json", json.dumps(current().to_dict()))

    @mlflow.trace
    def serve(question):
        mlflow.update_current_trace(metadata={"mlflow.trace.session": dict(TRAFFIC)[question]})
        mlflow.trace(lambda query: [], name="search")("parcel tracking")
        return bot(question)

    @scorer
    def correct(outputs, expectations):
        return outputs == expectations["expected_response"]

    run = mlflow.genai.evaluate(data=current(), predict_fn=mlflow.trace(bot), scorers=[correct])
    for question, _ in TRAFFIC:
        serve(question)
    mlflow.flush_trace_async_logging()
    for name, which in (("results", {"run_id": run.run_id}), ("traces", {})):
        traces = mlflow.search_traces(return_type="list", **which)
        save(f"mlflow-{name}.jsonl", "".join(trace.to_json() + "\n" for trace in traces))
    save("mlflow-results.csv", run.result_df.drop(columns=["trace", "spans"]).to_csv(index=False))


def replace_records(dataset, rows):
    if old := [record["dataset_record_id"] for record in dataset.to_dict()["records"]]:
        dataset.delete_records(old)
    dataset.merge_records(rows)


if __name__ == "__main__":
    os.environ |= {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        {"phoenix": phoenix, "mlflow": mlflow}[sys.argv[1]](*sys.argv[2:])
