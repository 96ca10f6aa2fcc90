"""Horrorcraft."""
