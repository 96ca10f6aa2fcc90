"""What each phase asks, and the work of entering and leaving it."""
