"""Collecting comments from a forum, politely."""
