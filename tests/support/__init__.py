"""Servers, models and tools that the tests share."""
