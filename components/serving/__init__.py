"""The HTTP server, apart from where its models run."""
