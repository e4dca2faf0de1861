"""The gates for synthetic data."""
