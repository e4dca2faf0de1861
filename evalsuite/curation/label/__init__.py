"""Having people label real cases."""
