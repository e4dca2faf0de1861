"""Linking stored answers to the docs."""
