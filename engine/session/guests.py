"""Bringing the player's own characters into a game, with their gear."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from engine.adventure.gear import (
    Definitions,
    Entry,
    asks_about,
    definition_in,
    gathered,
    needs,
    pack,
    seal,
)
from engine.adventure.model import Adventure
from engine.core.events import Record
from engine.core.text import listed
from engine.session.notices import notice
from engine.session.profile.characters import Guest
from engine.story.setup import Setup, playable

# Each takes the character's name, and the things'.
_NO_PLACE = "{} leaves behind what this adventure has no place for: {}."
_FORBIDDEN = "This adventure allows no outside gear, so {} leaves behind: {}."
_LESSENED = "Some of {}'s gear has a use that needs another story or other rules: {}."
_NO_SUBSTITUTE = "What {} brings will not stand in for this story's own: {}."


def invite(setup: Setup, guest: Guest, adventure: Adventure) -> list[Record]:
    """Add the guest to the setup. Gives what the player is told about their things."""
    name = guest.table["name"]
    # A guest takes a ready-made character's id only if they are that character, come back.
    others = {who for who, one in adventure.book.characters.items() if one.name != name}
    ids = (f"{guest.id}-{number}" if number > 1 else guest.id for number in count(1))
    who = next(one for one in ids if one not in others and one not in setup.characters)
    setup.characters.append(who)
    setup.guests[who] = dict(guest.table)
    reports = _bring_gear(setup, who, guest, adventure)
    return [notice(text.format(name, listed(things))) for text, things in reports if things]


def _bring_gear(
    setup: Setup, who: str, guest: Guest, adventure: Adventure
) -> Iterator[tuple[str, list[str]]]:
    """Put their gear in the setup. Gives each thing to say, with the items that it is about."""
    items: list[str] = guest.table.get("items", [])
    gear = gathered(adventure, items, guest.gear)
    carried = [Entry("items", item) for item in dict.fromkeys(items)]
    nameless = [entry.id for entry in carried if entry not in gear]
    unknown = [item.replace("-", " ").replace("_", " ") for item in (*nameless, *guest.left_behind)]
    yield _NO_PLACE, list(dict.fromkeys(unknown))
    same = {entry for entry, written in gear.items() if written == definition_in(adventure, entry)}
    if same == gear.keys() and Counter(items) in _starting_kits(adventure, who):
        return

    def names(among: Iterable[Entry]) -> list[str]:
        return [gear[entry]["name"] for entry in carried if entry in among]

    asked = {entry for entry in gear if asks_about(adventure, entry)}
    bound = {e for e, written in gear.items() if seal(adventure, e, written, gear).dropped}
    shared = _self_contained(adventure, gear, same - asked - bound)

    def id_for(entry: Entry, number: int) -> str:
        return entry.id if entry in shared else f"own{number if number > 1 else ''}:{entry.id}"

    ids = pack(adventure, gear, setup.gear, id_for)
    staying = set(nameless if adventure.about.outside_gear else items)
    new = [(item, ids.get(Entry("items", item), item)) for item in items]
    setup.guests[who]["items"] = [now for was, now in new if was not in staying]
    if staying:
        setup.left_behind[who] = [now for was, now in new if was in staying]
    if not adventure.about.outside_gear:
        yield _FORBIDDEN, names(gear)
        return
    lessened = gear.keys() - _self_contained(adventure, gear, gear.keys() - bound - guest.lessened)
    yield _LESSENED, names(lessened)
    yield _NO_SUBSTITUTE, names(same & asked)


def _starting_kits(adventure: Adventure, who: str) -> list[Counter[str]]:
    """What the adventure itself would start them with, which is therefore not from outside."""
    party = adventure.about.party
    owners = [one for one in party if one == who] if party else playable(adventure)
    return [Counter(), *(Counter(adventure.book.characters[one].items) for one in owners)]


def _self_contained(adventure: Adventure, gear: Definitions, among: set[Entry]) -> set[Entry]:
    """Those that name nothing but one another."""
    needed = {entry: needs(adventure, entry, gear[entry]) for entry in among}
    while loose := {entry for entry in among if not needed[entry] <= among}:
        among = among - loose
    return among
