"""What a system answered: kept out of git, and set beside the case."""
