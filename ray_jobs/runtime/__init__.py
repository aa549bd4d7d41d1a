"""What every job shares: a Ray to run on, stages that resume, and progress on the terminal."""
