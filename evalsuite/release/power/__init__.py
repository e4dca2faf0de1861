"""What the real cases can resolve."""
