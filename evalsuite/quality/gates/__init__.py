"""One module for each gate, or for a few that share their work."""
