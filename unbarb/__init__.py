"""Toxicity detection and polite rewriting for languages with no labelled data."""
