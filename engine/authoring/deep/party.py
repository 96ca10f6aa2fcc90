"""Who is out, and who is acting. The search decides neither until the story asks.

Harm only leaves each character in doubt. Trying every set of casualties instead would multiply
the states by sixteen for a party of four.
"""

from typing import TYPE_CHECKING

from engine.authoring.deep.aliases import NAMESAKE
from engine.core.state import Member
from engine.story import words as story
from engine.story.party import take_out
from engine.story.play import Collapse

if TYPE_CHECKING:
    from engine.authoring.deep.explorer import Explorer

# The fate of someone who is out, until it comes to matter which.
UNTOLD = "untold"


def fall(play: "Explorer", cause: str) -> None:
    """Some of the party may be put out. If all are, this does not return."""
    able, survive = play.state.able, f"the party survives {cause}" if cause else ""
    if not play.plan.fates_to_follow(play):
        play.guesses.among(survive)
    elif play.guesses.among(survive, "the party falls"):
        play.falls += 1
        play.is_way_out &= bool(cause)
        fate = _pick_fate(play)
        for member in able:
            take_out(play, member, fate)
    put_in_doubt(play)


def may_end_here(play: "Explorer") -> None:
    """A fall that only ends the game is never played, so the move notes where it would lead."""
    if play.is_way_out and play.state.able:
        play.ends = max(play.ends, play.plan.end_of_a_fall(play))


def put_in_doubt(play: "Explorer") -> None:
    if play.plan.tells_apart and len(able := play.state.able) > 1:
        play.in_doubt.update(member.id for member in able)


def come_round(play: "Explorer", cause: str) -> None:
    """Any of those who are out may be revived."""
    state = play.state
    if state.able or (state.party and play.guesses.among("", f"{cause} brings someone round")):
        for member in state.members:
            if member.fate:
                member.fate = ""
                play.in_doubt.add(member.id)


def _pick_fate(play: "Explorer") -> str:
    fates = play.plan.fates_to_follow(play) or [UNTOLD]
    return fates[play.guesses.forks.take(len(fates))]


def _out_already(play: "Explorer", members: list[Member]) -> None:
    play.falls += 1
    play.is_way_out = False
    for member in members:
        member.fate = UNTOLD
        play.in_doubt.discard(member.id)


def able(play: "Explorer", who: str) -> bool:
    state = play.state
    for member in state.able:
        if member.id == who and member.id in play.in_doubt:
            play.in_doubt.remove(member.id)
            label = f"able('{member.id}')"
            if len(state.able) > 1 and play.guesses.among(label, f"not {label}"):
                _out_already(play, [member])
    return any(member.id == who for member in state.able)


def leave(play: "Explorer", who: str) -> None:
    """If the rest were out, the party falls as its last able member goes."""
    rest = [member for member in play.state.able if member.id != who]
    doubtful = rest and all(member.id in play.in_doubt for member in rest)
    matters = len(rest) < len(play.state.able) and play.plan.fates_to_follow(play)
    if doubtful and matters and play.guesses.among("", f"everyone but '{who}' is out"):
        _out_already(play, rest)
    try:
        story.leave(play, who)
    except Collapse:
        if play.state.last_fate == UNTOLD:
            play.state.last_fate = _pick_fate(play)
        raise


def is_actor_sure(play: "Explorer") -> bool:
    state = play.state
    unhurt = play.in_doubt.isdisjoint(state.party) and len(state.able) == len(state.party)
    return not play.plan.tells_apart or play.names_who or (unhurt and not state.fight)


def unlike(play: "Explorer", who: list[str]) -> list[str]:
    """The first of these characters, and any other whom the story could tell from them."""
    return [
        each for at, each in enumerate(who) if not at or not play.plan.is_like(each, who[at - 1])
    ]


def acting(play: "Explorer", member: Member) -> Member:
    """Who a name or a verb concerns. In a fight, or with someone out, it could be anyone."""
    if is_actor_sure(play):
        return member
    state = play.state
    among = unlike(play, state.party)
    if len(among) == 1:
        return member
    return state.cast[play.guesses.one_of(f"actor of {among}", "actor", among)]


def actor(play: "Explorer", member: Member) -> str:
    member = acting(play, member)
    return _called(play, member, "actor") or member.id


def name(play: "Explorer", member: Member) -> str:
    member = acting(play, member)
    return _called(play, member, "name") or member.name


def _called(play: "Explorer", member: Member, word: str) -> str:
    """What the player called their own character is settled when the story first asks."""
    aliases, key = play.plan.aliases.of[word], (word, member.id)
    if member.id in play.plan.named or not aliases:
        return ""
    if key not in play.names:
        # Two characters may share a name, but not an id.
        taken = {alias for (kind, _), alias in play.names.items() if kind == word == "actor"}
        free = ["", *(alias for alias in aliases if alias not in taken)]
        labels = ("" if each in ("", NAMESAKE) else f"{word} is {each!r}" for each in free)
        play.names[key] = free[play.guesses.among(*labels)]
    return play.names[key]


def revive(play: "Explorer", member: Member) -> None:
    member = acting(play, member)
    play.in_doubt.discard(member.id)
    story.revive(play, member)
