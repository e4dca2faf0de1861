"""The public functions and methods. Each opens the suite, calls one job, and commits what that returns."""
