"""A suite on disk: its manifests and runs, the index over them, and the one way to write."""
