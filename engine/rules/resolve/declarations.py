"""Resolve in outline, for the deep check. Hit points and Resolve are followed point by point."""

from engine import kit
from engine.core.dice.notation import Dice
from engine.kit import Declarations, Measure, Member, Play, Vocabulary, may
from engine.rules.resolve import nerve, rolls, tables
from engine.rules.resolve.keys import CheckKeys, ItemKeys, MonsterKeys, SceneKeys
from engine.rules.resolve.sheet import sheet_of
from engine.story.contract.events import FirstSight, FoeSlain, ItemGained, ItemLost
from engine.story.contract.requests import OfferActions, OfferCommands, OfferRecovery, TurnOrder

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
    may.Needs("picks > 0"),
    may.Sets("picks", "picks - 1"),
    may.Moves("skilled", "skilled", True, by_dice=True),
]
_PRAYING = [
    may.Someone([may.Needs("has_faith and not fate"), may.Sets("has_faith", False)]),
    may.Everyone([may.Moves("resolve", "resolve", None)]),
]


def _total(name: str, dice: Dice) -> may.Effect:
    least, most = (end if isinstance(end, int) else None for end in dice.bounds())
    return may.Moves(name, least, most, by_dice=True)


def _hindered(*tags: str) -> may.Effects:
    return [may.Sets("lost", "1 if bloodied else 0"), may.Sends(kit.Hindrances, tags=tags)]


def _check(where: may.Situation) -> may.Effects:
    keys = where.check.part(CheckKeys)
    added = keys.attribute or f"(intelligence if skilled({keys.skill!r}) else 0)"
    knack = f" + {rolls.KNAVE_STEALTH} * is_knave" if keys.skill == "stealth" else ""
    total = f"{added}{knack} + bonus + advantage - lost"
    outcomes = may.Either(
        [may.Needs(f"20 + {total} >= target"), may.Ends("success")],
        [may.Needs(f"1 + {total} < target"), may.Ends("failure")],
    )
    late = [] if keys.attribute else [may.maybe(*_LEARNING)]
    return [*_hindered(keys.attribute or keys.skill, *keys.tags), *late, outcomes]


def stressing(where: may.Situation) -> may.Effects:
    """The Willpower check can go either way, whatever the score."""
    panic: may.Effects = [may.Sets("sequel", True)]
    if where.encounter:
        panic = [may.Withdraws()] if where.encounter.fled else []
    shaken = may.when(f"resolve < {nerve.STEADY}", [may.maybe(*panic)])
    result = may.when("resolve == 0", [may.Falls("fainted")], [shaken])
    return [may.when("n > 0 and not fate", [may.Sets("resolve", "resolve - n"), result])]


def flight(where: may.Situation) -> may.Effects:
    if where.encounter or where.scene is None:
        return []
    panic = where.scene.part(SceneKeys).panic
    return [may.when("sequel", [may.Someone([may.Runs(panic) if panic else may.Retreats()])])]


def mending(where: may.Situation) -> may.Effects:
    return [may.when("foes > 0", [may.Moves("foes", "foes", "foes + max(n, 0)")])]


def _first_sight(where: may.Situation) -> may.Effects:
    stress = where.monster.part(MonsterKeys).stress
    return [_total("n", stress), *stressing(where)] if stress else []


def _special(where: may.Situation, cue: str, otherwise: may.Effects = ()) -> may.Effects:
    special = where.monster and where.monster.part(MonsterKeys).special
    if not special or special.on != cue:
        return otherwise
    return [may.Runs(special, special.when, otherwise)]


def _attacking(where: may.Situation) -> may.Effects:
    keys = where.monster.part(MonsterKeys)
    blow = [_total("n", keys.damage), may.Sends(kit.Blow, {"amount": "n", "resist": True})]
    special = may.when("not fate", _special(where, "hit"))
    hit = [may.Needs(f"20 + {keys.attack} >= ac"), *blow, special]
    return _special(where, "turn", [may.Either([may.Needs(f"1 + {keys.attack} < ac")], hit)])


def _specials(where: may.Situation, cue: str) -> list[may.Effects]:
    monsters = where.adventure.book.monsters
    each = (may.Situation(where.adventure, monster=monsters[k]) for k in where.encounter.monsters)
    return [effects for one in each if (effects := _special(one, cue))]


def _last_throes(where: may.Situation) -> may.Effects:
    throes = _specials(where, "death")
    if len(where.encounter.monsters) == 1:
        return [may.when("foes == 0", effects) for effects in throes]
    return [may.perhaps("which monster dies", *effects) for effects in throes]


def _turn(where: may.Situation) -> may.Effects:
    """Every class can do 4 damage and its Strength, so a lighter armour never stops it all."""
    monsters = where.adventure.book.monsters
    stats = [monsters[kind].part(MonsterKeys) for kind in where.encounter.monsters]
    best = "20 - lost + (intelligence if skilled('melee') or picks > 0 else 0)"
    sure = " and ".join(f"{best} >= {one.ac} and 4 + strength > {one.armour}" for one in stats)
    hit = [
        may.Needs(f"{sure} or unknown('whether the monsters can be hurt')"),
        may.Moves("foes", 0, "foes - 1"),
        may.Sends(FoeSlain),
        *(may.perhaps("which monster is struck", *struck) for struck in _specials(where, "struck")),
    ]
    attack = [*_hindered("melee", "attack", "close", "strength"), may.maybe(*hit)]
    flee = [
        *_hindered("athletics", "flee", "movement"),
        may.Needs(f"20 - lost >= {tables.STANDARD} or unknown('whether the party can flee')"),
        may.Withdraws(),
    ]
    fleeing = [flee] if where.encounter.fled else []
    return [may.maybe(*_LEARNING), may.Either(attack, _PRAYING, *fleeing)]


def _changing_armour(where: may.Situation) -> may.Effects:
    suits = [item for item in where.adventure.book.items.values() if item.part(ItemKeys).armour]
    return [may.Moves("armour", None, None)] if suits else []


def _commands(where: may.Situation) -> may.Effects:
    return [may.Either([may.Someone(_LEARNING)], [may.Everyone(_changing_armour(where))])]


_AIDE = [may.Someone([may.maybe(*_LEARNING)]), may.Someone([may.Sends(kit.TreatBody)])]

DECLARATIONS = Declarations(
    words=measures,
    built=[may.Moves(name, *_POINTS, by_dice=True) for name in ("max_body", "max_resolve")],
    events={
        kit.MakeCheck: _check,
        kit.Blow: [
            may.Sets("through", "amount - (armour if resist else 0)"),
            may.when("through > 0 and not fate", [may.Sends(kit.HurtBody)]),
        ],
        kit.HurtBody: [
            may.Sets("body", "body - through"),
            may.when("body == 0", [may.Falls("dead")]),
            may.Sends(kit.Wounded),
        ],
        kit.Wounded: lambda where: [
            may.when("not fate", [may.perhaps("a six", *_special(where, "six"))])
        ],
        kit.HealBody: [may.when("fate != 'dead'", [may.Sets("body", "body + amount")])],
        kit.TreatBody: [
            may.when("fate != 'dead'", [may.Moves("body", "body", "body + 4", by_dice=True)])
        ],
        kit.MemberRevived: [
            may.Sets("body", "max(body, 1)"),
            may.Sets("resolve", "max(resolve, 1)"),
        ],
        ItemGained: _changing_armour,
        ItemLost: lambda where: [may.Everyone(_changing_armour(where))],
        FirstSight: _first_sight,
        TurnOrder: [],
        kit.MonsterAttack: _attacking,
        FoeSlain: _last_throes,
        kit.FightActions: _turn,
        OfferActions: [may.Needs("total(resolve < max_resolve) > 0"), *_PRAYING],
        OfferRecovery: [may.Either(_AIDE, _PRAYING)],
        OfferCommands: _commands,
    },
)
