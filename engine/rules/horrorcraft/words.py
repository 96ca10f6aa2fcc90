"""Horrorcraft's names, functions and verbs."""

from engine.core.text import lowered
from engine.kit import Blow, HealBody, Measure, Member, Play, Rested, Vocabulary, limits, may
from engine.rules.horrorcraft import conditions, events, gauges, monsters, pools, specials
from engine.rules.horrorcraft.declarations import LEVEL, fearing, rolled
from engine.rules.horrorcraft.sheet import MADNESS, Roll, sheet_of
from engine.script.vocabulary import Tag
from engine.story.phases.foes import fighters, foe_at_hand
from engine.story.phases.moves import mover

words = Vocabulary()


@words.name(reads=LEVEL)
def injury(play: Play, member: Member) -> int:
    """The Injury level, from 1."""
    return sheet_of(member).injury.level


@words.name(reads=Measure(high="injury + 1", start=0))
def injury_ticks(play: Play, member: Member) -> int:
    """The ticks towards the next Injury level."""
    return sheet_of(member).injury.ticks


@words.name(reads=LEVEL)
def madness(play: Play, member: Member) -> int:
    """The Madness level, from 1."""
    return sheet_of(member).madness.level


@words.name(reads=Measure(high="madness + 1", start=0))
def madness_ticks(play: Play, member: Member) -> int:
    """The ticks towards the next Madness level."""
    return sheet_of(member).madness.ticks


@words.name(reads=Measure())
def successes(play: Play) -> int:
    """The successes that the last check rolled."""
    return play.state.sheet_or_blank(Roll).successes


@words.name(reads=Measure())
def criticals(play: Play) -> int:
    """The sixes that the last check rolled."""
    return play.state.sheet_or_blank(Roll).criticals


@words.function(reads=Measure(low=1))
def skill(play: Play, member: Member, id: Tag) -> int:
    """The character's dice in a skill: 3 if untrained."""
    return sheet_of(member).skills.get(member.skill_for(id), pools.UNTRAINED)


@words.verb(may=lambda at: rolled(may.Sends(Blow, {"amount": "ticks"}, monster=at.mover)))
def attack(play: Play, member: Member, dice: int, resist: bool = True) -> None:
    """Rolls the dice against the character. Successes are Injury ticks, which Toughness resists.
    In a monster's move it is that monster's own attack, and can set off its special."""
    if not member.fate:
        monsters.strike(play, mover(play), member, dice, resist)


@words.verb(may=fearing)
def fear(play: Play, member: Member, dice: int, resist: bool = True) -> None:
    """Rolls the dice against the character. Successes are Madness ticks, which Sanity resists."""
    if dice > 0 and not member.fate:
        foes = play.fight.foes if play.fighting else []
        source = next((foe.kind for foe in foes if foe.id == play.fight.foe), play.state.scene)
        play.request(events.FearAttack(source, member.id, dice, resist=resist))


@words.verb(may=[may.Sends(Blow, {"amount": "ticks"})])
def injure(play: Play, member: Member, ticks: int, resist: bool = True) -> None:
    """Deals Injury ticks, which Toughness resists."""
    play.request(Blow(member, ticks, resist))


@words.verb(may=[may.Sends(events.Madden, {"amount": "ticks"})])
def madden(play: Play, member: Member, ticks: int, resist: bool = True) -> None:
    """Deals Madness ticks, which Sanity resists."""
    play.request(events.Madden(member, ticks, resist))


@words.verb(may=[may.Sends(HealBody, {"amount": "max(ticks, 0)"})])
def heal(play: Play, member: Member, ticks: int) -> None:
    """Removes Injury ticks. It never lowers the level."""
    if ticks > 0:
        play.request(HealBody(member, ticks))


@words.verb(may=[may.Sets("madness_ticks", "madness_ticks - max(ticks, 0)")])
def calm(play: Play, member: Member, ticks: int) -> None:
    """Removes Madness ticks. It never lowers the level."""
    gauges.remove_ticks(play, member, MADNESS, ticks)


@words.verb(may=[])
def rest(play: Play, member: Member) -> None:
    """Takes off minor conditions."""
    play.emit(Rested(member))


@words.verb(may=[may.Sets("poison_turns", 0)])
def cure(play: Play, member: Member) -> None:
    """Takes off every condition, and ends any poison."""
    conditions.lift(play, member, ["minor", "severe"])
    specials.end_poison(play, member)


@words.verb(may=[may.Sets("unspent", "unspent + n")])
def xp(play: Play, member: Member, n: int) -> None:
    """Gives XP, to be spent in an aftermath."""
    sheet = sheet_of(member)
    if change := max(-sheet.xp, min(n, limits.INTEGER - sheet.xp)):
        sheet.xp += change
        play.emit(events.XpGained(member.id, change))


_DOSING = [may.Sets("poison_turns", "max(poison_turns, turns)")]


@words.verb(may=[may.when("ticks > 0 and turns > 0 and not fate", _DOSING)])
def poison(play: Play, member: Member, ticks: int, turns: int) -> None:
    """Deals the ticks each round, and on each choice outside a fight, for so many turns."""
    # A second dose does not add to the first: the stronger and the longer of the two stand.
    if ticks > 0 and turns > 0 and not member.fate:
        sheet = sheet_of(member)
        sheet.poison_ticks = max(sheet.poison_ticks, ticks)
        sheet.poison_turns = max(sheet.poison_turns, turns)
        play.remark(f"{member.name} is poisoned: {specials.poison_text(member)}.")


@words.verb(may=[])
def grapple(play: Play, member: Member, dice: int) -> None:
    """A monster holds the character, who must beat these dice with Athletics to break free."""
    # The monster that is attacking takes hold, or failing that the first one standing.
    if (foe := foe_at_hand(play)) and member in fighters(play):
        sheet, holding = sheet_of(member), specials.holder(play, member)
        # A second hold does not add to the first: the stronger of the two stands.
        if holding and dice <= sheet.hold:
            play.remark(f"{member.name} is still held by {lowered(holding.name)}.")
        else:
            sheet.held_by, sheet.hold = foe.id, max(dice, 0)
            how = "tighter" if holding is foe else "fast"
            play.remark(f"{member.name} is held {how} by {lowered(foe.name)}.")
