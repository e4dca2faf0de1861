"""Answers that were never right."""
