"""A passage as it is shown, with all that its links can do, and the scenes that stand for it."""
