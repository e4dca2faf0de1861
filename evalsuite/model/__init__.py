"""Types, settings and errors. No I/O."""
