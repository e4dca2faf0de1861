"""Descriptions of a screen, and of flaky cases."""
