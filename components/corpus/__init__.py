"""Turning sources into training text and generated pairs."""
