"""Threshold rolls, and what comes of them."""

from engine.core.events import DETAIL
from engine.core.text import capital
from engine.kit import Brief, Handlers, Member, Play, Wounded, take_out
from engine.rules.horrorcraft import conditions, events, monsters, pools
from engine.rules.horrorcraft.keys import ConditionEntry, Special
from engine.rules.horrorcraft.sheet import INJURY, MADNESS, sheet_of
from engine.story.phases.interludes import run_step

handlers = Handlers()
SEVERITIES = events.SEVERITIES
FATES = {
    (INJURY, "incapacitated"): "dying",
    (INJURY, "fatal"): "dead",
    (MADNESS, "incapacitated"): "insane",
    (MADNESS, "fatal"): "lost",
}


def severity_of(successes: int) -> str:
    return SEVERITIES[min(successes // 3, len(SEVERITIES) - 1)]


def stepped_up(severity: str, held: list[str]) -> str:
    """With two conditions of a severity already held, the result is the next one up."""
    while held.count(severity) >= 2:
        severity = SEVERITIES[SEVERITIES.index(severity) + 1]
    return severity


@handlers.hears(events.LevelRose)
def roll_threshold(play: Play, rise: events.LevelRose) -> None:
    member = play.state.cast[rise.who]
    if member.fate:
        return
    pool = pools.Pool(rise.level, f"level {rise.level}")
    brief = Brief(words="Threshold", link=DETAIL)
    roll = pools.roll_pool(play, pool, f"{capital(rise.gauge)} threshold", brief, "point")
    rolled = severity_of(roll.successes)
    held = [c.severity for c in sheet_of(member).conditions if c.gauge == rise.gauge]
    severity = stepped_up(rolled, held)
    play.emit(
        events.ThresholdRoll(
            who=rise.who,
            gauge=rise.gauge,
            level=rise.level,
            successes=roll.successes,
            severity=severity,
            stepped_up=severity != rolled,
            shows_six=roll.criticals > 0,
            foe=rise.foe,
        )
    )


@handlers.hears(events.ThresholdRoll)
def suffer_result(play: Play, roll: events.ThresholdRoll) -> None:
    member = play.state.cast[roll.who]
    if roll.severity == "none" or member.fate:
        return
    if fate := FATES.get((roll.gauge, roll.severity)):
        take_out(play, member, fate)
        return
    foe = next((f for f in play.fight.standing if f.id == roll.foe), None) if roll.foe else None
    if foe and roll.shows_six and (special := monsters.stats(play, foe.kind).special):
        entry = ConditionEntry(name=special.name, description=special.description)
        conditions.afflict(play, member, roll.gauge, roll.severity, entry)
        _unleash(play, special, member)
    else:
        table = conditions.table_for(play.adventure.book, roll.gauge, roll.severity)
        held = [condition.name for condition in sheet_of(member).conditions]
        entry = play.pick([entry for entry in table if entry.name not in held] or table)
        conditions.afflict(play, member, roll.gauge, roll.severity, entry)


@handlers.hears(Wounded)
def special_without_threshold(play: Play, wounded: Wounded) -> None:
    """A wound module makes no threshold rolls, so the attack's own 6 sets the special off."""
    blow = wounded.blow
    special = monsters.stats(play, blow.foe.kind).special if blow.foe and blow.foe.health else None
    if special and blow.shows_six and blow.victim in play.state.able:
        named = f"Special attack: {special.name}."
        play.remark(f"{named} {special.description}".strip(), Brief(words=named))
        _unleash(play, special, blow.victim)


def _unleash(play: Play, special: Special, victim: Member) -> None:
    if victim in play.state.able:
        play.state.actor = victim.id
        run_step(play, special)
