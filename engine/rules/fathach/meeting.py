"""Meeting a creature: its reaction, whether to talk, avoid it or fight, and the fight's one roll.

A meeting has no rounds, so it fills `fight.waiting` itself: first with one character, who decides
for the party, and in a fight with everyone who has yet to pick an approach. After the last pick
the pool is rolled, `spending` sells what is on the `bill`, and `consequences` runs the rest.
"""

from collections.abc import Callable
from functools import partial

from engine.core.text import capital, listed, lowered
from engine.kit import DiceRolled, Handlers, Member, Option, Play, Question, counted
from engine.rules.fathach import checks, consequences, events, nerve, spending
from engine.rules.fathach.bill import Bill
from engine.rules.fathach.forecast import forecast, pool, show_chances, show_price
from engine.rules.fathach.keys import APPROACHES, REACTIONS, EncounterKeys, MonsterKeys
from engine.rules.fathach.sheet import Delver, Meeting, expedition_of, meeting_of
from engine.story.contract.requests import FightActions, FoeHealth, NextTurns, OpenFight
from engine.story.party import first_able_acts
from engine.story.phases.encounter import close_fight
from engine.story.phases.foes import is_decided

handlers = Handlers()
# The highest total of 2d6 that gives each reaction.
_REACTION_TABLE = {"hostile": 4, "wary": 7, "curious": 10, "friendly": 12}


@handlers.resolves(FoeHealth)
def alive_or_dead(play: Play, request: FoeHealth) -> int:
    return 1


@handlers.resolves(OpenFight)
def meet(play: Play, opening: OpenFight) -> None:
    play.fight.add(Meeting())
    # The cost names the Scared in one phrase, in place of a gauge for each of them.
    play.fight.gauges_before.clear()
    if is_decided(play):
        return
    expedition = expedition_of(play.state)
    expedition.reaction = "hostile" if opening.ambush else _reaction(play)
    play.state.add(expedition)
    meeting_of(play.state).fighting = expedition.reaction == "hostile"
    play.emit(events.Reacted(expedition.reaction))
    if expedition.reaction == "hostile":
        nerve.rout_the_scared(play)
    if not is_decided(play):
        show_price(play)
    _go_on(play)


@handlers.resolves(NextTurns)
def pick_up_again(play: Play, request: NextTurns) -> None:
    """A reaction has taken away whoever was to act, or has raised a party that had fallen."""
    if Meeting.key not in play.fight.sheets:
        play.fight.add(Meeting(fighting=True))
    _go_on(play)


def _reaction(play: Play) -> str:
    """One roll serves a whole group, which is as unfriendly as the worst of them."""
    monsters = play.adventure.book.monsters
    given = {monsters[foe.kind].part(MonsterKeys).reaction for foe in play.fight.foes}
    if "hostile" in given:
        return "hostile"
    return min((reaction or _roll_reaction(play) for reaction in given), key=REACTIONS.index)


def _roll_reaction(play: Play) -> str:
    faces = play.throw(2, 6, "Reaction")
    play.emit(DiceRolled(faces, "Reaction", 6, f"total {sum(faces)}"))
    return next(name for name, highest in _REACTION_TABLE.items() if sum(faces) <= highest)


def _go_on(play: Play) -> None:
    if is_decided(play):
        return
    if meeting_of(play.state).fighting:
        _next_turn(play)
    else:
        play.fight.waiting = [f"party:{play.state.able[0].id}"]


@handlers.resolves(FightActions)
def offer_actions(play: Play, request: FightActions) -> Question:
    member = request.member
    for other in request.others:
        other.act = partial(_do_something_else, member, other.act)
    if meeting_of(play.state).fighting:
        options = [_approach_option(play, member, approach) for approach in APPROACHES]
        return Question("approach", f"How does {member.name} fight?", options + request.others)
    keys = play.encounter.part(EncounterKeys)
    options = []
    if keys.talk:
        talk = partial(close_fight, outcome="talk", step=keys.talk)
        options.append(Option("talk", "Talk", talk, worth=4))
    if keys.avoided:
        avoid = partial(close_fight, outcome="avoided", step=keys.avoided)
        options.append(Option("avoid", "Avoid a fight", avoid, "flee", worth=3))
    options.append(_attack_option(play, "surprise", "Attack by surprise"))
    options.append(_attack_option(play, "fight", "Fight"))
    foes = listed(foe.name for foe in play.fight.standing)
    text = f"Facing: {foes} ({expedition_of(play.state).reaction})."
    return Question("meeting", text, options + request.others)


def _attack_option(play: Play, name: str, text: str) -> Option:
    extra_die = name == "surprise" and expedition_of(play.state).reaction != "wary"
    option = Option(name, text, partial(_attack, extra_die), "attack")
    if play.driver.wants_odds:
        show_chances(option, forecast(play, surprise=extra_die))
    return option


def _attack(extra_die: bool, play: Play) -> None:
    meeting = meeting_of(play.state)
    meeting.fighting, meeting.surprise_die = True, extra_die
    if expedition_of(play.state).reaction == "friendly":
        show_price(play)
    _next_turn(play)


def _do_something_else(member: Member, act: Callable[[Play], None] | None, play: Play) -> None:
    """An encounter's own choice, or an item. In a fight it takes the place of an approach."""
    meeting = meeting_of(play.state)
    if meeting.fighting:
        meeting.approaches[member.id] = ""
    if act:
        act(play)
    if not is_decided(play):
        show_price(play)
    _go_on(play)


def _next_turn(play: Play) -> None:
    """Line up whoever has yet to pick an approach. With nobody left, the fight happens."""
    picked = meeting_of(play.state).approaches
    play.fight.waiting = [f"party:{one.id}" for one in nerve.steady(play) if one.id not in picked]
    if not play.fight.waiting:
        _fight(play)


def _approach_option(play: Play, member: Member, approach: str) -> Option:
    def pick(play: Play) -> None:
        meeting_of(play.state).approaches[member.id] = approach
        _next_turn(play)

    dice = counted(member.sheet(Delver).dice(approach), "die", "dice")
    option = Option(approach, f"{capital(approach)}, {dice}", pick, "attack")
    if play.driver.wants_odds:
        show_chances(option, forecast(play, {member.id: approach}))
    return option


def _fight(play: Play) -> None:
    play.fight.member = ""
    first_able_acts(play)
    bill, (dice, why) = Bill(play), pool(play)
    if not dice:
        play.remark("There are no dice to roll.")
    successes = checks.roll_pool(play, dice, "The fight", why)
    # The roll is the last of the fight.
    play.fight.advantage.clear()
    consequences.settle_up(play, bill, spending.spend(play, bill, successes))
    encounter = play.encounter
    if alive := [foe.name for foe in play.fight.standing]:
        play.remark(f"Left alive: {listed(map(lowered, alive))}.")
        close_fight(play, "spared", encounter.part(EncounterKeys).spared or encounter.victory)
    else:
        close_fight(play, "victory", encounter.victory)
