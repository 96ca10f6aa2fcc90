"""The page that `horrorcraft publish` writes, and the Python that it talks to."""
