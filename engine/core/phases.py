"""The names of a game's phases. story/machine.py says how one leads to another."""

START = "start"
EXPLORATION = "exploration"
ENCOUNTER = "encounter"
AFTERMATH = "aftermath"
END = "end"
