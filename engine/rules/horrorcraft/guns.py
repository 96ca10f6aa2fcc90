"""Rounds and reloading."""

from engine.kit import Handlers, Item, Member, Option, Play, counted
from engine.rules.horrorcraft.keys import ItemKeys
from engine.rules.horrorcraft.sheet import sheet_of
from engine.story.contract.events import ItemLost
from engine.story.contract.requests import OfferCommands, OfferRecovery
from engine.story.inventory import take_item

handlers = Handlers()


def weapons_of(play: Play, member: Member) -> list[Item]:
    items = (play.adventure.book.items[name] for name in member.items)
    return [item for item in items if item.part(ItemKeys).is_weapon]


def loaded(member: Member, gun: Item) -> int:
    return max(0, gun.part(ItemKeys).capacity - sheet_of(member).fired.get(gun.id, 0))


def spend_round(member: Member, gun: Item) -> None:
    fired = sheet_of(member).fired
    fired[gun.id] = fired.get(gun.id, 0) + 1


def reload_option(play: Play, member: Member, gun: Item) -> Option | None:
    keys, before = gun.part(ItemKeys), loaded(member, gun)
    rounds = min(keys.capacity - before, play.state.count(keys.ammo))
    if rounds <= 0:
        return None

    def reload(play: Play) -> None:
        sheet_of(member).fired[gun.id] = keys.capacity - before - rounds
        take_item(play, member, keys.ammo, rounds)
        now = f"{loaded(member, gun)} of {keys.capacity}"
        play.remark(f"{member.name} loads {counted(rounds, 'round')}. {gun.name}: {now}.")

    detail = f"{before} loaded; adds {rounds}"
    return Option(f"reload {gun.id}", f"Reload: {gun.name}", reload, "prepare", detail=detail)


def _reloads(play: Play) -> list[Option]:
    """One for each kind of gun. With two of a kind, the second is offered after the first."""
    options: dict[str, Option] = {}
    for member in play.state.able:
        fired = sheet_of(member).fired
        for gun in filter(fired.get, member.items) if fired else ():
            if option := reload_option(play, member, play.adventure.book.items[gun]):
                options.setdefault(option.id, option)
    return list(options.values())


@handlers.hears(OfferRecovery)
def reload_after_a_fight(play: Play, offer: OfferRecovery) -> None:
    offer.options += _reloads(play)


@handlers.hears(OfferCommands)
def reload_on_the_way(play: Play, offer: OfferCommands) -> None:
    offer.commands += _reloads(play)


@handlers.hears(ItemLost)
def next_gun_starts_loaded(play: Play, lost: ItemLost) -> None:
    member = play.state.cast[lost.who]
    if lost.item not in member.items:
        sheet_of(member).fired.pop(lost.item, None)
