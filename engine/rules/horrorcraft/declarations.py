"""Horrorcraft in outline, for the deep check.

A level only rises, and only after harm. Any pool can come up all ones, so the dice can always
spare a character from a monster or a threshold roll.
"""

from engine.adventure.rulebook import Declarations
from engine.core.state import Member
from engine.rules.horrorcraft.condition_tables import BUILT_IN
from engine.rules.horrorcraft.events import Madden
from engine.rules.horrorcraft.keys import BookKeys, CheckKeys, ItemKeys, MonsterKeys
from engine.rules.horrorcraft.pools import UNTRAINED
from engine.rules.horrorcraft.sheet import INJURY, MADNESS, sheet_of
from engine.rules.horrorcraft.skills import MOST_FLAWS, allowance
from engine.rules.horrorcraft.thresholds import FATES, SEVERITIES
from engine.script.declarations import (
    Effect,
    Effects,
    Either,
    Ends,
    Everyone,
    Falls,
    Gives,
    Measure,
    Moves,
    Needs,
    Repeats,
    RollsPool,
    Runs,
    Sends,
    Sets,
    Situation,
    Someone,
    Takes,
    Withdraws,
    maybe,
    when,
)
from engine.script.vocabulary import ItemId, Tag, Vocabulary
from engine.story.contract.body import Blow, HealBody, Hindrances, HurtBody, TreatBody, Wounded
from engine.story.contract.events import ChoiceMade, FirstSight, RoundBegan
from engine.story.contract.requests import (
    FightActions,
    MakeCheck,
    MonsterAttack,
    OfferCommands,
    OfferRecovery,
)
from engine.story.play import Play

LEVEL = Measure(low=1, start=1)
# The most dice that the builder's XP can buy in one skill.
_BEST_BUILT = 8
measures = Vocabulary()


@measures.name(reads=Measure(start=0))
def poison_turns(play: Play, member: Member) -> int:
    return sheet_of(member).poison_turns


@measures.name(reads=Measure())
def unspent(play: Play, member: Member) -> int:
    return sheet_of(member).xp


@measures.function(reads=Measure(high=1))
def fired(play: Play, gun: ItemId) -> bool:
    return any(sheet_of(member).fired.get(gun) for member in play.state.cast.values())


@measures.function(reads=Measure(high=1))
def flawed(play: Play, member: Member, tag: Tag) -> bool:
    return any(tag in tags for tags in sheet_of(member).flaws.values())


def rolled(harm: Effect, dice: str = "dice") -> Effects:
    """Each success of a pool is a tick."""
    ticks = Moves("ticks", 0, f"3 * {dice}", by_dice=True)
    return [when(f"{dice} > 0 and not fate", [RollsPool(dice), ticks, harm])]


def _resisted(landing: Effects) -> Effects:
    through = Moves("through", "0 if resist else amount", "amount", by_dice=True)
    return [when("amount > 0 and not fate", [through, when("through > 0", landing)])]


def _special(where: Situation) -> Effects:
    special = where.monster and where.monster.part(MonsterKeys).special
    return [maybe(Runs(special))] if special else []


def _landing(gauge: str, special: Effects = ()) -> Effects:
    """A fate needs three successes for each severity, and a die gives at most three."""
    falls = [
        [Needs(f"{gauge} >= {SEVERITIES.index(severity)}"), Falls(fate)]
        for (which, severity), fate in FATES.items()
        if which == gauge
    ]
    ticks = f"{gauge}_ticks"
    rise: list[Effect] = [Moves(gauge, f"{gauge} + 1", f"{gauge} + through", by_dice=True)]
    rise += [Moves(ticks, 0, None)]
    if special:
        # It may follow each of several rises, and a blow in it has a `through` of its own.
        again = [Moves(gauge, f"{gauge} + 1", None), Moves(ticks, 0, None)]
        rise += [*special, Repeats([*again, *special]), maybe(*again)]
    return [
        Either([Moves(ticks, f"{ticks} + 1", f"{ticks} + through")], [*rise, Either([], *falls)])
    ]


def _hindering(where: Situation) -> Effects:
    """A gauge holds at most two conditions of each severity."""
    own = where.adventure.book.part(BookKeys).conditions
    most = 0
    for (gauge, severity), entries in BUILT_IN.items():
        table = getattr(own.get(gauge), severity, None) or entries
        most += 2 * max(entry.penalty.get(tag, 0) for entry in table for tag in where.tags)
    losing = Moves("lost", "lost", f"lost + {most}")
    return [when("injury > 1 or madness > 1", [losing])] if most > 0 else []


def _check(where: Situation) -> Effects:
    keys = where.check.part(CheckKeys)
    tags = (keys.skill, *keys.tags)
    dice = f"max(skill({keys.skill!r}), madness)" if keys.mythos else f"skill({keys.skill!r})"
    flaw = " or ".join(f"flawed({tag!r})" for tag in tags)
    pool = f"(1 if {flaw} else max({dice} + bonus - lost, 1))"

    def scored(outcome: str, least: object, most: str, sixes: int | None = None) -> Effects:
        """Each success that the pool has no die for is a third of a six."""
        fewest = f"max({sixes or 0}, (successes - {pool} + 1) // 2)"
        criticals = Moves("criticals", fewest, 0 if sixes == 0 else "successes // 3", by_dice=True)
        return [Moves("successes", least, most, by_dice=True), criticals, Ends(outcome)]

    if keys.against:
        passes = [scored("critical", 3, f"3 * {pool}", 1), scored("success", 0, pool, 0)]
        level = f"min(3 * {pool}, 3 * max(against, 0))"
        others = [
            [Needs("against > 0 or not can_tie"), *scored("failure", 0, level)],
            [Needs("can_tie"), *scored("tie", 0, level)],
        ]
    else:
        passes = [
            [
                Needs(f"3 * {pool} >= target"),
                *scored("critical", "max(target, 3)", f"3 * {pool}", 1),
            ],
            [Needs(f"{pool} >= target"), *scored("success", "max(target, 0)", pool, 0)],
        ]
        others = [[Needs("target > 0"), *scored("failure", 0, f"min(target - 1, 3 * {pool})")]]
    hindrances = [Sets("lost", 0), Sends(Hindrances, tags=tags)]
    limits = [RollsPool(f"bonus + {UNTRAINED}"), RollsPool("against")]
    return [*limits, *hindrances, Either(*passes, *others)]


def _frightening(where: Situation) -> Effects:
    fear = where.monster.part(MonsterKeys).fear
    return rolled(Sends(Madden, {"amount": "ticks", "resist": True}), str(fear))


def _attacking(where: Situation) -> Effects:
    blow = Sends(Blow, {"amount": "ticks", "resist": True})
    return rolled(blow, str(where.monster.part(MonsterKeys).attack))


POISONING = [
    when("ticks > 0 and turns > 0 and not fate", [Sets("poison_turns", "max(poison_turns, turns)")])
]


def _poison(where: Situation) -> Effects:
    if not where.adventure.uses("poison"):
        return []
    dose = [Moves("ticks", 1, None), Sends(Blow, {"amount": "ticks", "resist": True})]
    return [Everyone([when("poison_turns > 0", [Sets("poison_turns", "poison_turns - 1"), *dose])])]


def _round(where: Situation) -> Effects:
    monsters = [where.adventure.book.monsters[kind] for kind in where.encounter.monsters]
    greater = [monster for monster in monsters if monster.part(MonsterKeys).greater]
    fear = [Everyone([Sends(FirstSight, monster=monster)]) for monster in greater]
    return [when("round > 1", fear), *_poison(where)]


def _reloading(where: Situation) -> list[Effects]:
    items = where.adventure.book.items.values()
    return [
        [
            Needs(f"fired({gun.id!r}) and has({gun.id!r}) and has({keys.ammo!r})"),
            Moves("rounds", 1, keys.capacity),
            Takes(repr(keys.ammo), "rounds"),
            Moves(f"fired({gun.id!r})", False, True),
        ]
        for gun in items
        if (keys := gun.part(ItemKeys)).ammo
    ]


_ANY_ROLL = [Moves("successes", 0, None), Moves("criticals", 0, None)]


def _turn(where: Situation) -> Effects:
    book, encounter = where.adventure.book, where.encounter
    criticals = [
        *((f"has({item.id!r})", item.part(ItemKeys).critical) for item in book.items.values()),
        *((True, book.monsters[k].part(MonsterKeys).critical) for k in set(encounter.monsters)),
    ]
    steps = [[Needs(condition), Runs(step)] for condition, step in criticals if step]
    guns = [repr(item.id) for item in book.items.values() if item.part(ItemKeys).capacity]
    firing = [Either([], *([Needs(f"has({x})"), Sets(f"fired({x})", True)] for x in guns))]
    hit = [Moves("foes", 0, "foes - 1"), Repeats([Either([], *steps), Moves("foes", 0, "foes")])]
    fleeing = [[*_ANY_ROLL, Withdraws()]] if encounter.fled else []
    return [Either([*firing, maybe(*hit)], _ANY_ROLL, *fleeing, *_reloading(where))]


def _recovery(where: Situation) -> Effects:
    treating = [*_ANY_ROLL, Someone([Sends(TreatBody), maybe(Sets("poison_turns", 0))])]
    training = [Moves("skill", "skill", "skill + unspent"), Moves("unspent", 0, "unspent - 1")]
    return [Either(treating, [Someone([Needs("unspent > 0"), *training])], *_reloading(where))]


def _built(where: Situation) -> Effects:
    characters = where.adventure.book.characters.values()
    kits = dict.fromkeys([(), *(one.items for one in characters if one.playable)])
    return [
        Moves("skill", UNTRAINED, _BEST_BUILT, by_dice=True),
        Moves("unspent", 0, allowance(MOST_FLAWS), by_dice=True),
        Either(*([Gives(repr(item)) for item in kit] for kit in kits)),
    ]


DECLARATIONS = Declarations(
    words=measures,
    built=_built,
    events={
        MakeCheck: _check,
        Hindrances: _hindering,
        Blow: _resisted([Sends(HurtBody)]),
        HurtBody: lambda where: _landing(INJURY, _special(where)),
        Wounded: lambda where: [when("not fate", _special(where))],
        HealBody: [Sets("injury_ticks", "injury_ticks - amount")],
        TreatBody: [Moves("injury_ticks", 0, "injury_ticks")],
        Madden: _resisted(_landing(MADNESS)),
        FirstSight: _frightening,
        MonsterAttack: _attacking,
        RoundBegan: _round,
        ChoiceMade: _poison,
        FightActions: _turn,
        OfferRecovery: _recovery,
        OfferCommands: lambda where: [Either([], *_reloading(where))],
    },
)
