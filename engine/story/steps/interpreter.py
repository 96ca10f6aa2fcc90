"""The interpreter of steps: it runs one, and follows its calls and gotos from scene to scene.

It is a loop, not a recursion. A call pushes a frame on `state.calls` and a `return` pops it, so it
can stop wherever a scene has something to ask, and a saved state can go on from there.
"""

from itertools import takewhile

from engine.adventure.steps import RETURN, Choice, Scene, Step
from engine.core import limits
from engine.core.faults import StoryFault
from engine.core.state import Aftermath, Call
from engine.story.contract.events import ChoiceMade, GameEnded
from engine.story.play import Diverted, LeadOn, Play, Shift
from engine.story.steps.parts import decide, mark_chosen, tell
from engine.story.steps.scenes import drawn, enter

_CHOICE_MADE = ChoiceMade()


def perform(play: Play, step: Step) -> None:
    """Run a step and go wherever it leads, until a scene has something to ask."""
    first_try = mark_chosen(play, step)
    tell(play, step)
    last = decide(play, step, first_try) if step.check or step.input or step.guess else step
    if type(step) is Choice and play.floor is None:
        play.emit(_CHOICE_MADE)
    travel(play, conclude(play, last))


def reply(play: Play, choice: Step | None) -> None:
    """Go on from a step's inner choices: with the one picked, or with none if none is on offer."""
    step, play.state.asking = play.adventure.steps[play.state.asking], ""
    _resume_triggers(play, step)
    if choice:
        perform(play, choice)
    else:
        travel(play, conclude(play, step, asked=True))


def go_to(play: Play, going: str) -> None:
    """Go on as a goto would: to a scene, or back from a call."""
    travel(play, _take_goto(play, going))


def travel(play: Play, going: str) -> None:
    while going:
        if going == RETURN:
            going = _come_back(play)
        else:
            scene = enter(play, going)
            tell(play, scene)
            going = conclude(play, decide(play, scene) if scene.decider else scene)


def conclude(
    play: Play, step: Step, going: str = "", asked: bool = False, called: bool = False
) -> str:
    """The inner choices, calls and gotos of a step that has been told, and of those around it.

    Gives the next scene, or nothing if the story stops here.
    """
    if play.state.aftermath_due and not called and play.floor is None:
        raise Shift("tend_wounds", Aftermath(step=play.adventure.address(step), checked=True))
    while True:
        if step.choices and step.inner and not (asked or called or going):
            play.state.asking = play.adventure.address(step)
            return ""
        if not called and (scene := drawn(play, step.pool) if step.pool else step.call):
            return _call(play, step, scene, going)
        for route in step.goto:
            if not going and (route.when is None or route.when.run(play)):
                going = route.to
        if not going and step.returns:
            going = RETURN
        if step.parent is None:
            break
        step, asked, called = step.parent, type(step) is Choice, False
    # The action is over, so reactions have their way before the story moves or ends.
    if play.state.postponed and play.floor is None and (going or step.is_final):
        while play.request(LeadOn()):
            play.take_step()
    if going:
        return _take_goto(play, going) if play.state.calls or play.floor is not None else going
    if type(step) is Scene and step.ending:
        title = step.title.render(play) if step.title else ""
        raise Shift("finish", GameEnded(step.id, step.ending, title))
    if type(step) is Scene and step.encounter:
        if play.floor is not None:
            message = f"a call from the middle of an action cannot fight, as '{step.id}' does"
            raise StoryFault(message)
        raise Shift("meet", step.encounter.monsters, step.encounter.ambush)
    return ""


def _call(play: Play, step: Step, scene: str, going: str) -> str:
    state = play.state
    if len(state.calls) >= limits.CALL_DEPTH:
        raise StoryFault(f"calls are nested past the limit of {limits.CALL_DEPTH}", "limit")
    address = play.adventure.address(step)
    state.calls.append(Call(scene=state.scene, step=address, going=going, previous=state.previous))
    return scene


def _take_goto(play: Play, going: str) -> str:
    """If it closes the open calls, the party leaves from where the first was made."""
    state = play.state
    if play.floor is not None and not stays_in_call(play, going, play.floor):
        raise Diverted(going)
    if state.calls and not stays_in_call(play, going):
        state.scene, state.previous = state.calls[0].scene, state.calls[0].previous
        state.calls.clear()
    return going


def stays_in_call(play: Play, going: str, floor: int = 0) -> bool:
    """Whether more than `floor` calls are open, and a goto to `going` lets them return."""
    return len(play.state.calls) > floor and (going == RETURN or going in play.adventure.can_return)


def close_stranded_calls(play: Play) -> None:
    """A stored game can hold calls that cannot return, as after an edit to its adventure."""
    state, here = play.state, play.state.scene
    for depth in range(len(state.calls), 0, -1):
        call = state.calls[depth - 1]
        if here not in play.adventure.steps[call.step].callees and not stays_in_call(play, here):
            del state.calls[:depth]
            return
        here = call.scene


def _come_back(play: Play) -> str:
    state = play.state
    if not state.calls:
        raise StoryFault(f"scene '{state.scene}' returns, but nothing called it", "dead-end")
    call = state.calls.pop()
    state.scene, state.previous = call.scene, call.previous
    step = play.adventure.steps[call.step]
    _resume_triggers(play, step)
    return conclude(play, step, call.going, called=True)


def _resume_triggers(play: Play, step: Step) -> None:
    """The question that a trigger put off is still to come, and the repeating ones have struck."""
    triggers = play.adventure.triggers
    if step.path[0] == "triggers" and step.path[1] in triggers:
        before = takewhile(lambda name: name != step.path[1], triggers)
        play.spent += (*(name for name in before if not triggers[name].once), str(step.path[1]))
