"""SQL over a suite."""
