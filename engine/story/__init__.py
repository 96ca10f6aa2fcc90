"""Scenes, choices, items, the party and the frame of an encounter."""
