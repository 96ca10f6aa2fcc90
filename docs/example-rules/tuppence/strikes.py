"""Three strikes, a wound module: any blow is one strike, however hard, and the third is the end."""

from engine.kit import (
    BodyTrack,
    Declarations,
    Gauge,
    Handlers,
    HealBody,
    HurtBody,
    MemberRevived,
    Mustered,
    NeedsTreatment,
    Play,
    ReadBody,
    RuleModule,
    Sheet,
    TreatBody,
    Wounded,
    define,
    may,
    take_out,
)

MOST = 3
handlers = Handlers()


@define
class Strikes(Sheet):
    key = "three-strikes"
    count: int = 0


@handlers.hears(Mustered)
def start_sheet(play: Play, mustered: Mustered) -> None:
    mustered.member.add(Strikes())


@handlers.resolves(HurtBody)
def strike(play: Play, hurt: HurtBody) -> None:
    victim = hurt.blow.victim
    strikes = victim.sheet(Strikes)
    strikes.count = min(strikes.count + 1, MOST)
    play.remark(f"Strike {strikes.count} for {victim.name}.")
    if strikes.count == MOST:
        take_out(play, victim, "struck-out")
    play.emit(Wounded(hurt.blow))


@handlers.resolves(HealBody)
@handlers.resolves(TreatBody)
def mend(play: Play, help: HealBody | TreatBody) -> None:
    strikes = help.member.sheet(Strikes)
    if help.amount > 0 and 0 < strikes.count < MOST:
        strikes.count -= 1
        play.remark(f"{help.member.name} is let off a strike.")


@handlers.resolves(NeedsTreatment)
def has_a_strike(play: Play, request: NeedsTreatment) -> bool:
    return request.member.sheet(Strikes).count > 0


@handlers.resolves(BodyTrack)
def track(play: Play, request: BodyTrack) -> tuple[int, int]:
    return MOST - request.member.sheet(Strikes).count, MOST


@handlers.resolves(ReadBody)
def gauge(play: Play, request: ReadBody) -> list[Gauge]:
    count = request.member.sheet(Strikes).count
    return [Gauge("Strikes", f"{count} of {MOST}", str(count), count, MOST, count, count / MOST)]


@handlers.hears(MemberRevived)
def one_more_chance(play: Play, revived: MemberRevived) -> None:
    strikes = play.state.cast[revived.who].sheet(Strikes)
    strikes.count = min(strikes.count, MOST - 1)


STRIKE = [may.Sets("body", "body - 1"), may.when("not body", [may.Falls("struck-out")])]
LET_OFF = [may.when("body", [may.Moves("body", "body", "body + 1")])]
DECLARATIONS = Declarations(
    events={
        HurtBody: [*STRIKE, may.Sends(Wounded)],
        HealBody: LET_OFF,
        TreatBody: LET_OFF,
        MemberRevived: [may.Sets("body", "max(body, 1)")],
    }
)

RULES = RuleModule(
    name="three-strikes",
    title="three strikes",
    role="wounds",
    handlers=[handlers],
    sheets=[Strikes],
    declares=DECLARATIONS,
    fates={"struck-out": "That is the third."},
)
