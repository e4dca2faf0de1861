"""Recording, finding and pairing runs."""
