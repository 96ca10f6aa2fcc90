"""Horrorcraft in outline, for the deep check.

A level only rises, and only after harm. Any pool can come up all ones, so the dice can always
spare a character from a monster or a threshold roll.
"""

from engine import kit
from engine.kit import Declarations, Measure, Member, Play, Vocabulary, may
from engine.rules.horrorcraft import conditions, events, pools, skills, thresholds
from engine.rules.horrorcraft.keys import CheckKeys, ItemKeys, MonsterKeys
from engine.rules.horrorcraft.sheet import INJURY, MADNESS, sheet_of
from engine.script.vocabulary import ItemId, Tag
from engine.story.contract.declarations import attacking, hurting, spending_advantage, verdict
from engine.story.contract.events import ChoiceMade, FirstSight, RoundBegan
from engine.story.contract.requests import OfferCommands, OfferRecovery

LEVEL = Measure(low=1, start=1)
# The most dice that the builder's XP can buy in one skill.
_BEST_BUILT = 8
_BLOW = may.Sends(kit.Blow, {"amount": "ticks", "resist": True})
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


def rolled(harm: may.Effect, dice: str = "dice") -> may.Effects:
    """Each success of a pool is a tick."""
    ticks = may.Moves("ticks", 0, f"3 * {dice}", by_dice=True)
    return [may.when(f"{dice} > 0 and not fate", [may.RollsPool(dice), ticks, harm])]


def _resisted(landing: may.Effects) -> may.Effects:
    through = may.Moves("through", "0 if resist else amount", "amount", by_dice=True)
    return [may.when("amount > 0 and not fate", [through, may.when("through > 0", landing)])]


def _special(where: may.Situation) -> may.Effects:
    special = where.monster and where.monster.part(MonsterKeys).special
    return [may.maybe(may.Needs("can_act and foes > 0"), may.Runs(special))] if special else []


def _suffering(where: may.Situation, gauge: str, special: may.Effects) -> may.Effects:
    """A condition that is held already is not gained again. The built-in tables never run out."""
    book = where.adventure.book
    tables = conditions.BUILT_IN.items()
    is_new = not special and all(conditions.table_for(book, *key) is own for key, own in tables)
    gained = may.Sends(events.ConditionGained, {"gauge": repr(gauge), "severity": "severity"})
    holds = f"{is_new} or {gauge} == 2 or unknown('which condition comes')"
    return [may.when(holds, [gained]), *special]


def _rising(where: may.Situation, gauge: str, special: may.Effects) -> may.Effects:
    """Level by level, for a story that hears what each brings."""
    ticks, fields = f"{gauge}_ticks", {"gauge": repr(gauge), "level": "reached"}
    severities = (
        [may.Needs(f"{gauge} >= {least}"), may.Sets("severity", repr(severity))]
        for least, severity in enumerate(events.SEVERITIES)
    )
    suffered = _suffering(where, gauge, special)
    result = [may.when("severity == 'minor' or severity == 'severe'", suffered)]
    for (which, severity), fate in thresholds.FATES.items():
        result += [may.when(f"severity == {severity!r}", [may.Falls(fate)])] * (which == gauge)
    threshold = [
        may.Either(*severities),
        may.Sends(events.ThresholdRoll, fields | {"severity": "severity"}),
        may.when("not fate", result),
    ]
    rise = [
        may.Needs("unlanded > 0 and not fate"),
        may.Sets("unlanded", "unlanded - 1"),
        may.Sets(gauge, f"{gauge} + 1"),
        may.Sets(ticks, 0),
        may.Sets("reached", gauge),
        may.Sends(events.LevelRose, fields),
        may.when("not fate", threshold),
    ]
    rest = may.Moves(ticks, f"{ticks} + (1 if unlanded == through else 0)", f"{ticks} + unlanded")
    return [may.Sets("unlanded", "through"), may.Repeats(rise), may.when("not fate", [rest])]


def _gaining(where: may.Situation, gauge: str, special: may.Effects = ()) -> may.Effects:
    if where.hears(events.LevelRose, events.ThresholdRoll, events.ConditionGained):
        landing = _rising(where, gauge, special)
    else:
        landing = _landing(gauge, special)
    if not where.hears(events.TickGained):
        return landing
    gained = may.Sends(events.TickGained, {"gauge": repr(gauge), "ticks": "through"})
    return [gained, may.when("not fate", landing)]


def _landing(gauge: str, special: may.Effects) -> may.Effects:
    """A fate needs three successes for each severity, and a die gives at most three."""
    falls = [
        [may.Needs(f"{gauge} >= {thresholds.SEVERITIES.index(severity)}"), may.Falls(fate)]
        for (which, severity), fate in thresholds.FATES.items()
        if which == gauge
    ]
    ticks = f"{gauge}_ticks"
    rise: list[may.Effect] = [may.Moves(gauge, f"{gauge} + 1", f"{gauge} + through", by_dice=True)]
    rise += [may.Moves(ticks, 0, None)]
    if special:
        # It may follow each of several rises, and a blow in it has a `through` of its own.
        again = [may.Moves(gauge, f"{gauge} + 1", None), may.Moves(ticks, 0, None)]
        rise += [*special, may.Repeats([*again, *special]), may.maybe(*again)]
    short = [may.Moves(ticks, f"{ticks} + 1", f"{ticks} + through")]
    return [may.Either(short, [*rise, may.Either([], *falls)])]


def _hindering(where: may.Situation) -> may.Effects:
    """A gauge holds at most two conditions of each severity."""
    most = 0
    for gauge, severity in conditions.BUILT_IN:
        table = conditions.table_for(where.adventure.book, gauge, severity)
        most += 2 * max(entry.penalty.get(tag, 0) for entry in table for tag in where.tags)
    losing = may.Moves("lost", "lost", f"lost + {most}")
    return [may.when("injury > 1 or madness > 1", [losing])] if most > 0 else []


def _check(where: may.Situation) -> may.Effects:
    keys = where.check.part(CheckKeys)
    tags = (keys.skill, *keys.tags)
    dice = f"max(skill({keys.skill!r}), madness)" if keys.mythos else f"skill({keys.skill!r})"
    flaw = " or ".join(f"flawed({tag!r})" for tag in tags)
    pool = f"(1 if {flaw} else max({dice} + bonus + advantage - lost, 1))"

    def scored(outcome: str, least: object, most: str, sixes: int | None = None) -> may.Effects:
        """Each success that the pool has no die for is a third of a six."""
        fewest = f"max({sixes or 0}, (successes - {pool} + 1) // 2)"
        most_sixes = 0 if sixes == 0 else "successes // 3"
        criticals = may.Moves("criticals", fewest, most_sixes, by_dice=True)
        return [may.Moves("successes", least, most, by_dice=True), criticals, may.Ends(outcome)]

    if keys.against:
        passes = [scored("critical", 3, f"3 * {pool}", 1), scored("success", 0, pool, 0)]
        level = f"min(3 * {pool}, 3 * max(against, 0))"
        others = [
            [may.Needs("against > 0 or not can_tie"), *scored("failure", 0, level)],
            [may.Needs("can_tie"), *scored("tie", 0, level)],
        ]
    else:
        critical = scored("critical", "max(target, 3)", f"3 * {pool}", 1)
        passes = [
            [may.Needs(f"3 * {pool} >= target"), *critical],
            [may.Needs(f"{pool} >= target"), *scored("success", "max(target, 0)", pool, 0)],
        ]
        others = [[may.Needs("target > 0"), *scored("failure", 0, f"min(target - 1, 3 * {pool})")]]
    hindrances = [may.Sets("lost", 0), may.Sends(kit.Hindrances, tags=tags)]
    limits = [may.RollsPool(f"bonus + {pools.UNTRAINED}"), may.RollsPool("against")]
    return [*limits, *hindrances, may.Either(*passes, *others)]


def _frightening(where: may.Situation) -> may.Effects:
    fear = where.monster.part(MonsterKeys).fear
    fields = {"source": repr(where.monster.id), "name": repr(where.monster.name)}
    attack = may.Sends(events.FearAttack, fields | {"dice": fear, "resist": True})
    return [may.when("in_fight", [attack])] if fear else []


def fearing(where: may.Situation) -> may.Effects:
    fields = {"dice": "dice", "resist": "resist", "name": "''"}
    fields |= {} if where.encounter else {"source": "here"}
    return [may.when("dice > 0 and not fate", [may.Sends(events.FearAttack, fields)])]


def _attacking(where: may.Situation) -> may.Effects:
    return rolled(_BLOW, str(where.monster.part(MonsterKeys).attack))


def _poison(where: may.Situation) -> may.Effects:
    if not where.adventure.uses("poison"):
        return []
    dose = [may.Sets("poison_turns", "poison_turns - 1"), may.Moves("ticks", 1, None), _BLOW]
    return [may.Everyone([may.when("poison_turns > 0", dose)])]


def _round(where: may.Situation) -> may.Effects:
    monsters = [where.adventure.book.monsters[kind] for kind in where.encounter.monsters]
    greater = [monster for monster in monsters if monster.part(MonsterKeys).greater]
    stands = "foes > 0" + " and unknown('which monsters are left')" * (len(monsters) > 1)
    sights = (may.when(stands, [may.Sends(FirstSight, monster=monster)]) for monster in greater)
    fear = [may.Everyone([sight]) for sight in sights]
    return [may.when("round > 1", fear), *_poison(where)]


def _reloading(where: may.Situation) -> list[may.Effects]:
    items = where.adventure.book.items.values()
    return [
        [
            may.Needs(f"fired({gun.id!r}) and has({gun.id!r}) and has({keys.ammo!r})"),
            may.Moves("rounds", 1, keys.capacity),
            may.Takes(repr(keys.ammo), "rounds"),
            may.Moves(f"fired({gun.id!r})", False, True),
        ]
        for gun in items
        if (keys := gun.part(ItemKeys)).ammo
    ]


_ANY_ROLL = [may.Moves("successes", 0, None), may.Moves("criticals", 0, None)]


def _contests(where: may.Situation) -> list[may.Effects]:
    """Fleeing, and breaking free."""
    flees, holds = where.encounter.fled, where.adventure.uses("grapple")
    if not where.hears(kit.CheckMade):
        return [_ANY_ROLL, *[[*_ANY_ROLL, may.Withdraws()]] * bool(flees)]
    monsters = where.adventure.book.monsters
    is_slow = not all(monsters[kind].part(MonsterKeys).speed for kind in where.encounter.monsters)
    wins = may.Either([verdict("success")], [verdict("critical")])
    caught = [may.Needs(f"{not is_slow} or unknown('the pursuit')"), verdict("failure")]
    fleeing = may.Either([wins, may.Withdraws()], [verdict("tie")], caught)
    breaking = [may.Needs("unknown('who is held')"), may.Either([wins], [verdict("failure")])]
    return [*[[*_ANY_ROLL, fleeing]] * bool(flees), *[[*_ANY_ROLL, *breaking]] * holds]


def _turn(where: may.Situation) -> may.Effects:
    book, encounter = where.adventure.book, where.encounter
    criticals = [
        *((f"has({item.id!r})", item.part(ItemKeys).critical) for item in book.items.values()),
        *((True, book.monsters[k].part(MonsterKeys).critical) for k in set(encounter.monsters)),
    ]
    steps = [[may.Needs(condition), may.Runs(step)] for condition, step in criticals if step]
    guns = [repr(item.id) for item in book.items.values() if item.part(ItemKeys).capacity]
    firing = [[may.Needs(f"has({gun})"), may.Sets(f"fired({gun})", True)] for gun in guns]
    damage = may.Moves("foes", 0, "foes - 1")
    if where.hears(kit.FoeWounded, kit.FoeSlain):
        critical = [may.Repeats([may.Either(*steps)])] if steps else []
        again = "shot" if guns else "False"
        hit = [may.Needs(f"foes > 0 and in_fight and (not hits or {again})"), may.Sets("hits", 1)]
        hitting = [may.Sets("hits", 0), may.Repeats([*hit, *hurting(where, damage, critical)])]
        firing = [[may.Sets("shot", False)], *([*each, may.Sets("shot", True)] for each in firing)]
        attack = [may.Either(*firing), *hitting]
    else:
        effects = may.Repeats([may.Either([], *steps), may.Moves("foes", 0, "foes")])
        attack = [may.Either([], *firing), may.maybe(damage, effects)]
    aiming, idle = attacking(where, lambda monster: monster.part(MonsterKeys).health)
    rolling = [*spending_advantage(where)[1], may.Either([*aiming, *attack], *_contests(where))]
    return [may.Either(rolling, *idle, *_reloading(where))]


def _recovery(where: may.Situation) -> may.Effects:
    treated = may.Someone([may.Sends(kit.TreatBody), may.maybe(may.Sets("poison_turns", 0))])
    learning = may.Moves("skill", "skill", "skill + unspent")
    training = [may.Needs("unspent > 0"), learning, may.Moves("unspent", 0, "unspent - 1")]
    return [may.Either([*_ANY_ROLL, treated], [may.Someone(training)], *_reloading(where))]


def _built(where: may.Situation) -> may.Effects:
    characters = where.adventure.book.characters.values()
    kits = dict.fromkeys([(), *(one.items for one in characters if one.playable)])
    return [
        may.Moves("skill", pools.UNTRAINED, _BEST_BUILT, by_dice=True),
        may.Moves("unspent", 0, skills.allowance(skills.MOST_FLAWS), by_dice=True),
        may.Either(*([may.Gives(repr(item)) for item in kit] for kit in kits)),
    ]


DECLARATIONS = Declarations(
    words=measures,
    built=_built,
    of_last_check=("successes", "criticals"),
    sends=[
        *(events.FearAttack, events.TickGained, events.LevelRose, events.ThresholdRoll),
        *(events.ConditionGained, kit.CheckMade, kit.FoeWounded, kit.FoeSlain),
    ],
    events={
        kit.MakeCheck: _check,
        kit.Hindrances: _hindering,
        kit.Blow: _resisted([may.Sends(kit.HurtBody)]),
        kit.HurtBody: lambda where: _gaining(where, INJURY, _special(where)),
        kit.Wounded: lambda where: [may.when("not fate", _special(where))],
        kit.HealBody: [may.Sets("injury_ticks", "injury_ticks - amount")],
        kit.TreatBody: [may.Moves("injury_ticks", 0, "injury_ticks")],
        events.FearAttack: rolled(may.Sends(events.Madden, {"amount": "ticks"})),
        events.Madden: lambda where: _resisted(_gaining(where, MADNESS)),
        FirstSight: _frightening,
        kit.MonsterAttack: _attacking,
        RoundBegan: _round,
        ChoiceMade: _poison,
        kit.FightActions: _turn,
        OfferRecovery: _recovery,
        OfferCommands: lambda where: [may.Either([], *_reloading(where))],
    },
)
