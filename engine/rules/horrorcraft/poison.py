"""Poison: it deals ticks every round and every choice, until it runs out or is treated."""

from engine.kit import Handlers, Member, Play, counted
from engine.rules.horrorcraft.sheet import sheet_of
from engine.story.contract.body import Blow
from engine.story.contract.events import ChoiceMade, RoundBegan

handlers = Handlers()


def dose(play: Play, member: Member, ticks: int, turns: int) -> None:
    """A second dose does not add to the first: the stronger and the longer of the two stand."""
    if ticks > 0 and turns > 0 and not member.fate:
        sheet = sheet_of(member)
        sheet.poison_ticks = max(sheet.poison_ticks, ticks)
        sheet.poison_turns = max(sheet.poison_turns, turns)
        play.remark(f"{member.name} is poisoned: {poison_text(member)}.")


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
    for who in state.party:
        member = state.cast[who]
        sheet = sheet_of(member)
        if sheet.poison_turns and not member.fate:
            ticks, sheet.poison_turns = sheet.poison_ticks, sheet.poison_turns - 1
            play.remark(f"The poison works on {member.name}: {counted(ticks, 'tick')}.")
            if not sheet.poison_turns:
                sheet.poison_ticks = 0
            play.request(Blow(member, ticks))
            if not sheet.poison_turns and not member.fate:
                play.remark("The poison has run its course.")
