import json
import re
import runpy
import shutil
from pathlib import Path

from tests.helpers import ask

ROOT = Path(__file__).parent.parent


def test_the_reference_and_the_schemas_are_current():
    for name, content in runpy.run_path(ROOT / "docs/generate.py")["derived_files"]().items():
        assert (ROOT / name).read_text(encoding="utf-8") == content, "Run python docs/generate.py"


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), ROOT / "manifests/README.md"]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_example_suite_in_format_1_opens_whole(monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "manifests/example", "example"))
    assert ask("import", "case.yaml")["unchanged"] == 2
    assert [case["id"] for case in ask("cases")["cases"]] == ["r-1"]
    assert ask("check", "--all")["findings"] == []
    score = ask("score", "v1")
    assert (score["rate"], score["left_out"]) == (0.5, {"retired": 1})
    # The stored fingerprints must be the ones that today's code computes.
    assert not any("another version" in note for note in score["notes"]), json.dumps(score)
