"""Many games on the real engine, and what came of them."""
