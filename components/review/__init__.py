"""Measuring a run on a sample of its user's comments, which the user labels."""
