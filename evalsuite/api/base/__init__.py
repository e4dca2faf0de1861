"""What all public functions and methods share."""
