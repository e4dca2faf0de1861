"""Words: normalising them, and telling a changed fact from changed wording."""
