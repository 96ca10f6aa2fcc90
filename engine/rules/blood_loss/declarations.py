"""Blood loss in outline, for the deep check. Stamina and bleeding are followed point by point."""

from engine.adventure.rulebook import Declarations
from engine.core.state import Member
from engine.rules.blood_loss.keys import CharacterKeys, MonsterKeys
from engine.rules.blood_loss.sheet import blood_of
from engine.script.declarations import (
    Effects,
    Everyone,
    Falls,
    Measure,
    Moves,
    Sends,
    Sets,
    Situation,
    when,
)
from engine.script.vocabulary import Vocabulary
from engine.story.contract.body import Blow, HealBody, HurtBody, TreatBody, Wounded
from engine.story.contract.events import AftermathEnding, MemberRevived, RoundEnded
from engine.story.play import Play

measures = Vocabulary()


@measures.name(reads=Measure(start=0))
def bleeding(play: Play, member: Member) -> int:
    return blood_of(member).bleed


def _draining(amount: str) -> Effects:
    return [
        Sets("body", f"body - {amount}"),
        when("body == 0", [Sets("bleeding", 0), Falls("dead")]),
    ]


def _opening(points: object) -> Effects:
    return [when("not fate", [Sets("bleeding", f"bleeding + max({points}, 0)")])]


def restoring(amount: str) -> Effects:
    return [when("body > 0", [Sets("body", f"body + max({amount}, 0)")])]


def _wounding(where: Situation) -> Effects:
    points = where.monster.part(MonsterKeys).bleed if where.monster else "points"
    return [*_draining("through"), *_opening(points), Sends(Wounded)]


INJURING = [when("n == 0", _opening("bleed"), [Sends(Blow, {"amount": "n", "points": "bleed"})])]
_CLOTTING = [*_draining("bleeding * (bleeding + 1) // 2"), Sets("bleeding", 0)]

DECLARATIONS = Declarations(
    words=measures,
    pause="total(bleeding > 0) > 0",
    built=[Sets("max_body", CharacterKeys().stamina)],
    events={
        HurtBody: _wounding,
        HealBody: restoring("amount"),
        TreatBody: [Moves("bleeding", 0, "bleeding")],
        RoundEnded: [Everyone(_draining("bleeding"))],
        AftermathEnding: [Everyone(_CLOTTING), Everyone([Sets("bleeding", 0)], or_out=True)],
        MemberRevived: [Sets("body", "max(body, 1)")],
    },
)
