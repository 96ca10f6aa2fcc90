"""A story's expressions and vars as an adventure's, which has only numbers, truths and strings."""
