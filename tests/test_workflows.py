"""The workflows of docs/ci.md: linted, and their shell steps run as GitHub runs them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from evalsuite.formats.tables import yaml_text
from tests.helpers import Repository, add_many, run, write_csv

WORKFLOWS = re.findall(r"```yaml\n(.*?)```", (Path(__file__).parent.parent / "docs/ci.md").read_text(), re.DOTALL)
STEPS = {
    step.get("id") or step.get("name"): step.get("run")
    for workflow in WORKFLOWS
    for job in yaml_text.load_mapping(workflow, "ci.md")["jobs"].values()
    for step in job["steps"]
}
needs_bash = pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")


def run_step(name, **variables):
    """Its exit code, and the outputs that it set."""
    output = Path("../output").resolve()
    output.write_text("")
    script = f'evalsuite() {{ "$PYTHON" -m evalsuite "$@"; }}\n{STEPS[name]}'
    given = {"PYTHON": sys.executable, "GITHUB_OUTPUT": str(output), "GITHUB_STEP_SUMMARY": "../summary"}
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=os.environ | given | variables)
    return done.returncode, output.read_text()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
@pytest.mark.parametrize("number", range(4))
def test_actionlint_accepts_the_workflow(number):
    Path("workflow.yml").write_text(WORKFLOWS[number])
    done = subprocess.run(["actionlint", "workflow.yml"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("number", range(4))
def test_a_workflow_works_from_forks_and_drops_no_run(number):
    workflow = WORKFLOWS[number]
    assert not ("pull_request" in workflow and "vars." in workflow)
    assert "concurrency" not in workflow


@needs_bash
@pytest.mark.parametrize(("step", "code"), [("screen", 3), ("compare", 3), ("audit", 0)])
def test_only_a_verdict_is_posted_or_recorded(suite, step, code):
    add_many("g", 3)
    run("record", write_csv("results.csv", "id,passed", [(f"g{n}", 1) for n in range(3)]), "--name", "live")
    write_csv("results.csv", "id,passed", [(f"g{n}", min(n, 1)) for n in range(3)])
    assert run_step(step, LIVE_RUN="live") == (code, "decided=true\n")
    assert Path("../summary").read_text()
    Path("manifests/classes.yaml").write_text("k: [")
    assert run_step(step, LIVE_RUN="live") == (2, "")


@needs_bash
def test_jobs_that_overlap_all_keep_their_runs(suite):
    add_many("g", 3)
    write_csv("results.csv", "id,passed", [(f"g{n}", 1) for n in range(3)])
    origin = Repository("../origin")
    origin.git("branch", "eval-runs", origin.commit())
    jobs = [shutil.copytree(suite, suite.parent / sha) for sha in ("aaaaaaa", "bbbbbbb", "ccccccc")]
    for job in jobs:
        origin.git("clone", "-q", "--depth", 1, "-b", "eval-runs", origin.path.as_uri(), job / "runs/ci")
    for job in jobs:
        os.chdir(job)
        assert run_step("Keep the run", GITHUB_SHA=job.name, GITHUB_RUN_ATTEMPT="1")[0] == 0
    assert len(origin.git("ls-tree", "--name-only", "eval-runs").split()) == 3
