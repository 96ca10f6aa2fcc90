"""What a special attack leaves behind: poison, or a grapple.

Poison deals ticks every round and every choice, until it runs out or is treated. A grapple holds a
character until they break free, or the fight ends.
"""

from engine.kit import Blow, Foe, Handlers, Member, Play, counted
from engine.rules.horrorcraft.sheet import sheet_of
from engine.story.contract.events import ChoiceMade, FightEnded, RoundBegan

handlers = Handlers()


def poison_text(member: Member) -> str:
    sheet = sheet_of(member)
    return f"{counted(sheet.poison_ticks, 'tick')} a turn for {counted(sheet.poison_turns, 'turn')}"


def end_poison(play: Play, member: Member) -> None:
    sheet = sheet_of(member)
    if sheet.poison_ticks and not member.fate:
        play.remark(f"The poison has left {member.name}.")
    sheet.poison_ticks = sheet.poison_turns = 0


@handlers.hears(RoundBegan)
@handlers.hears(ChoiceMade)
def poison_works(play: Play, turn: RoundBegan | ChoiceMade) -> None:
    state = play.state
    for member in state.members:
        sheet = sheet_of(member)
        if sheet.poison_turns and member in state.able:
            ticks, sheet.poison_turns = sheet.poison_ticks, sheet.poison_turns - 1
            play.remark(f"The poison works on {member.name}: {counted(ticks, 'tick')}.")
            if not sheet.poison_turns:
                sheet.poison_ticks = 0
            play.request(Blow(member, ticks))
            if not sheet.poison_turns and not member.fate:
                play.remark("The poison has run its course.")


def holder(play: Play, member: Member) -> Foe | None:
    held_by = sheet_of(member).held_by
    if not held_by or member.fate or not play.fighting:
        return None
    return next((foe for foe in play.fight.standing if foe.id == held_by), None)


def release(member: Member) -> None:
    sheet = sheet_of(member)
    sheet.held_by, sheet.hold = "", 0


@handlers.hears(FightEnded)
def holds_end(play: Play, ended: FightEnded) -> None:
    for member in play.state.cast.values():
        release(member)
