"""Exact odds as tables. The rules' own numbers and functions give the figures."""
