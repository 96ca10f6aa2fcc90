"""Tuppence in outline, so that the deep check can follow it."""

from engine.kit import (
    Blow,
    Declarations,
    FightActions,
    HurtBody,
    MakeCheck,
    Measure,
    Member,
    MemberRevived,
    MonsterAttack,
    Play,
    Vocabulary,
    may,
)
from tuppence.keys import MonsterKeys
from tuppence.sheet import Hero

measures = Vocabulary()


@measures.name(reads=Measure(low=0, high=3))
def pluck(play: Play, member: Member) -> int:
    return member.sheet(Hero).pluck


def turn(where: may.Situation) -> may.Effects:
    flee = [[may.Withdraws()]] if where.encounter.fled else []
    return [may.Either([], [may.Sets("foes", "foes - 1")], *flee)]


def bite(where: may.Situation) -> may.Effects:
    return [may.Sends(Blow, {"amount": where.monster.part(MonsterKeys).bite})]


CHECK = may.Either(
    [may.Needs("12 + pluck >= target"), may.Ends("success")],
    [may.Needs("2 + pluck < target"), may.Ends("failure")],
)

DECLARATIONS = Declarations(
    words=measures,
    events={
        MakeCheck: [CHECK],
        FightActions: turn,
        MonsterAttack: bite,
        Blow: [may.when("amount > 0 and not fate", [may.Sends(HurtBody, {"through": "amount"})])],
        HurtBody: [may.Sets("body", "body - through"), may.when("not body", [may.Falls("beaten")])],
        MemberRevived: [may.Sets("body", "max(body, 1)")],
    },
)
