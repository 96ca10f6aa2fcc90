"""Blood loss in outline, for the deep check. Stamina and bleeding are followed point by point."""

from engine import kit
from engine.kit import Declarations, Measure, Member, Play, Vocabulary, may
from engine.rules.blood_loss.stamina import CharacterKeys, MonsterKeys, blood_of

measures = Vocabulary()


@measures.name(reads=Measure(start=0))
def bleeding(play: Play, member: Member) -> int:
    return blood_of(member).bleed


def _draining(amount: str) -> may.Effects:
    return [
        may.Sets("body", f"body - {amount}"),
        may.when("body == 0", [may.Sets("bleeding", 0), may.Falls("dead")]),
    ]


def _opening(points: object) -> may.Effects:
    return [may.when("not fate", [may.Sets("bleeding", f"bleeding + max({points}, 0)")])]


def restoring(amount: str) -> may.Effects:
    return [may.when("body > 0", [may.Sets("body", f"body + max({amount}, 0)")])]


def _wounding(where: may.Situation) -> may.Effects:
    points = where.monster.part(MonsterKeys).bleed if where.monster else "points"
    return [*_draining("through"), *_opening(points), may.Sends(kit.Wounded)]


INJURING = [
    may.when("n == 0", _opening("bleed"), [may.Sends(kit.Blow, {"amount": "n", "points": "bleed"})])
]
_CLOTTING = [*_draining("bleeding * (bleeding + 1) // 2"), may.Sets("bleeding", 0)]

DECLARATIONS = Declarations(
    words=measures,
    pause="total(bleeding > 0) > 0",
    built=[may.Sets("max_body", CharacterKeys().stamina)],
    events={
        kit.HurtBody: _wounding,
        kit.HealBody: restoring("amount"),
        kit.TreatBody: [may.Moves("bleeding", 0, "bleeding")],
        kit.RoundEnded: [may.Everyone(_draining("bleeding"))],
        kit.AftermathEnding: [
            may.Everyone(_CLOTTING),
            may.Everyone([may.Sets("bleeding", 0)], or_out=True),
        ],
        kit.MemberRevived: [may.Sets("body", "max(body, 1)")],
    },
)
