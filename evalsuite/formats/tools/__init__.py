"""Evaluation tools' files: one adapter a tool, and what they share."""
