"""Resolve in outline, for the deep check. Hit points and Resolve are followed point by point."""

from engine.adventure.rulebook import Declarations
from engine.core.dice.notation import Dice
from engine.core.state import Member
from engine.rules.resolve.keys import CheckKeys, ItemKeys, MonsterKeys, SceneKeys
from engine.rules.resolve.nerve import STEADY
from engine.rules.resolve.rolls import KNAVE_STEALTH
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import STANDARD
from engine.script.declarations import (
    Effect,
    Effects,
    Either,
    Ends,
    Everyone,
    Falls,
    Measure,
    Moves,
    Needs,
    Retreats,
    Runs,
    Sends,
    Sets,
    Situation,
    Someone,
    Withdraws,
    maybe,
    perhaps,
    when,
)
from engine.script.vocabulary import Vocabulary
from engine.story.contract.body import Blow, HealBody, Hindrances, HurtBody, TreatBody, Wounded
from engine.story.contract.events import FirstSight, FoeSlain, ItemGained, ItemLost, MemberRevived
from engine.story.contract.requests import (
    FightActions,
    MakeCheck,
    MonsterAttack,
    OfferActions,
    OfferCommands,
    OfferRecovery,
    TurnOrder,
)
from engine.story.play import Play

# The least and the most that the builder can roll for hit points or Resolve.
_POINTS = 2, 26
measures = Vocabulary()


@measures.name(reads=Measure(low=1))
def max_resolve(play: Play, member: Member) -> int:
    return sheet_of(member).max_resolve


@measures.name(reads=Measure(high=1))
def has_faith(play: Play, member: Member) -> bool:
    return sheet_of(member).faith


@measures.name(reads=Measure(high=1))
def is_knave(play: Play, member: Member) -> bool:
    return sheet_of(member).calling == "knave"


@measures.name(reads=Measure(high=6))
def picks(play: Play, member: Member) -> int:
    return sheet_of(member).picks


_LEARNING = [
    Needs("picks > 0"),
    Sets("picks", "picks - 1"),
    Moves("skilled", "skilled", True, by_dice=True),
]


def _total(name: str, dice: Dice) -> Effect:
    least, most = (end if isinstance(end, int) else None for end in dice.bounds())
    return Moves(name, least, most, by_dice=True)


def _hindered(*tags: str) -> Effects:
    return [Sets("lost", "1 if bloodied else 0"), Sends(Hindrances, tags=tags)]


def _check(where: Situation) -> Effects:
    keys = where.check.part(CheckKeys)
    added = keys.attribute or f"(intelligence if skilled({keys.skill!r}) else 0)"
    knack = f" + {KNAVE_STEALTH} * is_knave" if keys.skill == "stealth" else ""
    total = f"{added}{knack} + bonus - lost"
    outcomes = Either(
        [Needs(f"20 + {total} >= target"), Ends("success")],
        [Needs(f"1 + {total} < target"), Ends("failure")],
    )
    late = [] if keys.attribute else [maybe(*_LEARNING)]
    return [*_hindered(keys.attribute or keys.skill, *keys.tags), *late, outcomes]


def stressing(where: Situation) -> Effects:
    """The Willpower check can go either way, whatever the score."""
    panic: Effects = [Sets("sequel", True)]
    if where.encounter:
        panic = [Withdraws()] if where.encounter.fled else []
    shaken = when(f"resolve < {STEADY}", [maybe(*panic)])
    loss = [Sets("resolve", "resolve - n"), when("resolve == 0", [Falls("fainted")], [shaken])]
    return [when("n > 0 and not fate", loss)]


def flight(where: Situation) -> Effects:
    if where.encounter or where.scene is None:
        return []
    panic = where.scene.part(SceneKeys).panic
    return [when("sequel", [Someone([Runs(panic) if panic else Retreats()])])]


def mending(where: Situation) -> Effects:
    return [when("foes > 0", [Moves("foes", "foes", "foes + max(n, 0)")])]


def _first_sight(where: Situation) -> Effects:
    stress = where.monster.part(MonsterKeys).stress
    return [_total("n", stress), *stressing(where)] if stress else []


def _special(where: Situation, cue: str, otherwise: Effects = ()) -> Effects:
    special = where.monster and where.monster.part(MonsterKeys).special
    if not special or special.on != cue:
        return otherwise
    return [Runs(special, special.when, otherwise)]


def _attacking(where: Situation) -> Effects:
    keys = where.monster.part(MonsterKeys)
    blow = [_total("n", keys.damage), Sends(Blow, {"amount": "n", "resist": True})]
    hit = [Needs(f"20 + {keys.attack} >= ac"), *blow, when("not fate", _special(where, "hit"))]
    return _special(where, "turn", [Either([Needs(f"1 + {keys.attack} < ac")], hit)])


def _specials(where: Situation, cue: str) -> list[Effects]:
    monsters = where.adventure.book.monsters
    each = (Situation(where.adventure, monster=monsters[k]) for k in where.encounter.monsters)
    return [effects for one in each if (effects := _special(one, cue))]


def _last_throes(where: Situation) -> Effects:
    throes = _specials(where, "death")
    if len(where.encounter.monsters) == 1:
        return [when("foes == 0", effects) for effects in throes]
    return [perhaps("which monster dies", *effects) for effects in throes]


def _praying() -> Effects:
    sharing = Everyone([Moves("resolve", "resolve", None)])
    return [Someone([Needs("has_faith and not fate"), Sets("has_faith", False)]), sharing]


def _turn(where: Situation) -> Effects:
    """Every class can do 4 damage and its Strength, so a lighter armour never stops it all."""
    monsters = where.adventure.book.monsters
    stats = [monsters[kind].part(MonsterKeys) for kind in where.encounter.monsters]
    best = "20 - lost + (intelligence if skilled('melee') or picks > 0 else 0)"
    sure = " and ".join(f"{best} >= {one.ac} and 4 + strength > {one.armour}" for one in stats)
    hit = [
        Needs(f"{sure} or unknown('whether the monsters can be hurt')"),
        Moves("foes", 0, "foes - 1"),
        Sends(FoeSlain),
        *(perhaps("which monster is struck", *struck) for struck in _specials(where, "struck")),
    ]
    attack = [*_hindered("melee", "attack", "close", "strength"), maybe(*hit)]
    flee = [
        *_hindered("athletics", "flee", "movement"),
        Needs(f"20 - lost >= {STANDARD} or unknown('whether the party can flee')"),
        Withdraws(),
    ]
    return [maybe(*_LEARNING), Either(attack, _praying(), *[flee] * bool(where.encounter.fled))]


def _changing_armour(where: Situation) -> Effects:
    suits = [item for item in where.adventure.book.items.values() if item.part(ItemKeys).armour]
    return [Moves("armour", None, None)] if suits else []


def _commands(where: Situation) -> Effects:
    return [Either([Someone(_LEARNING)], [Everyone(_changing_armour(where))])]


_AIDE = [Someone([maybe(*_LEARNING)]), Someone([Sends(TreatBody)])]

DECLARATIONS = Declarations(
    words=measures,
    built=[Moves(name, *_POINTS, by_dice=True) for name in ("max_body", "max_resolve")],
    events={
        MakeCheck: _check,
        Blow: [
            Sets("through", "amount - (armour if resist else 0)"),
            when("through > 0 and not fate", [Sends(HurtBody)]),
        ],
        HurtBody: [
            Sets("body", "body - through"),
            when("body == 0", [Falls("dead")]),
            Sends(Wounded),
        ],
        Wounded: lambda where: [when("not fate", [perhaps("a six", *_special(where, "six"))])],
        HealBody: [when("fate != 'dead'", [Sets("body", "body + amount")])],
        TreatBody: [when("fate != 'dead'", [Moves("body", "body", "body + 4", by_dice=True)])],
        MemberRevived: [Sets("body", "max(body, 1)"), Sets("resolve", "max(resolve, 1)")],
        ItemGained: _changing_armour,
        ItemLost: lambda where: [Everyone(_changing_armour(where))],
        FirstSight: _first_sight,
        TurnOrder: [],
        MonsterAttack: _attacking,
        FoeSlain: _last_throes,
        FightActions: _turn,
        OfferActions: [Needs("total(resolve < max_resolve) > 0"), *_praying()],
        OfferRecovery: [Either(_AIDE, _praying())],
        OfferCommands: _commands,
    },
)
