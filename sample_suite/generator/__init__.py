"""Writes the sample's cases and runs. From the repository's root: python -m sample_suite.generator"""
