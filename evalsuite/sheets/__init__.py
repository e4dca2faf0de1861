"""Sheets that people fill in: written once for each person, and read back side by side."""

# Every sheet has these two columns.
KEY = "key"
PERSON = "labeller"
# The file that the page saves has this one too.
SECONDS = "seconds"
