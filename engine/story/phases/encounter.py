"""The frame of an encounter: rounds, turns and how it ends. The rule system fills it in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn
from zlib import crc32

from engine.adventure.steps import Step
from engine.core.bus import Handlers
from engine.core.phases import ENCOUNTER
from engine.core.questions import Option, Question
from engine.core.state import Aftermath, Fight, Foe, Member
from engine.story.contract import events
from engine.story.contract.requests import (
    FightActions,
    MonsterAttack,
    NextTurns,
    OpenFight,
    Posing,
    TurnOrder,
)
from engine.story.party import first_able_acts, take_out
from engine.story.phases import moves
from engine.story.phases.companions import take_own_turn
from engine.story.phases.foes import fighters, is_decided, raise_foes, targets
from engine.story.phases.interludes import run_step
from engine.story.play import Play, Shift
from engine.story.status import costs, take_stock
from engine.story.steps.choices import choice_options, item_options
from engine.story.steps.parts import tell
from engine.story.steps.text import narrate

STALEMATE = "stalemate"
IDLE_ROUNDS = 100
handlers = Handlers()


def anyone_can_act(play: Play, *_: object) -> bool:
    return bool(play.state.able)


def set_up(play: Play, monsters: Sequence[str], ambush: bool) -> None:
    play.state.fight = Fight(scene=play.state.scene, foes=raise_foes(play, monsters))
    take_stock(play)


def begin(play: Play, monsters: Sequence[str], ambush: bool) -> None:
    play.emit(events.FightBegan([foe.name for foe in play.fight.foes], ambush))
    play.request(OpenFight(ambush))


@handlers.resolves(OpenFight)
def first_sights_then_ambush(play: Play, opening: OpenFight) -> None:
    for kind in dict.fromkeys(foe.kind for foe in play.fight.foes):
        for member in fighters(play):
            if kind not in member.seen and member in fighters(play):
                member.seen.append(kind)
                play.emit(events.FirstSight(member, kind))
    for foe in play.fight.foes if opening.ambush else ():
        _monster_turn(play, foe)


@handlers.resolves(TurnOrder)
def party_then_monsters(play: Play, request: TurnOrder) -> list[Member | Foe]:
    return [*fighters(play), *play.fight.standing]


def settle(play: Play) -> bool:
    """Do the next thing that needs no decision. True when it is a character's turn."""
    state, fight = play.state, play.fight
    if not fight.standing or not (present := fighters(play)):
        raise Shift("decide")
    if not fight.waiting:
        play.request(NextTurns())
    else:
        side, _, who = fight.waiting[0].partition(":")
        member = next((m for m in present if side == "party" and m.id == who), None)
        if member and not member.loses_action:
            state.actor = fight.member = who
            fight.foe = ""
            if member.is_auto:
                del fight.waiting[0]
                take_own_turn(play, partial(_actions, others=[]))
            else:
                narrate(play, play.scene.prompt)
            return not member.is_auto
        del fight.waiting[0]
        if member:
            member.loses_action = False
            play.emit(events.ActionLost(who))
        elif side == "foe":
            _monster_turn(play, next(foe for foe in fight.foes if foe.id == who))
    return False


def _monster_turn(play: Play, foe: Foe) -> None:
    if foe.health > 0 and not foe.is_stopped and not is_decided(play):
        victim = play.pick(fighters(play))
        play.state.actor = play.fight.member = victim.id
        play.fight.foe = foe.id
        # Only a story that listens for it is told of it.
        if events.MonsterCloses in play.adventure.reactions:
            play.request(events.MonsterCloses(foe.kind, victim.id, foe.id, foe.move))
        else:
            _strike(play, foe, victim)


@handlers.resolves(events.MonsterCloses)
def attack_if_both_remain(play: Play, closing: events.MonsterCloses) -> None:
    for foe in (foe for foe in play.fight.standing if foe.id == closing.foe):
        for victim in (member for member in fighters(play) if member.id == closing.target):
            _strike(play, foe, victim)


def _strike(play: Play, foe: Foe, victim: Member) -> None:
    if foe.move and (move := moves.move_of(play, foe)):
        moves.make_move(play, foe, move)
    else:
        play.request(MonsterAttack(foe, victim))


@handlers.resolves(NextTurns)
def _next_round(play: Play, request: NextTurns) -> None:
    fight = play.fight
    fight.member = fight.foe = ""
    if fight.round:
        if each_round := play.encounter.each_round:
            run_step(play, each_round)
        if not is_decided(play):
            play.emit(events.RoundEnded())
    if not is_decided(play) and _is_stalemate(play):
        _give_up(play)
    if not is_decided(play):
        fight.round += 1
        play.emit(events.RoundBegan(fight.round))
    if not is_decided(play):
        order = play.request(TurnOrder())
        moves.pick_moves(play)
        # A monster that has shown its move makes it last, so that the party can answer it.
        order.sort(key=lambda one: isinstance(one, Foe) and bool(one.move))
        fight.waiting = [f"{'foe' if isinstance(one, Foe) else 'party'}:{one.id}" for one in order]


def _is_stalemate(play: Play) -> bool:
    state, fight = play.state, play.fight
    fingerprint = crc32(repr((state.members, fight.foes, state.vars, fight.fled)).encode())
    fight.idle_rounds = fight.idle_rounds + 1 if fingerprint == fight.fingerprint else 0
    fight.fingerprint = fingerprint
    return fight.idle_rounds >= IDLE_ROUNDS


def _give_up(play: Play) -> None:
    play.remark(f"Nothing has changed for {IDLE_ROUNDS} rounds.")
    if play.encounter.fled:
        close_fight(play, "fled", play.encounter.fled)
    for member in play.state.able:
        take_out(play, member, STALEMATE)


def question(play: Play) -> Question:
    own, locked = choice_options(play, play.encounter.choices, run_step)
    counters, barred = moves.counter_options(play, {option.id for option in own})
    own, locked = counters + own, barred + locked
    asked = _actions(play, own + item_options(play, ENCOUNTER, run_step))
    ids = [option.id for option in asked.options]
    for option in own:
        # A choice labelled "Flee" must not be mistaken for the rules' own action.
        if ids.count(option.id) > 1:
            option.id = f"{play.fight.scene}.{option.id}"
    for option in (*asked.options, *asked.commands):
        option.act = partial(_take_turn, option.act)
    asked.locked = [*asked.locked, *locked]
    if play.driver.wants_odds and play.heard(Posing):
        play.emit(Posing(asked))
    return asked


def _actions(play: Play, others: list[Option]) -> Question:
    asked = play.request(FightActions(play.actor, others))
    if not targets(play):
        asked.options = [option for option in asked.options if option.kind != "attack"]
        # Nobody is made to run, or to do something rash, for want of anything to attack.
        asked.options.append(Option("wait", "Hold on", kind="wait"))
    return asked


def _take_turn(act: Callable[[Play], None] | None, play: Play) -> None:
    del play.fight.waiting[0]
    if act:
        act(play)


def foes_are_beaten(play: Play) -> bool:
    return not play.fight.standing


def has_defeat(play: Play) -> bool:
    return play.encounter.defeat is not None


def win(play: Play) -> None:
    wind_up(play, "victory", play.encounter.victory)


def get_away(play: Play) -> None:
    wind_up(play, "fled", play.encounter.fled)


def lose(play: Play) -> None:
    wind_up(play, "defeat", play.encounter.defeat)


def leave(play: Play, going: str) -> None:
    wind_up(play, "left" if play.state.able else "defeat", None, going)


def close_fight(play: Play, outcome: str, step: Step | None) -> NoReturn:
    """End the fight now. After the aftermath the story goes on with the rest of `step`."""
    raise Shift("break_off", outcome, step)


def wind_up(play: Play, outcome: str, step: Step | None, going: str = "") -> None:
    state = play.state
    state.scene = play.fight.scene
    state.aftermath = Aftermath(going=going, step=play.adventure.address(step) if step else "")
    for member in state.members:
        member.loses_action = False
    if play.actor.fate:
        first_able_acts(play)
    play.emit(events.FightEnded(outcome, play.fight.round))


def count_cost(play: Play, *_: object) -> None:
    state = play.state
    if state.aftermath and state.aftermath.step:
        tell(play, play.adventure.steps[state.aftermath.step])
    state.aftermath_due = False
    play.emit(events.CostCounted(costs(play)))
