"""What the stages share: a Ray to run on, its libraries, and progress on the terminal."""
