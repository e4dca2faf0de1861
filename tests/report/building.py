"""Suites and quality results for the report's tests, and the report's text."""

import json
import re
from html import unescape
from pathlib import Path

from tests.helpers import ask, run, write_csv


def record(name, day, passed=(), failed=(), errors=(), series="main", options=()):
    rows = [*((id, 1) for id in passed), *((id, 0) for id in failed), *((id, "") for id in errors)]
    file = write_csv("../results.csv", "id,passed", rows)
    run("record", file, "--name", name, "--at", day, "--series", series, *options)


def ids(prefix, *span):
    return [f"{prefix}{n}" for n in range(*span)]


def report(*options):
    """What the command says, and the file."""
    result = ask("report", "-o", "../report.html", *options)
    return result, Path("../report.html").read_text(encoding="utf-8")


def tones(result):
    return {part["part"]: part["tone"] for part in result["parts"]}


def section(page, name):
    return re.search(rf'<section class="view" id="{name}".*?</section>', page, re.DOTALL)[0]


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def quality_result(word="clerk"):
    def gate(name, aspect, value, status, **more):
        return {"gate": name, "aspect": aspect, "value": value, "threshold": 0.05, "status": status} | more

    def headline(name, value, status):
        return {"gate": name, "value": value, "threshold": 0.05, "better": "lower", "status": status}

    told = {"causes": [f'"{word}" is absent.'], "wording": [f'Many open with "{word}".'], "detail": {"example": word}}
    job = {"labels": [word, "other"], "real": [0.25, 0.75], "synthetic": [0, 1], "distance": 0.25}
    age = {
        "labels": ["to 30", "to 50", "to 90"],
        "real": [0.3, 0.5, 0.2],
        "synthetic": [0.1, 0.6, 0.3],
        "distance": 0.2,
    }
    return {
        "verdict": "fail",
        "fidelity": headline("tvd", 0.25, "fail"),
        "diversity": headline("diversity", None, "skipped"),
        "privacy": headline("copies", 0, "inconclusive"),
        "gates": [
            gate("schema", "validity", 0.01, "pass", count=10, total=1000, interval=[0.005, 0.018]),
            gate("tvd", "fidelity", 0.25, "fail", **told),
            gate("diversity", "diversity", None, "skipped"),
        ],
        "synthetic": {"name": "made.csv", "rows": 1000, "digest": "0"},
        "distributions": [{"column": "job", "kind": "category"} | job, {"column": "age", "kind": "number"} | age],
        "associations": {"columns": ["job", "age"], "real": [[1, 0.6], [0.6, 1]], "synthetic": [[1, 0.18], [0.18, 1]]},
        "tail": {"rarest_class": word, "lost_classes": [word]},
        "notes": [f'"{word}" is rare.'],
    }


def quality_file(word="clerk"):
    Path("../quality.json").write_text(json.dumps(quality_result(word)))
    return "../quality.json"
