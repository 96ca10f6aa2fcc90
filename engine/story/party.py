"""Who is in the party, and who can still act."""

from collections.abc import Callable, Sequence

from engine.adventure.entities import Character
from engine.core import limits
from engine.core.faults import StoryFault
from engine.core.questions import Odds, Option
from engine.core.state import Member
from engine.story.contract.events import (
    MemberJoined,
    MemberLeft,
    MemberOut,
    MemberRevived,
    Mustered,
)
from engine.story.play import Collapse, Play

# The fate of a party that everyone has left.
DEPARTED = "departed"


def muster(play: Play, character: Character) -> None:
    """Bring a character into the party. One who left comes back as they were."""
    state = play.state
    if character.id not in state.cast:
        member = Member(id=character.id, name=character.name, background=character.background)
        member.is_auto = character.auto
        for item in character.items:
            member.items[item] = member.items.get(item, 0) + 1
        state.cast[member.id] = member
        play.emit(Mustered(member, character))
    admit(play, state.cast[character.id])


def admit(play: Play, member: Member) -> None:
    state = play.state
    if member.id in state.party:
        return
    if len(state.party) >= limits.PARTY:
        raise StoryFault(f"a party is limited to {limits.PARTY} characters", "limit")
    state.party.append(member.id)
    if state.actor not in state.party:
        state.actor = member.id
    play.emit(MemberJoined(member.id))


def dismiss(play: Play, who: str) -> None:
    state = play.state
    if who not in state.party:
        return
    was_able = not state.cast[who].fate
    state.party.remove(who)
    play.emit(MemberLeft(who))
    if state.actor == who and state.party:
        state.actor = (state.able or state.members)[0].id
    if was_able and not state.able:
        state.last_fate = state.members[-1].fate if state.party else DEPARTED
        raise Collapse


def take_out(play: Play, member: Member, fate: str) -> None:
    """The character can no longer act. If they were the last, this does not return."""
    if member.fate:
        return
    state = play.state
    member.fate = state.last_fate = fate
    play.emit(MemberOut(member.id, fate))
    if not state.able:
        state.actor = member.id
        raise Collapse


def bring_round(play: Play, member: Member) -> None:
    if member.fate:
        member.fate = ""
        play.emit(MemberRevived(member.id))


def first_able_acts(play: Play) -> bool:
    """Make the first able character the acting one. False if there is none."""
    state = play.state
    for who in state.party:
        if not state.cast[who].fate:
            state.actor = who
            return True
    return False


def ask_who(
    play: Play,
    text: str,
    among: Sequence[Member],
    odds: Callable[[Member], Odds] | None = None,
) -> Member:
    """One of the characters. The player is asked only if there are several."""
    if len(among) == 1:
        return among[0]
    reckon = odds if play.driver.wants_odds else None
    options = [(m, Option(m.id, m.name, odds=reckon(m) if reckon else None)) for m in among]
    return play.choose_among("who", text, options)
