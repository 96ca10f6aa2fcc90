"""Pictures and web pages that need no other program and no network."""
