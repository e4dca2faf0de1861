"""Rougher variants of cases."""
