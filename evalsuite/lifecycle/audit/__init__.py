"""What covers each class, and retiring or resurrecting it."""
