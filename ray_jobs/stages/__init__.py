"""One file for each stage, at the path that the stage's folder has in a run."""
