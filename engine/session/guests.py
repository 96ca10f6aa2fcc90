"""Bringing the player's own characters into a game, with their gear."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from engine.adventure import gear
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
_EARLIER = "This is {} before a later adventure. To go on from that, add --character {}"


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
    told = [text.format(name, listed(things)) for text, things in reports if things]
    told += [_EARLIER.format(name, guest.later)] if guest.later else []
    return list(map(notice, told))


def _bring_gear(
    setup: Setup, who: str, guest: Guest, adventure: Adventure
) -> Iterator[tuple[str, list[str]]]:
    """Put their gear in the setup. Gives each thing to say, with the items that it is about."""
    items: list[str] = guest.table.get("items", [])
    owned = gear.gathered(adventure, items, guest.gear)
    carried = [gear.Entry("items", item) for item in dict.fromkeys(items)]
    nameless = [entry.id for entry in carried if entry not in owned]
    unknown = [item.replace("-", " ").replace("_", " ") for item in (*nameless, *guest.left_behind)]
    yield _NO_PLACE, list(dict.fromkeys(unknown))
    same = {entry for entry in owned if owned[entry] == gear.definition_in(adventure, entry)}
    if same == owned.keys() and Counter(items) in _starting_kits(adventure, who):
        return

    def names(among: Iterable[gear.Entry]) -> list[str]:
        return [owned[entry]["name"] for entry in carried if entry in among]

    asked = {entry for entry in owned if gear.asks_about(adventure, entry)}
    bound = {entry for entry in owned if gear.seal(adventure, entry, owned[entry], owned).dropped}
    shared = _self_contained(adventure, owned, same - asked - bound)

    def id_for(entry: gear.Entry, number: int) -> str:
        return entry.id if entry in shared else f"own{number if number > 1 else ''}:{entry.id}"

    ids = gear.pack(adventure, owned, setup.gear, id_for)
    staying = set(nameless if adventure.about.outside_gear else items)
    new = [(item, ids.get(gear.Entry("items", item), item)) for item in items]
    setup.guests[who]["items"] = [now for was, now in new if was not in staying]
    if staying:
        setup.left_behind[who] = [now for was, now in new if was in staying]
    if not adventure.about.outside_gear:
        yield _FORBIDDEN, names(owned)
        return
    whole = _self_contained(adventure, owned, owned.keys() - bound - guest.lessened)
    yield _LESSENED, names(owned.keys() - whole)
    yield _NO_SUBSTITUTE, names(same & asked)


def _starting_kits(adventure: Adventure, who: str) -> list[Counter[str]]:
    """What the adventure itself would start them with, which is therefore not from outside."""
    party = adventure.about.party
    owners = [one for one in party if one == who] if party else playable(adventure)
    return [Counter(), *(Counter(adventure.book.characters[one].items) for one in owners)]


def _self_contained(
    adventure: Adventure, owned: gear.Definitions, among: set[gear.Entry]
) -> set[gear.Entry]:
    """Those that name nothing but one another."""
    needed = {entry: gear.needs(adventure, entry, owned[entry]) for entry in among}
    while loose := {entry for entry in among if not needed[entry] <= among}:
        among = among - loose
    return among
