"""Importing, listing, changing and removing cases."""
