"""Playing a saved game again: to verify it, or to fit it to an edited adventure."""
