"""The parties that the search tries, where the player picks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.adventure.model import Adventure
from engine.adventure.things import Character
from engine.core.bus import Handlers
from engine.core.events import PhaseChanged
from engine.core.questions import Option
from engine.story.setup import playable

if TYPE_CHECKING:
    from engine.analysis.deep.explorer import Explorer

# Starts the id of a character whom the player brings. No author's id has a bracket.
STRANGER = "(own"
handlers = Handlers()


def add_strangers(adventure: Adventure) -> None:
    """One, or as many as it takes to fill the party."""
    if not adventure.about.party:
        for number in range(max(1, adventure.about.party_size - len(playable(adventure)))):
            who = f"{STRANGER} {number})"
            adventure.book.characters[who] = Character(path=("characters", who), name=who)


def worth_picking(play: "Explorer", options: Sequence[Option]) -> Sequence[Option]:
    """Each party once, unless the order in which it was picked can matter."""
    plan, party = play.plan, play.state.party
    if plan.tells_apart and not all(plan.is_like(who, who) for who in playable(play.adventure)):
        return options
    if party:
        order = list(play.adventure.book.characters)
        options = [one for one in options if order.index(one.id) > order.index(party[-1])]
    return options[: len(options) + len(party) + 1 - play.adventure.about.party_size]


def stand_ins(picked: Sequence[str], named: set[str]) -> dict[str, str]:
    """Characters whom the story never names differ only in what they carry, so each is a number."""
    unnamed = [who for who in picked if who not in named]
    return {f"({number})": who for number, who in enumerate(unnamed)}


@handlers.hears(PhaseChanged)
def forget_who_was_picked(play: "Explorer", changed: PhaseChanged) -> None:
    state = play.state
    if not state.scene and not play.adventure.about.party:
        for number, who in stand_ins(state.party, play.plan.named).items():
            member = state.cast[number] = state.cast.pop(who)
            state.party[state.party.index(who)] = member.id = member.name = number
        state.actor = state.party[0]
