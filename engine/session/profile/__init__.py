"""What is the player's own and outlasts a game: the data folder, settings and characters."""
