"""The parties that the search tries, where the player picks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from engine.adventure.entities import Character
from engine.adventure.model import Adventure
from engine.authoring.deep.matters import Slot
from engine.core.bus import Handlers
from engine.core.events import PhaseChanged
from engine.core.questions import Option
from engine.story.setup import playable

if TYPE_CHECKING:
    from engine.authoring.deep.explorer import Explorer

# Starts the id of a character whom the player brings. No author's id has a bracket.
STRANGER = "(own"
handlers = Handlers()


class Stranger(NamedTuple):
    character: Character
    # Those who would do as well, and so are picked first.
    after: frozenset[str]


def strangers(adventure: Adventure, slots: set[Slot], named: set[str]) -> dict[str, Stranger]:
    """Enough to fill the party, with nothing or with what any ready-made character carries."""
    if adventure.about.party:
        return {}
    kits: dict[tuple[str, ...], tuple[str, ...]] = {(): ()}
    twins: dict[tuple[str, ...], list[str]] = {(): []}
    for who in playable(adventure):
        items = adventure.book.characters[who].items
        kind = tuple(sorted(item for item in items if ("item", item) in slots))
        kits.setdefault(kind, items)
        twins.setdefault(kind, []).extend({who} - named)
    found: dict[str, Stranger] = {}
    for kind, items in kits.items():
        for _ in range(adventure.about.party_size):
            who = f"{STRANGER} {len(found)})"
            character = Character(path=("characters", who), name=who, items=items)
            found[who] = Stranger(character, frozenset(twins[kind]))
            twins[kind].append(who)
    return found


def worth_picking(play: "Explorer", options: Sequence[Option]) -> Sequence[Option]:
    """Each party once, unless the order in which it was picked can matter."""
    plan, party = play.plan, play.state.party
    own = plan.strangers
    options = [one for one in options if one.id not in own or own[one.id].after.issubset(party)]
    if plan.tells_apart and not all(plan.is_like(who, who) for who in playable(play.adventure)):
        return options
    order = list(play.adventure.book.characters)
    last = order.index(party[-1]) if party else -1
    return [one for one in options if order.index(one.id) > last]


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
