"""What every layer uses: errors, settings, rows and scores."""
