"""The jobs that grow a suite: label, perturb, discover."""
