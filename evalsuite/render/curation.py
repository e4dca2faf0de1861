"""Descriptions of the results of labelling, perturbing and discovering."""

from evalsuite.render import discover, labelling, perturbed  # noqa: F401 - each registers its descriptions
