"""Tuppence in outline, so that the deep check can follow it."""

from engine.kit import (
    Blow,
    CheckMade,
    Declarations,
    FightActions,
    FoeSlain,
    FoeWounded,
    HurtBody,
    MakeCheck,
    Measure,
    Member,
    MemberRevived,
    MonsterAttack,
    Play,
    Vocabulary,
    hurting,
    may,
)
from tuppence.fights import TARGET
from tuppence.hearts import LastHeart
from tuppence.keys import MonsterKeys
from tuppence.sheet import Hero

measures = Vocabulary()


@measures.name(reads=Measure(low=0, high=3))
def pluck(play: Play, member: Member) -> int:
    return member.sheet(Hero).pluck


def verdict(outcome: str) -> may.Effect:
    return may.Sends(CheckMade, {"outcome": repr(outcome)})


def turn(where: may.Situation) -> may.Effects:
    hit = [may.when("foes > 0", hurting(where, may.Sets("foes", "foes - 1")))]
    deeds = [hit, [may.Withdraws()]] if where.encounter.fled else [hit]
    passing = [may.Needs(f"12 + pluck + edge >= {TARGET}"), verdict("success"), may.Either(*deeds)]
    failing = [may.Needs(f"2 + pluck + edge < {TARGET} or unknown('a wound')"), verdict("failure")]
    return [may.Sets("edge", "advantage"), may.Sets("advantage", 0), may.Either(passing, failing)]


def bite(where: may.Situation) -> may.Effects:
    return [may.Sends(Blow, {"amount": where.monster.part(MonsterKeys).bite})]


CHECK = may.Either(
    [may.Needs("12 + pluck + bonus + advantage >= target"), may.Ends("success")],
    [may.Needs("2 + pluck + bonus + advantage < target"), may.Ends("failure")],
)

DOWN_TO_ONE = [may.Sets("body", 1), may.Sends(LastHeart)]
DECLARATIONS = Declarations(
    words=measures,
    sends=[CheckMade, FoeWounded, FoeSlain, LastHeart],
    events={
        MakeCheck: [CHECK],
        FightActions: turn,
        MonsterAttack: bite,
        Blow: [may.when("amount > 0 and not fate", [may.Sends(HurtBody, {"through": "amount"})])],
        HurtBody: [may.when("body > through", [may.Sets("body", "body - through")], DOWN_TO_ONE)],
        LastHeart: [may.Sets("body", 0), may.Falls("beaten")],
        MemberRevived: [may.Sets("body", "max(body, 1)")],
    },
)
