"""The toxicity detector as it is served."""
