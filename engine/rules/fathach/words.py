"""Fathach's names, functions and verbs."""

from engine.kit import Measure, Member, Play, Vocabulary
from engine.rules.fathach import events, nerve
from engine.rules.fathach.declarations import scaring
from engine.rules.fathach.sheet import Delver, expedition_of, meeting_of
from engine.script.vocabulary import Tag

words = Vocabulary()


@words.name(reads=Measure(high=1, start=False))
def scared(play: Play, member: Member) -> bool:
    """Whether the character is Scared."""
    return nerve.is_scared(member)


@words.name(reads="total(scared)")
def scared_count(play: Play) -> int:
    """How many of the characters who can act are Scared."""
    return sum(map(nerve.is_scared, play.state.able))


@words.name(reads=Measure())
def reaction(play: Play) -> str:
    """The latest reaction: 'hostile', 'wary', 'curious' or 'friendly', or '' before the first."""
    return expedition_of(play.state).reaction


@words.function(reads=Measure())
def using(play: Play, approach: Tag) -> int:
    """How many characters take 'body', 'brain' or 'bag' in this fight."""
    return list(meeting_of(play.state).approaches.values()).count(approach) if approach else 0


@words.function(reads=Measure())
def suffered(play: Play, consequence: Tag) -> int:
    """How many times a consequence with this id has come true in the game."""
    return expedition_of(play.state).suffered.get(consequence, 0)


@words.verb(may=scaring(True))
def scare(play: Play, member: Member) -> None:
    """The character is Scared. In a consequence, with no `who`, it takes someone at random."""
    if not member.fate and not nerve.is_scared(member):
        member.sheet(Delver).scared = True
        meeting_of(play.state).scared.append(member.id)
        play.emit(events.MemberScared(member.id))


@words.verb(may=scaring(False))
def calm(play: Play, member: Member) -> None:
    """The character is no longer Scared. It does not bring back one who was routed."""
    if not member.fate and nerve.is_scared(member):
        member.sheet(Delver).scared = False
        play.emit(events.MemberCalmed(member.id))
