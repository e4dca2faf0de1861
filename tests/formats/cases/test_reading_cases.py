from pathlib import Path

import pytest

from tests.helpers import add, ask, cases, refused, run, said

pytestmark = pytest.mark.usefixtures("suite")

WANTED = [("007", "Why, though?", "no", "2026-03-14"), ("NA", "Où est-ce ?", "1.10", "2026-04-03")]
CLEAN = 'id,input,expected,date\n007,"Why, though?",no,2026-03-14\nNA,Où est-ce ?,1.10,2026-04-03\n'
JSON_ROWS = [
    '{"id": "007", "input": "Why, though?", "expected": "no", "date": "2026-03-14"}',
    '{"id": "NA", "input": "Où est-ce ?", "expected": "1.10", "date": "2026-04-03T10:00:00Z"}',
]
SPELLINGS = {
    "clean.csv": CLEAN,
    "windows.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": "id;input;expected;date\n007;Why, though?;no;14.03.2026\nNA;Où est-ce ?;1.10;03.04.2026\n",
    "tabs.tsv": "id\tinput\texpected\tdate\n007\tWhy, though?\tno\t3/14/26\nNA\tOù est-ce ?\t1.10\t4/3/26\n",
    "title.csv": "Our cases,,,\n,,,\n" + CLEAN + ",,,\n\n",
    "headers.csv": CLEAN.replace("id,input,expected,date", " ID , Question,Expected Answer,Asked at"),
    "trailing.csv": CLEAN.replace("\n", ",\n"),
    "worded-dates.csv": CLEAN.replace("2026-03-14", "14 March 2026").replace("2026-04-03", '"Apr 3, 2026"'),
    "serial-dates.csv": CLEAN.replace("2026-03-14", "46095").replace("2026-04-03", "46115"),
    "lines.jsonl": "\n\n".join(JSON_ROWS),
    "lines.json": "\n".join(JSON_ROWS),
    "list.json": f"[{','.join(JSON_ROWS)}]",
    "wrapped.json": f'{{"name": "x", "cases": [{",".join(JSON_ROWS)}]}}',
    "typed.yaml": "- {id: 007, input: 'Why, though?', expected: no, date: 2026-03-14}\n"
    "- {id: NA, input: 'Où est-ce ?', expected: 1.10, date: 2026-04-03}\n",
}


def write(name, content):
    Path("..", name).write_bytes(content.encode() if isinstance(content, str) else content)
    return f"../{name}"


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name):
    run("import", write(name, SPELLINGS[name]), "--origin", "generated")
    assert [(c["id"], c["input"], c["expected"], c["date"]) for c in cases().values()] == WANTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,input\n1,Why, though?\n", "row 2: it has 3 cells, and the header has 2"),
        ("a.csv", "id,input,class\n1,Why\n", "row 2: it has 2 cells"),
        ("a.csv", 'id,input\n1,ok\n2,"open\n3,x\n', "row 3: a quotation mark opens a cell"),
        ("a.csv", "id,date\n1,03/04/2026\n", "--dates day-first"),
        ("a.csv", "id,date\n1,March 2026\n", '"March 2026" is not a date'),
        ("a.csv", "id,date\n1,2026-02-30\n", "is not a date"),
        ("a.csv", "id,ID\n1,2\n", "twice"),
        ("a.csv", "question,query\na,b\n", "--map input=COLUMN"),
        ("a.csv", "Frage,Antwort\na,b\n", "neither ids nor inputs"),
        ("a.csv", "id,input\n1,café\n".encode("latin-1"), "line 2: this is not UTF-8"),
        ("a.csv", "id,input\n1,x\n".encode("utf-16"), "not UTF-8"),
        ("a.csv", "", "is empty"),
        ("a.csv", "id,input\n", "holds no cases"),
        ("a.jsonl", '{"id": "1"}\n{"id": \n', "line 2: this is not valid JSON"),
        ("a.jsonl", '{"id": "a\\nb"}\n', "control character"),
        ("a.json", '["x"]', "item 1: this is not an object"),
        ("a.json", '{"a": [{"id": 1}], "b": [{"id": 2}]}', "several lists"),
        ("a.json", "[" * 5000, "not valid JSON"),
        ("a.yaml", "- id: 1\n  id: 2\n", 'line 2: this is not valid YAML: "id" is given twice'),
        ("a.yaml", "- id: 1\n\tinput: x\n", "not tabs"),
        ("a.yaml", "- &a {id: 1, input: *a}\n", "contains itself"),
        ("a.yaml", "[" * 150 + "]" * 150, "nests deeper"),
        ("a.yaml", "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)), "expand"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_the_file_and_the_cause(name, content, message):
    error = refused("import", write(name, content), "--origin", "generated")
    assert name in error
    assert message in error


def test_an_option_settles_ambiguous_dates():
    run("import", write("a.csv", "id,date\n1,03/04/2026\n"), "--origin", "generated", "--dates", "day-first")
    assert cases()["1"]["date"] == "2026-04-03"


def test_the_bots_answer_is_not_taken_for_the_reference():
    output = said("import", write("a.csv", "id,answer,ground_truth\n1,bot,true one\n"), "--origin", "generated")
    assert cases()["1"]["expected"] == "true one"
    assert "Left out these columns: answer" in output


def test_map_reaches_nested_fields():
    file = write("a.jsonl", '{"key": 7, "request": {"messages": [{"content": "Hi"}]}}')
    run("import", file, "--origin", "generated", "--map", "id=key", "--map", "input=request.messages.0.content")
    assert cases()["7"]["input"] == "Hi"


AWKWARD = [
    "=1+1",
    "'=quoted",
    "-5",
    "@x",
    " padded ",
    "a\r\nb",
    "two\nlines",
    '{"looks": "like JSON"}',
    "no",
    "\x1b[31m",
]


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "yaml", "xlsx"])
def test_an_export_imports_again_unchanged(format):
    add(
        *({"id": f"={n}", "input": text, "expected": text} for n, text in enumerate(AWKWARD)),
        {"id": "0123", "input": {"turns": ["a", 1.5e30, None]}, "expected": 30, "native": {"assert": [True]}},
        {"id": "s", "sources": ["Some words.", "a.md"], "tags": ["a,b"], "metadata": {"n": 1}, "generation": 0},
        {"id": "r", "origin": "sampled", "adjudicated": False, "targeted": True, "cluster": "c", "expected": False},
    )
    before = cases()
    run("export", "-o", f"../out.{format}")
    assert ask("import", f"../out.{format}")["unchanged"] == len(before)
    run("init", "../other")
    run("-C", "../other", "import", f"../out.{format}")
    assert {case["id"]: case for case in ask("-C", "../other", "cases")["cases"]} == before


def test_an_exported_sheet_holds_no_live_formula():
    add({"id": "a", "input": "=HYPERLINK(1)", "expected": "+1 555"})
    assert run("export", "--to", "csv").stdout.splitlines()[1].endswith(",'=HYPERLINK(1),'+1 555")


def test_export_never_overwrites_the_suite():
    add({"id": "a"})
    assert "suite's own files" in refused("export", "-o", next(Path("manifests/cases").iterdir()))
    assert run("export", "--to", "ids").stdout == "a\n"
