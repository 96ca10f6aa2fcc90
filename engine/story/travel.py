"""Following calls and gotos from scene to scene, until the story has something to ask."""

from itertools import takewhile

from engine.adventure.steps import RETURN, Scene, Step
from engine.core import limits, phases
from engine.core.events import Narration
from engine.core.faults import StoryFault
from engine.core.state import Aftermath, Call
from engine.story.fight import begin_fight
from engine.story.interludes import calls_too_deep
from engine.story.play import Play
from engine.story.scenes import end_by_fate, end_in_scene, enter
from engine.story.steps import decide, heading, leaves_calls, narrate, run_script, tell


def perform(play: Play, step: Step) -> None:
    """Run a step in exploration, and go wherever it leads."""
    tell(play, step)
    travel(play, conclude(play, decide(play, step)))


def travel(play: Play, going: str) -> None:
    while going:
        if going == RETURN:
            going = _come_back(play)
        else:
            scene = enter(play, going)
            # This is tell(), written out because every choice in a playtest comes through here.
            if scene.simple_text is None:
                narrate(play, scene.text)
            elif words := scene.simple_text.render(play):
                play.emit(Narration(words))
            if scene.do:
                run_script(play, scene.do)
            if scene.only_asks and not play.state.aftermath_due:
                return
            going = conclude(play, decide(play, scene) if scene.check else scene)


def conclude(play: Play, step: Step, going: str = "", called: bool = False) -> str:
    """The calls and gotos of a step that has been told, and of the steps around it.

    Gives the next scene, or nothing if the story stops here.
    """
    state = play.state
    if state.aftermath_due and not called:
        pause_for_wounds(play, Aftermath(step=play.adventure.address(step), checked=True))
        return ""
    while True:
        if step.call and not called:
            if len(state.calls) >= limits.CALL_DEPTH:
                raise calls_too_deep()
            address = play.adventure.address(step)
            state.calls.append(
                Call(scene=state.scene, step=address, going=going, previous=state.previous)
            )
            return step.call
        if not going and (step.goto or step.returns):
            going = step.sure_goto or heading(play, step)
        if step.parent is None:
            break
        step, called = step.parent, False
    if not going and type(step) is Scene and not step.choices:
        _arrive(play, step)
    return go(play, going) if state.calls else going


def go(play: Play, going: str) -> str:
    """Take a goto. If it closes the open calls, the party leaves from where the first was made."""
    state = play.state
    if state.calls and leaves_calls(play, going):
        state.scene, state.previous = state.calls[0].scene, state.calls[0].previous
        state.calls.clear()
    return going


def close_stranded_calls(play: Play) -> None:
    """A stored game can hold calls that cannot return, as after an edit to its adventure."""
    state, here = play.state, play.state.scene
    for depth in range(len(state.calls), 0, -1):
        call = state.calls[depth - 1]
        if here != play.adventure.steps[call.step].call and leaves_calls(play, here):
            del state.calls[:depth]
            return
        here = call.scene


def pause_for_wounds(play: Play, aftermath: Aftermath) -> None:
    play.state.aftermath_due = False
    play.state.aftermath = aftermath
    phases.shift(play, play.state, "tend_wounds")


def _come_back(play: Play) -> str:
    state = play.state
    if not state.calls:
        raise StoryFault(f"scene '{state.scene}' returns, but nothing called it", "dead-end")
    call = state.calls.pop()
    state.scene, state.previous = call.scene, call.previous
    step = play.adventure.steps[call.step]
    if step.path[0] == "triggers":
        # The question that it interrupted is still to come, and the repeating ones have struck.
        triggers = play.adventure.book.triggers
        before = takewhile(lambda name: name != step.path[1], triggers)
        play.spent += (*(name for name in before if not triggers[name].once), str(step.path[1]))
    return conclude(play, step, call.going, called=True)


def _arrive(play: Play, scene: Scene) -> None:
    if scene.ending:
        end_in_scene(play, scene)
    elif scene.encounter:
        if not play.state.able:
            end_by_fate(play)
        begin_fight(play, scene.encounter.monsters, scene.encounter.ambush)
