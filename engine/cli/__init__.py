"""The commands for the shell. They only join the engine's parts together."""
