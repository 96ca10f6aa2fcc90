"""What the story's own rules declare, and the measures that any rule system may use."""

from collections.abc import Callable
from typing import Any

from engine.adventure.rulebook import Declarations
from engine.core.state import Member
from engine.script.declarations import (
    Effect,
    Effects,
    Measure,
    Moves,
    Needs,
    Sends,
    Sets,
    Situation,
    when,
)
from engine.script.vocabulary import Vocabulary
from engine.story.contract.body import BodyTrack
from engine.story.contract.events import CheckMade, ClueDiscovered, FoeSlain, FoeWounded
from engine.story.play import Play

measures = Vocabulary()


@measures.name(reads=Measure(high="max_body", start="max_body"))
def body(play: Play, member: Member) -> int:
    """What is left of the track that a wound module can take over."""
    return play.request(BodyTrack(member))[0]


@measures.name(reads=Measure(low=1))
def max_body(play: Play, member: Member) -> int:
    return play.request(BodyTrack(member))[1]


@measures.name(reads=Measure())
def foes(play: Play) -> int:
    """The health that the monsters in this fight have left, together."""
    return sum(foe.health for foe in play.fight.foes) if play.fighting else 0


@measures.name(reads=Measure(low=None, start=0))
def advantage(play: Play, member: Member) -> int:
    return play.advantage(member)


def gaining_advantage(where: Situation) -> Effects:
    return [Sets("advantage", "advantage + n")] if where.encounter else []


def spending_advantage(where: Situation) -> tuple[str, Effects]:
    """What advantage() adds to a roll that the rules make, and the effects that come first."""
    if not where.adventure.uses("advantage"):
        return "0", []
    return "edge", [Sets("edge", "advantage"), Sets("advantage", 0)]


def verdict(outcome: str) -> Effect:
    """Of a check that the rules make themselves. The story sends those of its own checks."""
    return Sends(CheckMade, {"outcome": repr(outcome)})


def discovering(where: Situation) -> Effects:
    """Only if something can follow from it is the first time told from the others."""
    learning: Effects = [Sets("knows(clue)", True)]
    sites = (site for code in where.adventure.codes if code.may_divide for site in code.sites)
    if where.hears(ClueDiscovered) or any(site[0] == "clues" for site in sites):
        return [when("not knows(clue)", [*learning, Sends(ClueDiscovered, {"clue": "clue"})])]
    return learning


def slaying(where: Situation) -> Effect:
    return Sends(FoeSlain, _which(where))


def _which(where: Situation) -> dict[str, str]:
    first, *others = map(repr, where.encounter.monsters)
    return ({} if others else {"foe": first}) | ({} if {*others} - {first} else {"monster": first})


def attacking(where: Situation, health: Callable[[Any], int]) -> tuple[Effects, list[Effects]]:
    """What an attack needs where some monsters are immune, and the turn in which none is made."""
    monsters = [where.adventure.book.monsters[kind] for kind in where.encounter.monsters]
    if not (immune := [monster for monster in monsters if monster.immune]):
        return [], []
    some_other = f"foes > {sum(map(health, immune))} or unknown('which monsters are left')"
    return [Needs(some_other if len(immune) < len(monsters) else False)], [[]]


def hurting(where: Situation, damage: Effect, then: Effects = (), amount: str = "") -> Effects:
    """A blow on a monster. `damage` lowers `foes`, and `then` is told before the monster falls."""
    is_alone = len(where.encounter.monsters) == 1
    fields = _which(where) | ({"health": "foes"} if is_alone else {})
    falls = "felled" if is_alone else "felled or unknown('which monster dies')"
    fields |= {"damage": amount} if amount else {}
    return [
        damage,
        Sets("felled", "foes == 0"),
        Sends(FoeWounded, fields),
        *then,
        when(falls, [slaying(where)]),
    ]


def _if_there(where: Situation, effects: Effects) -> Effects:
    kinds = dict.fromkeys(["", *where.encounter.monsters])
    is_there = " or ".join(f"monster == {kind!r}" for kind in kinds)
    if len(kinds) > 2:
        is_there = f"({is_there}) and (monster == '' or unknown('which monsters are left'))"
    return [when(f"foes > 0 and ({is_there})", effects)]


def wounding(where: Situation) -> Effects:
    """With several monsters, some of the damage may be more than its victim had left."""
    if where.encounter is None:
        return []
    is_alone = len(where.encounter.monsters) == 1
    damage = Sets("foes", "foes - n") if is_alone else Moves("foes", "foes - n", "foes")
    return [when("n > 0", _if_there(where, hurting(where, damage, amount="n")))]


def driving_off(where: Situation) -> Effects:
    if where.encounter is None:
        return []
    return _if_there(where, [Moves("foes", 0, "foes - 1" if where.encounter.monsters[1:] else 0)])


DECLARATIONS = Declarations(words=measures)
