"""Resolve in outline, for the deep check. Hit points and Resolve are followed point by point."""

from attrs import evolve

from engine import kit
from engine.core.dice.notation import Dice
from engine.kit import Declarations, Measure, Member, Play, Vocabulary, may
from engine.rules.resolve import events, nerve, rolls, tables
from engine.rules.resolve.keys import CheckKeys, ItemKeys, MonsterKeys, SceneKeys
from engine.rules.resolve.sheet import sheet_of
from engine.story.contract.declarations import attacking, hurting, spending_advantage, verdict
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
    runs = {"runs": True} if where.scene and where.scene.part(SceneKeys).panic else {}
    if where.encounter:
        panic = [may.Withdraws()] if where.encounter.fled else []
        runs = {"runs": bool(panic)}
    panicking = [may.Sends(events.Panicked, runs), may.when("can_act", panic)]
    check = may.Either([verdict("success")], [verdict("failure"), may.when("can_act", panicking)])
    shaken = may.when(f"resolve < {nerve.STEADY} and can_act", [check])
    loss = [
        may.Sets("resolve", "resolve - n"),
        may.Sends(events.ResolveLost, {"amount": "n", "left": "resolve"}),
        may.when("resolve == 0", [may.Falls("fainted")], [shaken]),
    ]
    return [may.when("n > 0 and not fate", loss)]


def _losing_hit_points(where: may.Situation) -> may.Effects:
    loss, turning = [may.Sets("body", "body - through")], []
    if where.hears(events.Bloodied):
        loss = [may.Sets("turns", "not bloodied"), *loss, may.Sets("turns", "turns and bloodied")]
        turning = [may.when("turns and bloodied", [may.Sends(events.Bloodied)])]
    return [
        *loss,
        may.Sends(events.HitPointsLost, {"amount": "through", "left": "body"}),
        may.when("body == 0", [may.Falls("dead")], turning),
        may.Sends(kit.Wounded),
    ]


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
    runs = [may.Runs(special, special.when, otherwise)]
    return runs if cue == "death" else [may.when("can_act and foes > 0", runs, otherwise)]


def _attacking(where: may.Situation) -> may.Effects:
    return _special(where, "turn", _strike(where, where.monster.part(MonsterKeys).attack, 0))


def striking(where: may.Situation) -> may.Effects:
    if not where.mover:
        return []
    return [may.when("not fate", _strike(evolve(where, monster=where.mover), "bonus", "extra"))]


def _strike(where: may.Situation, bonus: object, extra: object) -> may.Effects:
    sent = may.Sends(kit.Blow, {"amount": f"n + {extra}", "resist": True}, monster=where.monster)
    blow = [_total("n", where.monster.part(MonsterKeys).damage), sent]
    special = _special(where, "hit")
    if special and where.adventure.reactions and where.encounter.monsters[1:]:
        special = [may.perhaps("which monsters are left", *special)]
    hit = [may.Needs(f"20 + {bonus} >= ac"), *blow, *special]
    return [may.Either([may.Needs(f"1 + {bonus} < ac")], hit)]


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
    aiming, idle = attacking(where, lambda monster: monster.part(MonsterKeys).hp)
    edge, spending = spending_advantage(where)
    best = f"20 + {edge} - lost + (intelligence if skilled('melee') or picks > 0 else 0)"
    sure = " and ".join(f"{best} >= {one.ac} and 4 + strength > {one.armour}" for one in stats)
    wound = [
        *hurting(where, may.Moves("foes", 0, "foes - 1")),
        *(may.perhaps("which monster is struck", *struck) for struck in _specials(where, "struck")),
    ]
    can_hit = may.Needs(f"{sure} or unknown('whether the monsters can be hurt')")
    attack = may.maybe(can_hit, *wound)
    can_flee = f"20 + {edge} - lost >= {tables.STANDARD} or unknown('whether the party can flee')"
    fleeing = may.maybe(may.Needs(can_flee), may.Withdraws())
    if where.hears(kit.CheckMade):
        stopped = (
            [may.Needs("unknown('what armour stops')")] if any(x.armour for x in stats) else []
        )
        landing = may.when("foes > 0", [may.Either(wound, stopped)] if stopped else wound)
        lowest = min(one.ac for one in stats)
        attack = may.Either([can_hit, verdict("success"), landing], _failing(edge, lowest))
        escape = [may.Needs(can_flee), verdict("success"), may.Withdraws()]
        fleeing = may.Either(escape, _failing(edge, tables.STANDARD))
    deeds = [[*aiming, *_hindered("melee", "attack", "close", "strength"), attack]]
    deeds += [[*_hindered("athletics", "flee", "movement"), fleeing]] * bool(where.encounter.fled)
    return [may.maybe(*_LEARNING), may.Either([*spending, may.Either(*deeds)], _PRAYING, *idle)]


def _failing(edge: str, target: int) -> may.Effects:
    can_fail = f"1 + intelligence + {edge} < {target} or unknown('whether a roll can fail')"
    return [may.Needs(can_fail), verdict("failure")]


def _changing_armour(where: may.Situation) -> may.Effects:
    suits = [item for item in where.adventure.book.items.values() if item.part(ItemKeys).armour]
    return [may.Moves("armour", None, None)] if suits else []


def _commands(where: may.Situation) -> may.Effects:
    return [may.Either([may.Someone(_LEARNING)], [may.Everyone(_changing_armour(where))])]


def _recovery(where: may.Situation) -> may.Effects:
    healer, treated = [may.maybe(*_LEARNING)], [may.Someone([may.Sends(kit.TreatBody)])]
    if not where.hears(kit.CheckMade):
        return [may.Either([may.Someone(healer), *treated], _PRAYING)]
    check = may.Either([verdict("failure")], [verdict("success"), *treated])
    healer = [may.Needs("can_act and unknown('who needs treating')"), *healer, check]
    return [may.Either([may.Someone(healer)], _PRAYING)]


DECLARATIONS = Declarations(
    words=measures,
    sends=[
        *(events.HitPointsLost, events.Bloodied, events.ResolveLost, events.Panicked),
        *(kit.CheckMade, kit.FoeWounded, FoeSlain),
    ],
    built=[may.Moves(name, *_POINTS, by_dice=True) for name in ("max_body", "max_resolve")],
    events={
        kit.MakeCheck: _check,
        kit.Blow: [
            may.Sets("through", "amount - (armour if resist else 0)"),
            may.when("through > 0 and not fate", [may.Sends(kit.HurtBody)]),
        ],
        kit.HurtBody: _losing_hit_points,
        kit.Wounded: lambda where: [may.perhaps("a six", *_special(where, "six"))],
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
        OfferRecovery: _recovery,
        OfferCommands: _commands,
    },
)
