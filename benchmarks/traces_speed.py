"""CPU time and peak memory of importing invented traces. The target is 100,000 in 20 s and 1.5 GB.

Usage: python benchmarks/traces_speed.py [TRACES [PLATFORM...]]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import EVALSUITE, measure
from tabulate import tabulate

RULES = "Answer from the help centre, briefly and politely, and hand over to a person when you are unsure. " * 3
REPLY = "It left our warehouse yesterday, and should reach you within two working days. Anything else?"
WHEN = "2026-03-01T10:00:00Z"


def chat(n):
    return [{"role": "system", "content": RULES}, {"role": "user", "content": f"Where is parcel {n}? It is late."}]


def langfuse(n):
    ids = {"id": f"{n:032x}", "sessionId": f"s{n // 3}", "htmlPath": f"/project/p/traces/{n:032x}"}
    return ids | {"timestamp": WHEN, "input": chat(n), "output": REPLY, "tags": ["web"], "latency": 1.2, "scores": []}


def langsmith(n):
    run = {"id": f"{n:032x}", "run_type": "chain", "start_time": WHEN, "extra": {"metadata": {"thread_id": n // 3}}}
    return run | {"inputs": {"messages": chat(n)}, "outputs": {"role": "assistant", "content": REPLY}}


def opentelemetry(n):
    def messages(turns):
        return json.dumps([{"role": t["role"], "parts": [{"type": "text", "content": t["content"]}]} for t in turns])

    said = {"input": messages(chat(n)), "output": messages([{"role": "assistant", "content": REPLY}])}
    attributes = [{"key": f"gen_ai.{key}.messages", "value": {"stringValue": text}} for key, text in said.items()]
    span = {"traceId": f"{n:032x}", "spanId": "a", "startTimeUnixNano": "1772359200000000000"}
    spans = [span, span | {"spanId": "b", "parentSpanId": "a", "attributes": attributes}]
    return {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}


def cpu_seconds():
    return os.times().children_user + os.times().children_system


def main(count=100_000, *names):
    rows = []
    for trace in (langfuse, langsmith, opentelemetry):
        if names and trace.__name__ not in names:
            continue
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "traces.jsonl")
            file.write_text("".join(json.dumps(trace(n)) + "\n" for n in range(int(count))))
            subprocess.run([EVALSUITE, "init"], cwd=folder, check=True, capture_output=True)
            before = cpu_seconds()
            _, peak = measure(EVALSUITE, "import", file, "--origin", "sampled", "--no-adjudicated", folder=folder)
            rows.append([trace.__name__, file.stat().st_size // 10**6, cpu_seconds() - before, peak])
    print(tabulate(rows, ["platform", "file (MB)", "CPU (s)", "peak (MB)"], floatfmt=".1f"))


if __name__ == "__main__":
    main(*sys.argv[1:])
