"""Being Scared: it takes a character's dice out of a fight, and a forced fight routs them."""

from engine.kit import Gauge, Handlers, Member, MemberRevived, Play, ReadMind, take_out
from engine.rules.fathach.sheet import Delver, meeting_of

ROUTED = "routed"
handlers = Handlers()


def is_scared(member: Member) -> bool:
    return member.sheet(Delver).scared


def steady(play: Play) -> list[Member]:
    """The characters who would add dice to a fight."""
    return [member for member in play.state.able if not is_scared(member)]


def rout_the_scared(play: Play) -> None:
    for member in play.state.members:
        if is_scared(member) and member in play.state.able:
            meeting_of(play.state).routed.append(member.id)
            take_out(play, member, ROUTED)


@handlers.hears(MemberRevived)
def come_back_steady(play: Play, revived: MemberRevived) -> None:
    """Nerve is what ran out. Without it, the same fight would rout them again at once."""
    play.state.cast[revived.who].sheet(Delver).scared = False


@handlers.resolves(ReadMind)
def read_nerve(play: Play, request: ReadMind) -> list[Gauge]:
    member = request.member
    word, left = ("Scared", 1) if is_scared(member) else ("steady", 2)
    if member.fate == ROUTED:
        word, left = ROUTED, 0
    return [Gauge("Nerve", word, word, filled=left, size=2, value=left, danger=1 - left / 2)]
