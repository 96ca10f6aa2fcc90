"""Blood loss's names and verbs."""

from engine.kit import Blow, Member, Play, Rested, Vocabulary, may
from engine.rules.blood_loss.bleeding import start_bleeding, stop_bleeding
from engine.rules.blood_loss.declarations import INJURING, restoring
from engine.rules.blood_loss.stamina import blood_of, restore

words = Vocabulary()


@words.name(reads="body")
def stamina(play: Play, member: Member) -> int:
    """The stamina that is left."""
    return blood_of(member).stamina


@words.name(reads="max_body")
def max_stamina(play: Play, member: Member) -> int:
    """The stamina that the character started with, and can recover to."""
    return blood_of(member).most


@words.name(reads="bleeding")
def bleed(play: Play, member: Member) -> int:
    """The bleed points: the stamina lost at the end of each round."""
    return blood_of(member).bleed


@words.verb(may=INJURING)
def injure(play: Play, member: Member, n: int, resist: bool = True, bleed: int = 0) -> None:
    """Takes as much stamina as gets past Toughness or armour, and if any does, adds the bleed
    points. With an `n` of 0 there is nothing to resist, and it only bleeds."""
    if n == 0:
        start_bleeding(play, member, bleed)
    else:
        play.request(Blow(member, n, resist, extras={"bleed": bleed}))


@words.verb(may=[may.Sets("bleeding", "bleeding - max(n, 0)")])
def first_aid(play: Play, member: Member, n: int) -> None:
    """Removes bleed points, and restores no stamina."""
    stop_bleeding(play, member, n)


@words.verb(may=restoring("n"))
def transfuse(play: Play, member: Member, n: int) -> None:
    """Restores stamina, and stops no bleeding."""
    restore(play, member, n)


@words.verb(may=restoring("n"))
def heal(play: Play, member: Member, n: int) -> None:
    """Restores stamina, as `transfuse` does."""
    restore(play, member, n)


@words.verb(may=restoring("hours"))
def rest(play: Play, member: Member, hours: int = 0) -> None:
    """Restores 1 stamina for each hour, and does whatever rest does in the rule system."""
    restore(play, member, hours)
    play.emit(Rested(member))
