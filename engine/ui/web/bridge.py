"""The page's way into the engine."""

import json

from engine.session.opening import start_game
from engine.session.shelf import load_texts
from engine.ui.web.edition import read_edition


def handle(request: str) -> str:
    adventure = load_texts(read_edition().stories[0].files)
    return json.dumps(start_game(adventure, seed=json.loads(request)["seed"]).question)
