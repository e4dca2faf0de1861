"""Cases in, from tables, and out, for harnesses."""
