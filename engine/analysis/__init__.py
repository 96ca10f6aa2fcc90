"""Tools that tell an author whether an adventure works."""
