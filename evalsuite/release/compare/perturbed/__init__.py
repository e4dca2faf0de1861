"""What perturbing the cases costs."""
