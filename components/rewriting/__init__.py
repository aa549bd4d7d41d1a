"""The polite rewriter and the checks on what it writes."""
