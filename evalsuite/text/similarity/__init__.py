"""Which texts resemble each other."""
