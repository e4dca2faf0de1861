"""Everything that works on runs."""
