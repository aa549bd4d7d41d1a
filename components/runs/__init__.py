"""A run's folder, on a disk or on object storage, and how a model is named."""
