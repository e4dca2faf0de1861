"""What answers and docs claim, and whether two claims conflict. These rules read English."""
