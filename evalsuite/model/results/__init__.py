"""What each job returns. The JSON output is these models, field for field."""
