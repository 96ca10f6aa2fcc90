"""The injury deck's names, functions and verbs."""

from engine.kit import Blow, HealBody, Measure, Member, Play, Vocabulary, may
from engine.rules.injury_deck.declarations import DISCARDING
from engine.rules.injury_deck.keys import CardId
from engine.rules.injury_deck.piles import put_back
from engine.rules.injury_deck.sheet import body_of, change_hp
from engine.script.vocabulary import Tag

words = Vocabulary()


@words.name(reads="body")
def hp(play: Play, member: Member) -> int:
    """The hit points that are left."""
    return body_of(member).hp


@words.name(reads="max_body")
def max_hp(play: Play, member: Member) -> int:
    """The hit points that the character started with, and can be healed to."""
    return body_of(member).most


@words.function(reads=Measure(start=0))
def penalty(play: Play, member: Member, tag: Tag) -> int:
    """What the kept cards take off a roll with this tag."""
    return body_of(member).penalty(tag)


@words.function(reads=Measure(start=0))
def kept(play: Play, member: Member, card: CardId) -> int:
    """How many of this card are in front of the character."""
    return sum(each.card == card for each in body_of(member).kept)


@words.verb(may=[may.Sends(Blow, {"amount": "n"})])
def injure(play: Play, member: Member, n: int, resist: bool = True, draw: int = 0) -> None:
    """A blow of this size. If any of it gets past Toughness or armour, the character draws a card
    for each hit point, and `draw` more or fewer, and keeps one."""
    play.request(Blow(member, n, resist, extras={"draw": draw}))


@words.verb(may=[may.Sends(HealBody, {"amount": "max(n, 0)"})])
def heal(play: Play, member: Member, n: int) -> None:
    """Restores hit points. The kept cards stay."""
    change_hp(play, member, max(n, 0))


@words.verb(may=DISCARDING)
def discard(play: Play, member: Member, card: CardId) -> None:
    """Moves one kept card of this kind to the discards, and ends its penalty."""
    put_back(play, member, card)
