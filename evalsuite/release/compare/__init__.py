"""The score of a run, and the release decision."""
