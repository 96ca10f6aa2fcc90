"""The rule systems and wound modules."""
