from xml.etree import ElementTree

import pytest

from tests.helpers import add, run, write_csv


def junit(*arguments, code):
    root = ElementTree.fromstring(run(*arguments, "--format", "junit", code=code).stdout_bytes)
    assert int(root.get("tests")) == len(root.findall("*/testcase"))
    return root


def results(name, failing, cases=100):
    return write_csv(name, "id,passed", [(f"c{n}", int(n >= failing)) for n in range(cases)])


@pytest.mark.parametrize(("failing", "code", "counts"), [(0, 0, "0 0"), (20, 1, "1 0"), (3, 3, "0 2")])
def test_junit_is_red_exactly_when_the_exit_code_is(failing, code, counts):
    root = junit("compare", results("a.csv", 0), results("b.csv", failing), code=code)
    assert f"{root.get('failures')} {root.get('errors')}" == counts


def test_names_stay_text_in_junit(suite):
    name = 'a<b>&"]]>\ufffe'
    add(*({"id": f"c{n}", "class": name} for n in range(10)))
    run("record", results("../a.csv", 0, 10), "--name", "a\u00e4")
    root = junit("screen", results("../b.csv", 5, 10), code=1)
    assert [test.get("name") for test in root.iter("testcase")] == ["verdict", 'a<b>&"]]>\ufffd']
    assert "Newly failing: c0, c1" in root.findall("*/*/failure")[1].text


def test_markdown_is_cut_to_fit_a_comment_and_keeps_the_decision():
    files = [
        write_csv(name, "id,class,passed", [(f"größe-{n}", n % 2, int((n < 9000) == side)) for n in range(12000)])
        for name, side in (("a.csv", True), ("b.csv", False))
    ]
    text = run("compare", *files, "--format", "markdown", "--limit", "0", code=1).stdout
    assert text.startswith("**REGRESSED") and 20_000 < len(text.encode()) < 65_536
    assert "Fixed (3,000)" in text and text.endswith("give every row.\n\n<!-- evalsuite -->\n")
    assert all(line.endswith("|") for line in text.splitlines() if line.startswith("|"))
