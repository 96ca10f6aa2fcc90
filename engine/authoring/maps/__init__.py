"""The graph of an adventure's scenes, and a layout of it."""
