"""The results of a run, for people."""
