"""The stages under a run's `evaluation/`."""
