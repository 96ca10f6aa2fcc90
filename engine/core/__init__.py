"""Events, the bus, questions, chance, game state and the phase machine."""
