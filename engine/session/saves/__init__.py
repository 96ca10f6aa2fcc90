"""A game's history, and the format of a save."""
