"""The comparison as the report calls it."""

from evalsuite.release.decision import compare as compare_in_suite

__all__ = ["compare_in_suite"]
