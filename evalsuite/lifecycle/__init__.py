"""The jobs that keep a suite: import, edit, audit, retire."""
