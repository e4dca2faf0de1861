import re
import shutil
import subprocess
from pathlib import Path

import pytest

WORKFLOWS = re.findall(r"```yaml\n(.*?)```", (Path(__file__).parent.parent / "docs/ci.md").read_text(), re.DOTALL)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
@pytest.mark.parametrize("number", range(4))
def test_actionlint_accepts_the_workflow(number):
    Path("workflow.yml").write_text(WORKFLOWS[number])
    done = subprocess.run(["actionlint", "workflow.yml"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
