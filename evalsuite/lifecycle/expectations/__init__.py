"""Finding and settling wrong expected answers."""
