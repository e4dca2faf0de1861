"""The HTML report, built from the features' results."""
