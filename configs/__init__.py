"""Presets, and the sample that `quickstart` trains on."""
