"""The adventure model, and reading it from TOML."""
