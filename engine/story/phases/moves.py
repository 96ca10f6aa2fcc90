"""Monsters' moves: picking one and telling it, the counters to it, and making it."""

from functools import partial

from engine.adventure.moves import Move
from engine.adventure.steps import Step
from engine.core.questions import Option
from engine.core.state import Foe
from engine.core.text import capital, listed
from engine.story.contract.events import MoveTold
from engine.story.phases.foes import fighters
from engine.story.phases.interludes import run_interlude, run_step
from engine.story.play import Play
from engine.story.steps.choices import Locked, choice_options
from engine.story.steps.interpreter import perform
from engine.story.steps.text import narrate


def move_of(play: Play, foe: Foe) -> Move | None:
    """The move that it has picked for this round, even if that has been stopped."""
    moves = play.adventure.book.monsters[foe.kind].moves if foe.move else ()
    return next((move for move in moves if move.id == foe.move), None)


def coming(play: Play) -> list[tuple[Foe, Move]]:
    """The moves that are still to be made this round."""
    fight = play.fight
    due = (foe for foe in fight.standing if foe.move and f"foe:{foe.id}" in fight.waiting)
    return [(foe, move) for foe in due if not foe.is_stopped and (move := move_of(play, foe))]


def pick_moves(play: Play) -> None:
    fight, movers = play.fight, dict[Move, list[Foe]]()
    for foe in fight.standing:
        if not (moves := play.adventure.book.monsters[foe.kind].moves):
            continue
        play.state.actor = fighters(play)[0].id
        fight.foe, foe.move, foe.is_stopped = foe.id, "", False
        rested = [move for move in moves if move.id not in foe.cooling]
        foe.cooling = {name: rounds - 1 for name, rounds in foe.cooling.items() if rounds > 1}
        play.steps += len(moves) // 10
        if ready := [move for move in rested if move.when is None or move.when.run(play)]:
            move = play.pick_by_weight(ready, [move.weight for move in ready])
            foe.move = move.id
            foe.cooling |= {move.id: move.cooldown} if move.cooldown else {}
            movers.setdefault(move, []).append(foe)
    for move, foes in movers.items():
        for foe in foes:
            play.emit(MoveTold(foe.id, foe.name, foe.kind, move.id))
        # Those that move as one are described once, and named if others of their kind do not.
        if len(foes) < sum(other.kind == foes[0].kind for other in fight.standing):
            play.remark(f"{capital(listed(foe.name for foe in foes))}:")
        narrate(play, move.tell)
    fight.foe = ""


def make_move(play: Play, foe: Foe, move: Move) -> None:
    def make(play: Play) -> None:
        play.moving = foe
        perform(play, move)

    run_interlude(play, make)


def mover(play: Play) -> Foe | None:
    """The monster whose move is the step being run. What a move sets off is no part of it."""
    return play.moving if play.moving and play.moving.health and not play.reacting else None


def counter_options(play: Play, taken: set[str]) -> tuple[list[Option], Locked]:
    """Each counter once, however many are making its move. `taken` are other options' ids."""
    movers: dict[Move, list[Foe]] = {}
    for foe, move in coming(play):
        movers.setdefault(move, []).append(foe)
    options, locked = list[Option](), Locked()
    for move, foes in movers.items():
        offered, barred = _counters_to(play, move, foes)
        for option in offered:
            option.kind = "counter"
            option.id = f"{foes[0].kind}.{move.id}.{option.id}" if option.id in taken else option.id
            taken.add(option.id)
        options, locked = options + offered, locked + barred
    return options, locked


def _counters_to(play: Play, move: Move, foes: list[Foe]) -> tuple[list[Option], Locked]:
    """What a counter does before its check falls on the mover, so its odds may depend on which."""
    fight, offers = play.fight, []
    may_differ = play.driver.wants_odds and any(one.do and one.check for one in move.counters)
    facing = fight.foe
    try:
        for foe in foes if may_differ else foes[:1]:
            fight.foe = foe.id
            offers.append(choice_options(play, move.counters, partial(_counter, foes)))
    finally:
        fight.foe = facing
    for same in zip(*(options for options, _ in offers), strict=True):
        each = [option.odds for option in same if option.odds]
        if len({odds.chance for odds in each}) > 1:
            same[0].odds = best = max(each, key=lambda odds: odds.chance)
            best.roll += ", at the easiest target"
    return offers[0]


def _counter(foes: list[Foe], play: Play, counter: Step) -> None:
    among = [(foe, Option(foe.id, capital(foe.name), worth=foe.health)) for foe in foes]
    play.countered = foe = play.choose_among("target", "Which one?", among)
    play.fight.foe = foe.id
    try:
        run_step(play, counter)
    finally:
        play.countered = None
