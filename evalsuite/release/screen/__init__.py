"""Watching a series of runs for breakages and flaky cases."""
