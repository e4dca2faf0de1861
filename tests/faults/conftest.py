import pytest

from tests.helpers import Repository, add_many


@pytest.fixture
def on_two_branches(suite):
    """Does something on each of two branches, and merges them."""
    repository = Repository(suite)
    add_many("g", 3, expected="old")

    def merge(work):
        repository.commit()
        for branch in ("one", "two"):
            repository.git("switch", "-qc", branch, "main")
            work(branch)
            repository.commit()
        repository.git("merge", "-q", "--no-edit", "one")
        assert repository.git("status", "--porcelain") == ""
        return repository

    return merge
