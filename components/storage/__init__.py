"""Object storage, and local copies of what is on it."""
