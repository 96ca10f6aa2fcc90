"""A fight: each character picks an approach, and all the dice are rolled once, together."""

from functools import partial

from engine.core.questions import Option, Question
from engine.core.state import Member
from engine.core.text import capital, counted, listed, lowered
from engine.rules.fathach.bill import Bill
from engine.rules.fathach.checks import roll_pool
from engine.rules.fathach.consequences import settle_up
from engine.rules.fathach.forecast import forecast, pool, show_chances
from engine.rules.fathach.keys import APPROACHES, EncounterKeys
from engine.rules.fathach.nerve import steady
from engine.rules.fathach.sheet import Delver, meeting_of
from engine.rules.fathach.spending import spend
from engine.story.party import first_able_acts
from engine.story.phases.encounter import close_fight
from engine.story.play import Play


def next_turn(play: Play) -> None:
    """Line up whoever has yet to pick an approach. With nobody left, the fight happens."""
    picked = meeting_of(play.state).approaches
    play.fight.waiting = [f"party:{one.id}" for one in steady(play) if one.id not in picked]
    if not play.fight.waiting:
        _fight(play)


def approach_question(play: Play, member: Member, others: list[Option]) -> Question:
    options = [_approach_option(play, member, approach) for approach in APPROACHES]
    return Question("approach", f"How does {member.name} fight?", options + others)


def _approach_option(play: Play, member: Member, approach: str) -> Option:
    dice = counted(member.sheet(Delver).dice(approach), "die", "dice")
    text = f"{capital(approach)}, {dice}"
    option = Option(approach, text, partial(_pick, member, approach), "attack")
    if play.driver.wants_odds:
        show_chances(option, forecast(play, {member.id: approach}))
    return option


def _pick(member: Member, approach: str, play: Play) -> None:
    meeting_of(play.state).approaches[member.id] = approach
    next_turn(play)


def _fight(play: Play) -> None:
    play.fight.member = ""
    first_able_acts(play)
    bill, (dice, why) = Bill(play), pool(play)
    if not dice:
        play.remark("There are no dice to roll.")
    settle_up(play, bill, spend(play, bill, roll_pool(play, dice, "The fight", why)))
    encounter = play.encounter
    if alive := [foe.name for foe in play.fight.standing]:
        play.remark(f"Left alive: {listed(map(lowered, alive))}.")
        close_fight(play, "spared", encounter.part(EncounterKeys).spared or encounter.victory)
    else:
        close_fight(play, "victory", encounter.victory)
