"""What a character wears, and what it costs them."""

from engine.kit import Handlers, Member, Option, Play
from engine.rules.resolve.keys import ItemKeys
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import ARMOUR, armour_class, title
from engine.story.contract.events import ItemGained
from engine.story.contract.requests import OfferCommands
from engine.story.party import ask_who

handlers = Handlers()


def _suits(play: Play, member: Member) -> dict[str, str]:
    """The armour among the character's items: each item's id, and its kind."""
    items = play.adventure.book.items
    return {name: kind for name in member.items if (kind := items[name].part(ItemKeys).armour)}


def worn(play: Play, member: Member) -> str:
    """Armour does not add up: it is the heaviest to hand, unless the player chose another."""
    sheet = sheet_of(member)
    if not member.items:
        return sheet.armour
    kinds = [sheet.armour, *_suits(play, member).values()]
    return sheet.wearing if sheet.wearing in kinds else max(kinds, key=ARMOUR.__getitem__)


def ac_in(member: Member, kind: str) -> int:
    sheet = sheet_of(member)
    return armour_class(sheet.dexterity, sheet.strength, ARMOUR[kind])


def terms(kind: str, ac: int) -> str:
    return f"{ARMOUR[kind]} off each hit, AC {ac}" if ARMOUR[kind] else f"AC {ac}"


def _say_what_is_worn(play: Play, member: Member) -> None:
    kind = worn(play, member)
    what = title(kind).lower() if ARMOUR[kind] else "no armour"
    play.remark(f"{member.name} wears {what}: {terms(kind, ac_in(member, kind))}.")


@handlers.hears(ItemGained)
def put_on(play: Play, gained: ItemGained) -> None:
    member = play.state.cast[gained.who]
    if kind := play.adventure.book.items[gained.item].part(ItemKeys).armour:
        sheet_of(member).wearing = ""
        if worn(play, member) == kind:
            _say_what_is_worn(play, member)


@handlers.hears(OfferCommands)
def offer_change(play: Play, offer: OfferCommands) -> None:
    if any(_suits(play, member) for member in play.state.members):
        offer.commands.append(Option("wear", "Change or swap armour", _change, "prepare", worth=0))


def _change(play: Play) -> None:
    member = ask_who(play, "Who changes armour?", play.state.able)
    own = sheet_of(member).armour
    text = f"Their own {title(own).lower()}" if ARMOUR[own] else "No armour"
    offers = [((member, "", own), Option("own", text, detail=terms(own, ac_in(member, own))))]
    for owner in play.state.members:
        for item, kind in _suits(play, owner).items():
            whose = "" if owner is member else f" (from {owner.name})"
            text = play.adventure.book.items[item].name + whose
            option = Option(f"{item} {owner.id}", text, detail=terms(kind, ac_in(member, kind)))
            offers.append(((owner, item, kind), option))
    owner, item, kind = play.choose_among("armour", f"What does {member.name} wear?", offers)
    if owner is not member:
        member.items[item] = member.items.get(item, 0) + 1
        owner.items[item] -= 1
        if not owner.items[item]:
            del owner.items[item]
        _say_what_is_worn(play, owner)
    sheet_of(member).wearing = kind
    _say_what_is_worn(play, member)
