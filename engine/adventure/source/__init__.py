"""An adventure's files: reading them, parsing their TOML, and finding places in them."""
