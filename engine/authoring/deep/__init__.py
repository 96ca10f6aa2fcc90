"""The deep check: a search of every state of the story, with guesses in place of the dice."""
