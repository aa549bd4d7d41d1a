"""The method, in plain Python and PyTorch. Nothing here imports Ray."""
