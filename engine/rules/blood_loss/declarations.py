"""Blood loss in outline, for the deep check. Stamina and bleeding are followed point by point."""

from engine import kit
from engine.kit import Declarations, Measure, Member, Play, Vocabulary, may
from engine.rules.blood_loss import events
from engine.rules.blood_loss.stamina import CharacterKeys, MonsterKeys, blood_of

measures = Vocabulary()


@measures.name(reads=Measure(start=0))
def bleeding(play: Play, member: Member) -> int:
    return blood_of(member).bleed


def _draining(amount: str, **fields: int) -> may.Effects:
    told = may.Sends(events.StaminaLost, {"amount": "drained", "stamina": "body", **fields})
    return [
        may.Sets("drained", f"min({amount}, body)"),
        may.Sets("body", f"body - {amount}"),
        told,
        may.when("body == 0", [may.Sets("bleeding", 0), may.Falls("dead")]),
    ]


def _opening(points: object) -> may.Effects:
    told = may.Sends(events.BleedGained, {"points": f"{points}", "bleed": "bleeding"})
    opening = [may.Sets("bleeding", f"bleeding + {points}"), told]
    return [may.when(f"not fate and {points} > 0", opening)]


def restoring(amount: str) -> may.Effects:
    return [may.when("body > 0", [may.Sets("body", f"body + max({amount}, 0)")])]


def _wounding(where: may.Situation) -> may.Effects:
    points = where.monster.part(MonsterKeys).bleed if where.monster else "points"
    return [*_draining("through", turns=0), *_opening(points), may.Sends(kit.Wounded)]


INJURING = [
    may.when("n == 0", _opening("bleed"), [may.Sends(kit.Blow, {"amount": "n", "points": "bleed"})])
]
_CLOTTING = [
    may.Sets("open", "bleeding"),
    may.Sets("bleeding", 0),
    may.when("open > 0 and can_act", _draining("open * (open + 1) // 2")),
]
DECLARATIONS = Declarations(
    words=measures,
    sends=[events.StaminaLost, events.BleedGained],
    pause="total(bleeding > 0) > 0",
    built=[may.Sets("max_body", CharacterKeys().stamina)],
    events={
        kit.HurtBody: _wounding,
        kit.HealBody: restoring("amount"),
        kit.TreatBody: [may.Moves("bleeding", 0, "bleeding")],
        kit.RoundEnded: [may.Everyone([may.when("bleeding > 0", _draining("bleeding", turns=1))])],
        kit.AftermathEnding: [may.Everyone(_CLOTTING, or_out=True)],
        kit.MemberRevived: [may.Sets("body", "max(body, 1)")],
    },
)
