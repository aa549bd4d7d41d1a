"""What unbarb knows about each language."""
