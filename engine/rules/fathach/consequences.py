"""After the spending: the kills, then each unpaid consequence in the order listed."""

from collections.abc import Sequence
from typing import Any

from engine.core.text import listed
from engine.kit import Foe, Handlers, Member, Play, counted
from engine.rules.fathach import events, nerve
from engine.rules.fathach.bill import Bill, Charge
from engine.rules.fathach.keys import Consequence
from engine.rules.fathach.sheet import expedition_of, meeting_of
from engine.script.scope import Code
from engine.story.contract.events import FoeSlain
from engine.story.contract.requests import DescribeCost
from engine.story.steps.parts import run_script

handlers = Handlers()
_SCARE = ("verb", "scare", "")
_SCARE_BY_NAME = ("who", "scare", "")


def settle_up(play: Play, bill: Bill, bought: Sequence[Charge]) -> None:
    for charge in bill.charges:
        subject = charge.subject
        if isinstance(subject, Foe):
            if charge in bought and subject.health:
                subject.health = 0
                play.emit(FoeSlain(subject.id, subject.name, monster=subject.kind))
        elif charge.cost and charge not in bought:
            _come_true(play, subject, charge.name)


def _come_true(play: Play, consequence: Consequence, name: str) -> None:
    suffered, folded = expedition_of(play.state).suffered, consequence.id.casefold()
    suffered[folded] = suffered.get(folded, 0) + 1
    meeting_of(play.state).came_true += 1
    play.emit(events.ConsequenceCameTrue(consequence.id, name))
    if consequence.do:
        play.state.actor = _victim(play).id
        _run(play, consequence.do)


def _victim(play: Play) -> Member:
    return play.pick(nerve.steady(play) or play.state.able)


def _run(play: Play, script: tuple[Any, ...]) -> None:
    """Like any `do`, except that a second scare() finds a second victim."""
    for line in script:
        if not isinstance(line, Code):
            if line.when is None or line.when.run(play):
                _run(play, line.do)
            continue
        at_random = _SCARE in line.mentions and _SCARE_BY_NAME not in line.mentions
        if at_random and nerve.is_scared(play.actor):
            play.state.actor = _victim(play).id
        run_script(play, (line,))


def scares(script: tuple[Any, ...]) -> bool:
    return any(
        _SCARE in line.mentions if isinstance(line, Code) else scares(line.do) for line in script
    )


@handlers.hears(DescribeCost)
def count_the_cost(play: Play, account: DescribeCost) -> None:
    state, meeting = play.state, meeting_of(play.state)
    if meeting.came_true:
        account.costs.append(counted(meeting.came_true, "consequence"))
    scared = [m.name for m in state.able if m.id in meeting.scared and nerve.is_scared(m)]
    routed = [m.name for m in state.members if m.id in meeting.routed and m.fate]
    for names, how in ((scared, "Scared"), (routed, "routed")):
        if names:
            account.costs.append(f"{listed(names)} {how}")
