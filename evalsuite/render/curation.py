"""Descriptions of the results of labelling, perturbing and discovering."""
