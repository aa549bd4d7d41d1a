"""Toxicity detection and polite rewriting for languages with no labelled data."""

from unbarb.api import Model, load, serve_application

__all__ = ["Model", "load", "serve_application"]
