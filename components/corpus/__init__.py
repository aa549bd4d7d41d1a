"""The factory that generates pairs of toxic and neutral text."""
