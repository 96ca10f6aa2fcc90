"""Fathach in outline, for the deep check: consequences come once, and only with a fight."""

from engine.adventure.rulebook import Declarations
from engine.core import limits
from engine.core.state import Member
from engine.rules.fathach.bill import consequences_of
from engine.rules.fathach.consequences import scares
from engine.rules.fathach.keys import (
    APPROACHES,
    KILL,
    REACTIONS,
    STARTING_DICE,
    CheckKeys,
    Consequence,
    EncounterKeys,
    MonsterKeys,
)
from engine.rules.fathach.nerve import ROUTED
from engine.rules.fathach.sheet import Delver
from engine.script.declarations import (
    Effects,
    Either,
    Ends,
    Everyone,
    Falls,
    Measure,
    Moves,
    Needs,
    Repeats,
    RollsPool,
    Runs,
    Sets,
    Situation,
    Someone,
    perhaps,
    when,
)
from engine.script.scope import Code
from engine.script.vocabulary import Tag, Vocabulary
from engine.story.contract.events import AftermathEnding, MemberRevived
from engine.story.contract.requests import FightActions, MakeCheck, OpenFight
from engine.story.play import Play

_BEST = f"max({', '.join(f'dice({approach!r})' for approach in APPROACHES)})"
measures = Vocabulary()


@measures.function(reads=Measure())
def dice(play: Play, member: Member, approach: Tag) -> int:
    return member.sheet(Delver).dice(approach)


def _check(where: Situation) -> Effects:
    pool = f"max(dice({where.check.part(CheckKeys).approach!r}) + bonus, 0)"
    passing = [Needs(f"{pool} >= target"), Ends("success")]
    limit = RollsPool(f"bonus + {STARTING_DICE}")
    return [limit, Either(passing, [Needs("target > 0"), Ends("failure")])]


def _meeting(where: Situation) -> Effects:
    """A group is as unfriendly as the worst of it, and a roll can come out any way."""
    monsters = where.adventure.book.monsters
    given = {monsters[kind].part(MonsterKeys).reaction for kind in where.encounter.monsters}
    best = 0 if where.encounter.ambush else min(REACTIONS.index(r or REACTIONS[-1]) for r in given)
    reactions = REACTIONS[0 if None in given else best : best + 1]
    rout = Everyone([when("scared", [Falls(ROUTED)])])
    return [
        Either(*([Sets("reaction", repr(reaction))] for reaction in reactions)),
        when("reaction == 'hostile'", [rout]),
    ]


def _coming_true(consequence: Consequence) -> Effects:
    suffered = f"suffered({consequence.id.casefold()!r})"
    victim = Someone(
        [Needs("not fate and (not scared or total(not scared) == 0)"), Runs(consequence)]
    )
    # A second scare() in it finds a second victim.
    others = Repeats(
        [Someone([Needs("not fate and unknown('who is scared')"), Sets("scared", True)])]
    )
    lines = consequence.do
    is_twice = scares(lines) and (len(lines) > 1 or not isinstance(lines[0], Code))
    return [
        Sets(suffered, f"{suffered} + 1"),
        *([others, victim, others] if is_twice else [victim]),
    ]


def _turn(where: Situation) -> Effects:
    encounter, keys = where.encounter, where.encounter.part(EncounterKeys)
    kinds = list(dict.fromkeys(encounter.monsters))
    # A monster that wound() has killed brings none, so the next one's may take the place of its.
    living = range(len(kinds) if where.adventure.uses("wound") else 1)
    bills = [consequences_of(where.adventure, encounter, kinds[at:]) for at in living]
    bill = list(dict.fromkeys(one for each in bills for one in each.values()))
    pool, unknown = f"total(0 if scared else {_BEST})", "unknown('what the party can afford')"
    # Preparation is left out, so it must be known to raise no cost.
    is_plain = all(done.by.source.isdecimal() for done in keys.prepared)
    kills = len(encounter.monsters) if is_plain else limits.POOL
    costs = [int(one.cost.source) if one.cost.source.isdecimal() else limits.POOL for one in bill]
    won, spared = (
        Ends("victory", encounter.victory),
        Ends("spared", keys.spared or encounter.victory),
    )
    prepared = {done.consequence for done in keys.prepared} - {KILL}
    unpaid = [
        Either(
            [Needs(f"{cost} > 0 and {cost} < {limits.POOL}"), *_coming_true(one)], [Needs(unknown)]
        )
        if one.id not in prepared and one in bills[-1].values() and cost not in (0, limits.POOL)
        else perhaps("what the party can afford", *_coming_true(one))
        for one, cost in zip(bill, costs, strict=True)
    ]
    fights = Either(
        [Needs(f"{pool} >= {kills + sum(costs)}"), won],
        [*unpaid, Either([Needs(f"{pool} >= {kills} or {unknown}"), won], [spared])],
    )
    peace = [
        [Needs("reaction != 'hostile'"), Ends(outcome, step)]
        for outcome, step in (("talk", keys.talk), ("avoided", keys.avoided))
        if step
    ]
    approaches = Moves("using", 0, limits.PARTY)
    return [Either(*peace, [approaches], [approaches, fights])]


DECLARATIONS = Declarations(
    words=measures,
    rounds=False,
    built=[Moves("dice", STARTING_DICE - 1, STARTING_DICE + 1, by_dice=True)],
    events={
        MakeCheck: _check,
        OpenFight: _meeting,
        FightActions: _turn,
        AftermathEnding: [Sets("using", 0)],
        MemberRevived: [Sets("scared", False)],
    },
)
