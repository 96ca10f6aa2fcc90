"""A typed line in, records out. Nothing here knows a terminal, a signal or a path."""
