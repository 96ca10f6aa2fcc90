"""Watching a saved game at a terminal."""
