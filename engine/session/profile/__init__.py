"""What is the player's own and outlasts a game: settings, characters and endings."""
