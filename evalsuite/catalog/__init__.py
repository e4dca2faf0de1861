"""A suite at one moment, worked out from its cases and decisions. No I/O."""
