"""One module for each job, which lists its stages. They run on Ray through `pipeline`."""
