"""The jobs that judge runs: record, score, compare."""
