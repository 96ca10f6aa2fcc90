"""Resolve itself: stress, running away and fainting."""

from functools import partial

from engine.kit import Handlers, Member, Play
from engine.rules.resolve.body import points_gauge
from engine.rules.resolve.events import Panicked, ResolveLost, ResolveRestored
from engine.rules.resolve.keys import SceneKeys
from engine.rules.resolve.rolls import Attempt
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import STANDARD
from engine.script.vocabulary import Sequel
from engine.story.contract.requests import Gauge, ReadMind
from engine.story.party import take_out
from engine.story.phases.foes import withdraw
from engine.story.phases.interludes import run_step
from engine.story.play import Diverted

handlers = Handlers()
# With less Resolve than this, stress calls for a Willpower check.
STEADY = 5


def lose_resolve(play: Play, member: Member, amount: int) -> Sequel:
    """The loss comes first, then the check. Gives the party's flight, if there is to be one."""
    if amount <= 0 or member.fate:
        return None
    sheet = sheet_of(member)
    sheet.resolve = max(0, sheet.resolve - amount)
    play.emit(ResolveLost(member.id, amount, sheet.resolve))
    if not sheet.resolve:
        take_out(play, member, "fainted")
    elif sheet.resolve < STEADY and not Attempt(play, member, "willpower").passes(STANDARD):
        return _panic(play, member)
    return None


def _panic(play: Play, member: Member) -> Sequel:
    if play.fighting:
        runs = play.encounter.fled is not None
    else:
        runs = bool(play.scene.part(SceneKeys).panic or play.state.previous)
    play.emit(Panicked(member.id, runs))
    if not runs:
        member.loses_action = True
    elif not play.fighting:
        return partial(_flight, play, member)
    elif member.id not in play.fight.fled:
        withdraw(play, member)
    return None


def _flight(play: Play, member: Member) -> None:
    """The scene's `panic` step runs, or the party goes back to the scene before."""
    state = play.state
    state.actor = member.id
    if panic := play.scene.part(SceneKeys).panic:
        run_step(play, panic)
        return
    # Running back into the scene that made a call abandons the call.
    if state.calls and state.calls[-1].scene == state.previous:
        state.calls.pop()
    raise Diverted(state.previous)


def restore_resolve(play: Play, member: Member, amount: int) -> None:
    sheet = sheet_of(member)
    gain = min(amount, sheet.max_resolve - sheet.resolve)
    if gain > 0 and member.fate != "dead":
        sheet.resolve += gain
        play.emit(ResolveRestored(member.id, gain, sheet.resolve))


@handlers.resolves(ReadMind)
def read_resolve(play: Play, request: ReadMind) -> list[Gauge]:
    sheet = sheet_of(request.member)
    note = "may panic" if 0 < sheet.resolve < STEADY else ""
    return [points_gauge("Resolve", sheet.resolve, sheet.max_resolve, note)]
