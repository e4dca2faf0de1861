"""Puts each case's id and fingerprint in pytest's JUnit file, for the tests that `Suite.parametrize` made."""

import pytest

MARK = "evalsuite_case"


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{MARK}(id, fingerprint): the case of an eval suite that a test is about")


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # At collection, so that a test whose setup fails has them too.
    for item in items:
        if mark := item.get_closest_marker(MARK):
            item.user_properties += zip(("evalsuite_id", "evalsuite_fingerprint"), mark.args, strict=True)
