"""The docs that expectations rest on: their blocks, where a source is, and what became of it."""
