"""Playing a game: answers, undo, saves, replay and journals."""
