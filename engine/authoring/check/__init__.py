"""What is wrong with an adventure, or looks it, short of a search."""
