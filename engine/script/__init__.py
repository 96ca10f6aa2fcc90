"""The expression language and text templates."""
