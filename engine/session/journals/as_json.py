"""The same events that play writes, one on each line."""

import json

from engine.session.saves.history import History


def write(history: History) -> str:
    return "".join(json.dumps(event) + "\n" for event in history.events())
