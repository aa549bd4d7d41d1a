"""What unbarb knows about languages, words and disguises."""
