"""The toxicity detector and its UD-KD training."""
