"""Declaring a table's keys, and reading them."""
