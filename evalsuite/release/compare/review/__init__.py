"""People's review of the judge, on a sample of the answers."""
