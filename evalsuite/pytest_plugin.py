"""Puts each case's id and fingerprint in pytest's JUnit file, for the tests that `Suite.parametrize` made."""

import pytest

MARK = "evalsuite_case"
_TRIALS = ("trial", "repeat", "epoch", "__pytest_repeat_step_number")


def pytest_configure(config: pytest.Config) -> None:
    """Declare the marker that `Suite.parametrize` sets."""
    config.addinivalue_line("markers", f"{MARK}(id, fingerprint): the case of an eval suite that a test is about")


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Put each test's case id and fingerprint among its JUnit properties."""
    # At collection, so that a test whose setup fails has them too.
    for item in items:
        if mark := item.get_closest_marker(MARK):
            item.user_properties += zip(("evalsuite_id", "evalsuite_fingerprint"), mark.args, strict=True)
            if others := _other_parameters(item):
                item.user_properties.append(("evalsuite_variant", "-".join(others)))


def _other_parameters(item: pytest.Item) -> list[str]:
    """Such as a model. Tests that differ in those are not trials of one system."""
    from evalsuite.model.case import Case

    given = item.callspec  # type: ignore[attr-defined]
    return [
        str(value) if isinstance(value, str | int | float) else f"{name}{given.indices[name]}"
        for name, value in given.params.items()
        if not isinstance(value, Case) and name not in _TRIALS
    ]
