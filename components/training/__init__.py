"""The parts of training that every model shares."""
