"""Chance, dice notation, and the exact odds of pools."""
