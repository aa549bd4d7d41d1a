"""The stages under a run's `data/`."""
