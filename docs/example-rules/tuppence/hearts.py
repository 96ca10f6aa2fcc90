"""Getting hurt. A wound module takes over every request here except Blow."""

from engine.kit import (
    AboutMember,
    Blow,
    BodyTrack,
    Gauge,
    Handlers,
    HurtBody,
    Member,
    MemberRevived,
    Play,
    ReadBody,
    Request,
    Vocabulary,
    event,
    may,
    take_out,
)
from tuppence.sheet import Hero

handlers = Handlers()
words = Vocabulary()


@event
class LastHeart(AboutMember, Request[None]):
    """A story that cancels this leaves the character one heart."""

    tone, can_be_cancelled = "harm", True

    def sentence(self, name: str) -> str:
        return f"{name}'s last heart gives way."


@words.name(reads="body")
def hearts(play: Play, member: Member) -> int:
    """The hearts that the character has left."""
    return play.request(BodyTrack(member))[0]


@words.verb(may=[may.Sends(Blow, {"amount": "n"})])
def injure(play: Play, member: Member, n: int) -> None:
    """The character loses hearts."""
    play.request(Blow(member, n))


@handlers.resolves(Blow)
def there_is_no_armour(play: Play, blow: Blow) -> None:
    if blow.amount > 0 and not blow.victim.fate:
        play.request(HurtBody(blow, blow.amount))


@handlers.resolves(HurtBody)
def lose_hearts(play: Play, hurt: HurtBody) -> None:
    victim = hurt.blow.victim
    hero = victim.sheet(Hero)
    left = hero.most - hero.hurt - hurt.through
    hero.hurt = hero.most - max(left, 1)
    if left > 0:
        play.remark(f"{victim.name} is down to {left} of {hero.most} hearts.")
    else:
        play.request(LastHeart(victim.id))


@handlers.resolves(LastHeart)
def give_way(play: Play, request: LastHeart) -> None:
    victim = play.state.cast[request.who]
    victim.sheet(Hero).hurt = victim.sheet(Hero).most
    take_out(play, victim, "beaten")


@handlers.resolves(BodyTrack)
def track(play: Play, request: BodyTrack) -> tuple[int, int]:
    hero = request.member.sheet(Hero)
    return hero.most - hero.hurt, hero.most


@handlers.resolves(ReadBody)
def gauge(play: Play, request: ReadBody) -> list[Gauge]:
    left, most = play.request(BodyTrack(request.member))
    return [Gauge("Hearts", f"{left} of {most}", str(left), left, most, left, 1 - left / most)]


@handlers.hears(MemberRevived)
def leave_one_heart(play: Play, revived: MemberRevived) -> None:
    hero = play.state.cast[revived.who].sheet(Hero)
    hero.hurt = min(hero.hurt, hero.most - 1)
