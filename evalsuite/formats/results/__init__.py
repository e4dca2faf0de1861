"""From result files to a run."""
