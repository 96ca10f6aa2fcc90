"""What rule modules resolve, hear and declare."""
