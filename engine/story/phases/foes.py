"""The two sides of a fight: who is in it, who is aimed at, and hurting a monster."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from engine.adventure.steps import Step
from engine.core.questions import Odds, Option
from engine.core.state import Foe, Member
from engine.core.text import capital
from engine.story.contract.events import FoeSlain, FoeWounded, MemberFled
from engine.story.contract.requests import FoeHealth
from engine.story.phases.interludes import run_step
from engine.story.play import Play


def raise_foes(play: Play, kinds: Sequence[str]) -> list[Foe]:
    """Several of one kind are numbered."""
    foes = []
    totals, numbers = Counter(kinds), Counter[str]()
    for kind in kinds:
        monster = play.adventure.book.monsters[kind]
        numbers[kind] += 1
        number = f" {numbers[kind]}" if totals[kind] > 1 else ""
        health = play.request(FoeHealth(monster))
        name = monster.name + number
        foes.append(Foe(id=kind + number, kind=kind, name=name, health=health, full_health=health))
    return foes


def fighters(play: Play) -> list[Member]:
    """The characters who can act and have not got away."""
    fled = play.fight.fled
    return [member for member in play.state.able if member.id not in fled]


def is_decided(play: Play) -> bool:
    return not play.fighting or not play.fight.standing or not fighters(play)


def withdraw(play: Play, member: Member) -> None:
    """The character leaves the fight. It ends as `fled` when nobody is left in it."""
    if member in fighters(play):
        play.fight.fled.append(member.id)
        play.emit(MemberFled(member.id))


def targets(play: Play) -> list[Foe]:
    """The living monsters that can be attacked."""
    monsters = play.adventure.book.monsters
    return [foe for foe in play.fight.standing if not monsters[foe.kind].immune]


def ask_target(play: Play, odds: Callable[[Foe], Odds]) -> Foe:
    """One of the targets. The player is asked only if there are several."""
    standing = targets(play)
    reckons = len(standing) > 1 and play.driver.wants_odds

    def option(foe: Foe) -> Option:
        detail = f"{foe.health} of {foe.full_health} left"
        chance = odds(foe) if reckons else None
        return Option(foe.id, capital(foe.name), odds=chance, detail=detail, worth=-foe.health)

    foe = play.choose_among("target", "Which one?", [(foe, option(foe)) for foe in standing])
    play.fight.foe = foe.id
    return foe


def foe_at_hand(play: Play, kind: str = "") -> Foe | None:
    """The living monster that is acting or being attacked, or else the first, if in a fight."""
    foes = [foe for foe in play.fight.standing if kind in ("", foe.kind)] if play.fighting else []
    return next((foe for foe in foes if foe.id == play.fight.foe), foes[0] if foes else None)


def wound_foe(play: Play, foe: Foe, damage: int, effects: Iterable[Step] = ()) -> None:
    """`effects` are steps that the blow sets off. They are told before the monster falls."""
    if damage <= 0 or foe.health <= 0:
        return
    foe.health = left = max(0, foe.health - damage)
    play.emit(FoeWounded(foe.id, foe.name, damage, left, monster=foe.kind))
    for effect in effects:
        run_step(play, effect)
    if not left:
        play.emit(FoeSlain(foe.id, foe.name, monster=foe.kind))


def turn_text(play: Play, member: Member) -> str:
    """Whose turn it is, and what they face."""
    foes = (" ".join([capital(x.name), *health_shown(play, x)]) for x in play.fight.standing)
    return f"{member.name}'s turn. Facing: {', '.join(foes)}."


def health_shown(play: Play, foe: Foe) -> list[str]:
    """Nothing, for one that is immune and unhurt: its health may be no part of the fight."""
    is_hidden = foe.health == foe.full_health and play.adventure.book.monsters[foe.kind].immune
    return [] if is_hidden else [f"{foe.health}/{foe.full_health}"]
