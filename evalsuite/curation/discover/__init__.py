"""What users ask that no generated case covers."""
