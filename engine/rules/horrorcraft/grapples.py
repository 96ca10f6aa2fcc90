"""Grapples: a monster holds a character until they break free, or the fight ends."""

from engine.core.text import lowered
from engine.kit import Foe, Handlers, Member, Play
from engine.rules.horrorcraft.sheet import sheet_of
from engine.story.contract.events import FightEnded
from engine.story.phases.foes import fighters, foe_at_hand

handlers = Handlers()


def take_hold(play: Play, member: Member, dice: int) -> None:
    """The monster that is attacking takes hold, or failing that the first one standing.

    A second hold does not add to the first: the stronger of the two stands.
    """
    if (foe := foe_at_hand(play)) and member in fighters(play):
        sheet, holding = sheet_of(member), holder(play, member)
        if holding and dice <= sheet.hold:
            play.remark(f"{member.name} is still held by {lowered(holding.name)}.")
        else:
            sheet.held_by, sheet.hold = foe.id, max(dice, 0)
            how = "tighter" if holding is foe else "fast"
            play.remark(f"{member.name} is held {how} by {lowered(foe.name)}.")


def holder(play: Play, member: Member) -> Foe | None:
    held_by = sheet_of(member).held_by
    if not held_by or member.fate or not play.fighting:
        return None
    return next((foe for foe in play.fight.standing if foe.id == held_by), None)


def is_grappling(play: Play, foe: Foe) -> bool:
    return any(holder(play, member) is foe for member in play.state.members)


def release(member: Member) -> None:
    sheet = sheet_of(member)
    sheet.held_by, sheet.hold = "", 0


@handlers.hears(FightEnded)
def holds_end(play: Play, ended: FightEnded) -> None:
    for member in play.state.cast.values():
        release(member)
