"""A game's history, and keeping it in a file."""
