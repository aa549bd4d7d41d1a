"""Measures of the detector and the rewriter."""
