"""The description of a written report."""
