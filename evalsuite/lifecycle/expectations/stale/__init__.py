"""Answers whose docs have changed."""
