"""The oracle, other people's tables and stories, and free play."""
