"""The seed of a game for which the player has given none."""

from contextlib import suppress

from engine.adventure.model import Adventure
from engine.adventure.secrets import Case
from engine.controller.store import Store
from engine.core.dice.chance import fresh_seed
from engine.core.faults import FileFault
from engine.session.endings import cases_seen
from engine.session.game import Game
from engine.story.secrets import case_key, unseen_seed


def new_seed(
    store: Store, adventure: Adventure, fixed: Case | None = None, last: Game | None = None
) -> int:
    """In a mystery, one whose case is new to the player, or at least is not the last game's."""
    if not adventure.book.secrets:
        return fresh_seed()
    seen = latest = {case_key(last.play.state.secrets)} if last else set()
    origin = last.history.origin if last else ""
    # A list that cannot be read is reported at the next ending, and must not stop a game.
    with suppress(FileFault):
        seen = latest | cases_seen(adventure, origin, store.endings())
    seeds = (unseen_seed(adventure, cases, fixed or {}) for cases in (seen, latest, ()))
    return next(seed for seed in seeds if seed is not None)
