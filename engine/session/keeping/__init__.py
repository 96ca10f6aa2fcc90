"""Keeping a game in a file while it is played, and choosing which file."""
