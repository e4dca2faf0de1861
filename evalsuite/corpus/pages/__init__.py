"""The docs as pages of blocks, at a commit or on disk."""
