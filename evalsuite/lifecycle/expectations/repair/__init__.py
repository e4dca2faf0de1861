"""Settling what `stale` and `check` found: by command, in a terminal or in a sheet."""
