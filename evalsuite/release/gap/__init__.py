"""Why generated and real cases pass at different rates."""
