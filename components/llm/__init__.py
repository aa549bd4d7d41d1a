"""Calling language models: backends, prompts, and paying for each call once."""
