"""Pretrained models, whatever they are for."""
