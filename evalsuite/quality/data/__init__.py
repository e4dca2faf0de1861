"""The rows that the gates look at."""
