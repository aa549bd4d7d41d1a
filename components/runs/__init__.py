"""A run's config and its folder."""
