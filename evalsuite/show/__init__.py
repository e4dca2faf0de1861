"""Everything that the suite knows of one case."""
