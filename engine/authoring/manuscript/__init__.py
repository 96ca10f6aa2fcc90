"""All that an adventure's author wrote for players to read, for `text` and the map."""
