import datetime
import gzip
import json
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
import yaml

from tests.helpers import add, ask, cases, refused, run, said

pytestmark = pytest.mark.usefixtures("suite")

PROMPTFOO = """\
providers: [echo]
tests:
  - description: logs
    vars: {question: 'How long are logs kept?', plan: team}
    metadata: {class: retention, owner: ops}
    threshold: 0.5
    assert: [{type: contains, value: 30 days, metric: right}, {type: latency, threshold: 900}]
  - description: by-variable
    vars: {question: 'Is there a trial?', answer: 'Yes'}
    assert: [{type: similar, value: '{{answer}}'}]
  - description: by-code
    vars: {question: 'Anything?'}
    assert: [{type: javascript, value: output.length > 0}]
"""


def load(name, content, *options):
    Path("..", name).write_text(content if isinstance(content, str) else json.dumps(content))
    return ask("import", f"../{name}", "--origin", "generated", *options)


def exported(format, *options):
    text = run("export", "--to", format, *options).stdout
    return [json.loads(line) for line in text.splitlines()] if format == "inspect" else yaml.safe_load(text)


def test_a_promptfoo_test_goes_back_out_intact_with_its_edited_answer():
    load("config.yaml", PROMPTFOO)
    assert [(c["class"], c["expected"]) for c in cases().values()] == [
        ("retention", "30 days"),
        ("unsorted", "Yes"),
        ("unsorted", None),
    ]
    run("edit", "logs", "by-variable", "--expected", "New", "--reason", "x")
    wanted = yaml.safe_load(PROMPTFOO.replace("30 days", "New").replace("'Yes'", "New"))["tests"]
    tests = exported("promptfoo")
    metadata = [test.pop("metadata") for test in tests]
    del wanted[0]["metadata"]
    assert tests == wanted
    assert (metadata[0]["owner"], metadata[0]["evalsuite_id"], metadata[0]["evalsuite_fingerprint"][:3]) == (
        "ops",
        "logs",
        "v1:",
    )
    assert load("config.yaml", PROMPTFOO, "--update")["updated"] == 0
    run("edit", "by-code", "--expected", "New", "--reason", "x")
    assert "would have no effect" in refused("export", "--to", "promptfoo")


def test_no_promptfoo_test_goes_out_silently_without_an_assertion():
    add({"id": "a", "input": "Q"}, {"id": "b", "input": "R", "expected": "A"})
    assert "always passes, and these have no expected answer: a." in refused("export", "--to", "promptfoo")
    assert "defaultTest" in said("export", "--to", "promptfoo", "--assert", "none")
    assert exported("promptfoo", "--id", "b", "--assert", "icontains")[0]["assert"] == [
        {"type": "icontains", "value": "A"}
    ]


@pytest.mark.parametrize("text", ["file:///etc/hostname", "Why is {{ env.HOME }} {% odd %}?"])
def test_a_users_text_is_no_template_or_file_to_promptfoo(text):
    add({"id": "a", "input": text, "expected": text})
    (test,) = exported("promptfoo")
    for value in (test["vars"]["input"], test["assert"][0]["value"]):
        assert not value.startswith("file://")
        assert "{{ env" not in value
        assert "{% odd" not in value


@pytest.mark.parametrize(
    ("format", "name"),
    [("promptfoo", "a.yaml"), ("inspect", "a.jsonl"), ("deepeval", "a.json"), ("pydantic-evals", "a.yaml")],
)
def test_an_export_to_a_tool_imports_again_unchanged(format, name):
    add(
        {"id": "007", "input": "Is {{x}} safe?", "expected": "no", "sources": ["A | b"]},
        {"id": "r", "input": "Q", "expected": "A", "origin": "real", "adjudicated": True},
    )
    run("export", "--to", format, "-o", f"../{name}")
    assert ask("import", f"../{name}")["unchanged"] == 2


@pytest.mark.parametrize(
    ("name", "content", "sources"),
    [
        (
            "goldens.json",
            [{"input": "Q", "expected_output": "A", "context": ["a | b", "c"], "source_file": "p.md"}],
            [("p.md", "a | b"), ("p.md", "c")],
        ),
        (
            "goldens.csv",
            "input,expected_output,context,source_file\nQ,A,a | b|c,p.md\n",
            [("p.md", "a | b"), ("p.md", "c")],
        ),
        ("ragas.csv", "user_input,reference_contexts,reference\nQ,\"['a', 'b']\",A\n", [(None, "a"), (None, "b")]),
        (
            "old-ragas.csv",
            "question,contexts,ground_truth,metadata\nQ,\"['a'\n 'b']\",A,[{'source': 'p.md'} {'source': 'q.md'}]\n",
            [("p.md", "a"), ("q.md", "b")],
        ),
        ("pydantic.yaml", "cases:\n- {inputs: Q, expected_output: A}\nevaluators: [EqualsExpected]\n", []),
        ("inspect.jsonl", '{"input": "Q", "target": "A", "choices": ["x"]}\n', []),
    ],
)
def test_other_tools_cases(name, content, sources):
    load(name, content)
    (case,) = cases().values()
    assert (case["input"], case["expected"], [(s["path"], s["quote"]) for s in case["sources"]]) == ("Q", "A", sources)


def test_evaluators_and_choices_go_back_out():
    load("a.yaml", "cases:\n- {name: a, inputs: Q, evaluators: [{Contains: x}]}\nevaluators: [EqualsExpected]\n")
    load("b.jsonl", '{"id": "b", "input": "R", "target": "A", "choices": ["x", "y"]}\n')
    assert exported("pydantic-evals", "--id", "a")["evaluators"] == ["EqualsExpected"]
    assert [case["evaluators"] for case in exported("pydantic-evals")["cases"]] == [
        [{"Contains": "x"}, "EqualsExpected"],
        [],
    ]
    assert exported("inspect", "--assert", "none")[1]["choices"] == ["x", "y"]


def test_a_langfuse_export_through_map():
    item = {
        "id": "i1",
        "status": "ACTIVE",
        "input": {"question": "Q"},
        "expectedOutput": {"text": "A"},
        "metadata": {"topic": "t"},
    }
    maps = ["input=input.question", "expected=expectedOutput.text", "class=metadata.topic"]
    load("items.json", [item], *(word for one in maps for word in ("--map", one)))
    assert [cases()["i1"][field] for field in ("input", "expected", "class")] == ["Q", "A", "t"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        sheet["A3"].number_format = "000"
    book.save("../book.xlsx")
    return "../book.xlsx"


def test_xlsx_parquet_and_gzip_read_like_csv():
    day, header = datetime.datetime(2026, 3, 4), ["ID", "Question", "Date", "Adjudicated"]
    pyarrow.parquet.write_table(pyarrow.table([["007"], ["Q"], [day], [True]], names=header), "../a.parquet")
    Path("../a.csv.gz").write_bytes(gzip.compress(b"id,input,date,adjudicated\n007,Q,2026-03-04,yes\n"))
    book = workbook(Notes=[["Read me"]], Cases=[["Our cases"], header, [7, "Q", day, True], []])
    results = [ask("import", file, "--origin", "sampled") for file in ("../a.csv.gz", "../a.parquet", book)]
    assert [(result["added"], result["unchanged"]) for result in results] == [(1, 0), (0, 1), (0, 1)]


def test_a_workbook_is_never_guessed_at():
    book = workbook(A=[["id"], ["a"]], B=[["id"], ["b"]])
    assert "--from xlsx:SHEET" in refused("import", book, "--origin", "generated")
    run("import", book, "--origin", "generated", "--from", "xlsx:B")
    assert list(cases()) == ["b"]
    assert "cell B2: its formula has no value" in refused("import", workbook(A=[["id", "expected"], ["a", "=1+1"]]))


def test_an_exported_workbook_holds_no_formula():
    add({"id": "a", "input": "=1+1"})
    run("export", "-o", "../out.xlsx")
    cell = openpyxl.load_workbook("../out.xlsx").active["F2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_promptfoo_escapes_cover_comments_and_labels_and_are_reported():
    add({"id": "a", "input": "x #} y", "expected": {"k": "{{ name }}", "e": "{{ env.A }}"}, "class": "file://c"})
    (test,) = exported("promptfoo")
    assert test["vars"] == {"input": "x {{ '#' }}} y"}
    assert test["assert"][0]["value"] == {"k": "{{ name }}", "e": "{{ '{' }}{ env.A }}"}
    assert test["metadata"]["class"] == "{{ '' }}file://c"
    assert "is escaped in a." in said("export", "--to", "promptfoo", "-o", "../tests.yaml")
    assert ask("import", "../tests.yaml")["unchanged"] == 1


def test_a_list_in_an_input_does_not_multiply_its_promptfoo_test():
    add({"id": "a", "input": {"plan": "team", "history": ["x", "y"]}, "expected": "A"})
    assert exported("promptfoo")[0]["vars"] == {"plan": "team", "history": '["x","y"]'}


@pytest.mark.parametrize(
    "content",
    [
        "Name,Input,Expected Output,Context,Source File,Category,Email\na,Q,A,c,p.md,k,x@example.com\n",
        "ID,User Input,Reference Contexts,Reference,Synthesizer Name,Email\na,Q,['c'],A,k,x@example.com\n",
        "ID,Input,Target,Quote,Class,Email\na,Q,A,c,k,x@example.com\n",
    ],
)
def test_a_tools_table_reads_the_same_after_a_spreadsheet(content):
    load("sheet.csv", content)
    case = cases()["a"]
    assert (case["input"], case["expected"], case["class"], case["sources"][0]["quote"]) == ("Q", "A", "k", "c")
    assert "example.com" not in json.dumps(case)


def test_python_values_that_json_lacks_are_no_crash():
    load("a.csv", "input,expected_output,context,additional_metadata\nQ,A,c,{'a': {1}}\nR,A,c,{'a': b'\\xff'}\n")
    assert len(cases()) == 2


def test_a_malformed_test_is_refused_on_export():
    load("a.yaml", "cases:\n- {name: a, inputs: Q, evaluators: 5}\n")
    assert "not laid out like a test" in refused("export", "--to", "pydantic-evals")


def test_a_sparse_workbook_is_refused_before_it_is_filled_in(monkeypatch):
    book = openpyxl.Workbook()
    book.active["XFD20000"] = "x"
    book.save("../book.xlsx")
    monkeypatch.delattr(openpyxl, "load_workbook")
    assert "spans more than the limit" in refused("import", "../book.xlsx")


def test_parquet_is_limited_by_what_its_rows_take(monkeypatch):
    pyarrow.parquet.write_table(pyarrow.table({"input": ["x" * 1000] * 1000}), "../a.parquet")
    monkeypatch.setattr("evalsuite.formats.tables.parquet.MAX_BYTES", 100_000)
    assert "expands past the limit" in refused("import", "../a.parquet")
