"""What monsters do: fear, attacks, poison and grapples."""

from engine.core.bus import Handlers
from engine.core.state import Foe, Member
from engine.core.text import capital, counted, lowered
from engine.rules.horrorcraft.events import FearAttack, Madden
from engine.rules.horrorcraft.keys import MonsterKeys
from engine.rules.horrorcraft.pools import Pool, roll_pool
from engine.rules.horrorcraft.sheet import sheet_of
from engine.story.contract.body import Blow
from engine.story.contract.events import ChoiceMade, FightEnded, FirstSight, RoundBegan
from engine.story.contract.requests import FoeHealth, MonsterAttack
from engine.story.phases.foes import fighters, foe_at_hand
from engine.story.play import Play

handlers = Handlers()


def stats(play: Play, kind: str) -> MonsterKeys:
    return play.adventure.book.monsters[kind].part(MonsterKeys)


@handlers.resolves(FoeHealth)
def health(play: Play, request: FoeHealth) -> int:
    return request.monster.part(MonsterKeys).health


@handlers.resolves(FearAttack)
def frighten(play: Play, attack: FearAttack) -> None:
    roll = roll_pool(play, Pool(attack.dice), "Fear")
    play.request(Madden(play.state.cast[attack.target], roll.successes, attack.resist))


def _show_itself(play: Play, kind: str, member: Member) -> None:
    if dice := stats(play, kind).fear:
        play.state.actor = member.id
        play.request(FearAttack(kind, member.id, dice, play.adventure.book.monsters[kind].name))


@handlers.hears(FirstSight)
def first_sight(play: Play, sight: FirstSight) -> None:
    _show_itself(play, sight.monster, sight.member)


@handlers.hears(RoundBegan)
def greater_horrors(play: Play, began: RoundBegan) -> None:
    for foe in play.fight.standing if began.round > 1 else ():
        if stats(play, foe.kind).greater:
            for member in fighters(play):
                _show_itself(play, foe.kind, member)


@handlers.resolves(MonsterAttack)
def monster_attacks(play: Play, attack: MonsterAttack) -> None:
    foe, victim = attack.foe, attack.victim
    pool = Pool(stats(play, foe.kind).attack)
    roll = roll_pool(play, pool, f"{capital(foe.name)} attacks {victim.name}")
    play.request(Blow(victim, roll.successes, foe=foe, shows_six=roll.criticals > 0))


def poison(play: Play, member: Member, ticks: int, turns: int) -> None:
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


def grapple(play: Play, member: Member, dice: int) -> None:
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
