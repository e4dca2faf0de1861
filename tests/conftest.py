import os

import pytest
from hypothesis import settings

# The tests run in parallel, so each library's own threads would only fight for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
pytest.register_assert_rewrite("tests.helpers", "tests.browsers")

from tests.browsers import browser, new_tab  # noqa: E402, F401
from tests.helpers import Repository, configure, run  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=3000, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder, with git settings of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("EVALSUITE_USER", "tests")
    monkeypatch.setenv("COLUMNS", "80")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "tests")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "tests@example.invalid")


@pytest.fixture
def suite(tmp_path, monkeypatch):
    """An empty suite, which is also the working folder."""
    run("init", "suite")
    monkeypatch.chdir(tmp_path / "suite")
    return tmp_path / "suite"


@pytest.fixture
def docs(suite):
    """The suite's corpus, in a repository of its own."""
    configure("corpus: ../docs")
    return Repository("../docs")
