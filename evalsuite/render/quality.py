"""Descriptions of quality results."""
