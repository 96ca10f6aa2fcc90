"""Fathach in outline, for the deep check: consequences come once, and only with a fight."""

from engine.kit import Declarations, Measure, Member, Play, Vocabulary, limits, may
from engine.rules.fathach import consequences, events, keys, nerve
from engine.rules.fathach.bill import consequences_of
from engine.rules.fathach.sheet import Delver
from engine.script.scope import Code
from engine.script.vocabulary import Tag
from engine.story.contract.declarations import slaying
from engine.story.contract.events import (
    AftermathEnding,
    CheckMade,
    FoeSlain,
    FoeWounded,
    MemberRevived,
)
from engine.story.contract.requests import FightActions, MakeCheck, OpenFight

_BEST = f"max({', '.join(f'dice({approach!r})' for approach in keys.APPROACHES)})"
measures = Vocabulary()


@measures.function(reads=Measure())
def dice(play: Play, member: Member, approach: Tag) -> int:
    return member.sheet(Delver).dice(approach)


def _check(where: may.Situation) -> may.Effects:
    pool = f"max(dice({where.check.part(keys.CheckKeys).approach!r}) + bonus + advantage, 0)"
    passing = [may.Needs(f"{pool} >= target"), may.Ends("success")]
    limit = may.RollsPool(f"bonus + {keys.STARTING_DICE}")
    return [limit, may.Either(passing, [may.Needs("target > 0"), may.Ends("failure")])]


def _meeting(where: may.Situation) -> may.Effects:
    """A group is as unfriendly as the worst of it, and a roll can come out any way."""
    monsters = where.adventure.book.monsters
    given = {monsters[kind].part(keys.MonsterKeys).reaction for kind in where.encounter.monsters}
    moods = [keys.REACTIONS.index(reaction or keys.REACTIONS[-1]) for reaction in given]
    best = 0 if where.encounter.ambush else min(moods)
    reactions = keys.REACTIONS[0 if None in given else best : best + 1]
    rout = may.Everyone([may.when("scared", [may.Falls(nerve.ROUTED)])])
    meeting = [
        may.Either(*([may.Sets("reaction", repr(reaction))] for reaction in reactions)),
        may.Sends(events.Reacted, {"reaction": "reaction"}),
        may.when("reaction == 'hostile'", [rout]),
    ]
    return [may.when("foes > 0", meeting)]


def scaring(is_scared: bool) -> may.Effects:
    told = may.Sends(events.MemberScared if is_scared else events.MemberCalmed)
    return [may.when(f"not fate and scared != {is_scared}", [may.Sets("scared", is_scared), told])]


def _coming_true(consequence: keys.Consequence) -> may.Effects:
    suffered = f"suffered({consequence.id.casefold()!r})"
    steadiest = may.Needs("not fate and (not scared or total(not scared) == 0)")
    victim = may.Someone([steadiest, may.Runs(consequence)])
    # A second scare() in it finds a second victim.
    second = [may.Needs("not fate and unknown('who is scared')"), *scaring(True)]
    lines = consequence.do
    is_twice = consequences.scares(lines) and (len(lines) > 1 or not isinstance(lines[0], Code))
    others = [may.Repeats([may.Someone(second)])] if is_twice else []
    told = may.Sends(events.ConsequenceCameTrue, {"consequence": repr(consequence.id)})
    return [may.Sets(suffered, f"{suffered} + 1"), told, *others, victim, *others]


def _turn(where: may.Situation) -> may.Effects:
    encounter, own = where.encounter, where.encounter.part(keys.EncounterKeys)
    kinds = list(dict.fromkeys(encounter.monsters))
    # A monster that is gone already brings none, so the next one's may take the place of its.
    uses = where.adventure.uses
    living = range(len(kinds) if uses("wound") or uses("drive_off") else 1)
    bills = [consequences_of(where.adventure, encounter, kinds[at:]) for at in living]
    bill = list(dict.fromkeys(one for each in bills for one in each.values()))
    own_dice = f"max({_BEST} + advantage, 0)" if uses("advantage") else _BEST
    pool, unknown = f"total(0 if scared else {own_dice})", "unknown('what the party can afford')"
    # Preparation is left out, so it must be known to raise no cost.
    is_plain = all(done.by.source.isdecimal() for done in own.prepared)
    kills = len(encounter.monsters) if is_plain else limits.POOL
    costs = [int(one.cost.source) if one.cost.source.isdecimal() else limits.POOL for one in bill]
    won = may.Ends("victory", encounter.victory)
    spared = may.Ends("spared", own.spared or encounter.victory)
    prepared = {done.consequence for done in own.prepared} - {keys.KILL}
    unpaid = [
        may.Either(
            [may.Needs(f"{cost} > 0 and {cost} < {limits.POOL}"), *_coming_true(one)],
            [may.Needs(unknown)],
        )
        if one.id not in prepared and one in bills[-1].values() and cost not in (0, limits.POOL)
        else may.perhaps("what the party can afford", *_coming_true(one))
        for one, cost in zip(bill, costs, strict=True)
    ]
    kill = may.when("foes > 0", [may.Sets("foes", "foes - 1"), slaying(where)])
    all_dead = [kill] * len(encounter.monsters)
    some_dead = [may.Either([], [may.Needs(unknown), kill])] * (len(encounter.monsters) - 1)
    killing = may.Either([may.Needs(f"most >= {kills} or {unknown}"), *all_dead], some_dead)
    paid = [may.Needs(f"most >= {kills + sum(costs)}"), *all_dead]
    spent = [may.Everyone([may.Sets("advantage", 0)], or_out=True)] * uses("advantage")
    fights = [
        may.Sets("most", pool),
        *spent,
        may.Either(paid, [killing, *unpaid]),
        may.when("foes > 0", [spared], [won]),
    ]
    peace = [
        [may.Needs("reaction != 'hostile'"), may.Ends(outcome, step)]
        for outcome, step in (("talk", own.talk), ("avoided", own.avoided))
        if step
    ]
    approaches = may.Moves("using", 0, limits.PARTY)
    return [may.Either(*peace, [approaches], [approaches, *fights])]


DECLARATIONS = Declarations(
    words=measures,
    sends=[
        *(events.Reacted, events.ConsequenceCameTrue, events.MemberScared, events.MemberCalmed),
        *(CheckMade, FoeWounded, FoeSlain),
    ],
    rounds=False,
    built=[may.Moves("dice", keys.STARTING_DICE - 1, keys.STARTING_DICE + 1, by_dice=True)],
    events={
        MakeCheck: _check,
        OpenFight: _meeting,
        FightActions: _turn,
        AftermathEnding: [may.Sets("using", 0)],
        MemberRevived: [may.Sets("scared", False)],
    },
)
