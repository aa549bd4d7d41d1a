"""Stateful Ray workers, each holding a model or a connection."""
