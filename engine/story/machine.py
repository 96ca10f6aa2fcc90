"""The state machine that drives a game. Nothing else changes the phase.

Each phase owns how it settles and what it asks. Each transition owns its guard, and the work of
leaving one phase (`before`) and of entering the next (`after`). The rest of the engine only raises
a `Shift` that names a trigger: that drops whatever was under way, and the director fires it here.
Of a trigger's transitions, the first whose guard holds is taken.

Every callback is given the game in play, and then the arguments of the `Shift`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from transitions import Machine, State

from engine.core.events import PhaseChanged
from engine.core.phases import AFTERMATH, ENCOUNTER, END, EXPLORATION, START
from engine.core.questions import Question
from engine.story import reactions
from engine.story.casting import gather_party
from engine.story.phases import aftermath, encounter, exploration
from engine.story.play import Play
from engine.story.steps import scenes
from engine.story.steps.interpreter import go_to


class Phase(State):
    def __init__(
        self, name: str, settle: Callable[[Play], bool], question: Callable[[Play], Question]
    ) -> None:
        super().__init__(name, on_enter=_announce)
        # Does the next thing that needs no decision, and says whether the question has come.
        self.settle = settle
        self.question = question


def _announce(play: Play, *_: object) -> None:
    play.emit(PhaseChanged(play.state.phase))


# It has no model of its own, so it serves every game, and a state stays plain data.
MACHINE: Any = Machine(
    model=None,
    model_attribute="phase",
    auto_transitions=False,
    initial=START,
    states=[
        START,
        Phase(EXPLORATION, exploration.settle, exploration.question),
        Phase(ENCOUNTER, encounter.settle, encounter.question),
        Phase(AFTERMATH, aftermath.settle, aftermath.question),
        END,
    ],
)
PLAYING = [EXPLORATION, ENCOUNTER, AFTERMATH]
# A transition to SAME does its work without leaving the phase.
SAME = None
on = MACHINE.add_transition
start_fight = partial(on, source=EXPLORATION, dest=ENCOUNTER, after=encounter.begin)
end_fight = partial(on, source=ENCOUNTER, dest=AFTERMATH, after=encounter.count_cost)

on("begin", START, EXPLORATION, before=gather_party, after=exploration.set_out)

start_fight("meet", conditions=encounter.anyone_can_act, before=encounter.set_up)
on("meet", EXPLORATION, SAME, after=scenes.end_by_fate)
end_fight("decide", conditions=encounter.foes_are_beaten, before=encounter.win)
end_fight("decide", before=encounter.get_away)
# The rules end a fight in some way of their own, as by talk.
end_fight("break_off", before=encounter.wind_up)

on("tend_wounds", EXPLORATION, AFTERMATH, before=aftermath.pause)
on("move_on", AFTERMATH, EXPLORATION, before=aftermath.pack_up, after=aftermath.go_on)

# A step in the middle of something else leads to another scene.
on("divert", EXPLORATION, SAME, after=go_to)
end_fight("divert", before=encounter.leave)
on("divert", AFTERMATH, EXPLORATION, before=aftermath.cut_short, after=go_to)

# Nobody in the party can act.
on("collapse", PLAYING, SAME, reactions.has_last_word, after=reactions.say_last_word)
end_fight("collapse", conditions=encounter.has_defeat, before=encounter.lose)
on("collapse", PLAYING, SAME, scenes.has_fate_scene, after=scenes.go_to_fate_scene)
on("collapse", PLAYING, SAME, after=scenes.end_by_fate)
MACHINE.events["collapse"].add_callback("prepare", aftermath.call_off)

on("finish", PLAYING, END, after=scenes.tell_ending)


def fire(play: Play, trigger: str, *details: object) -> None:
    MACHINE.events[trigger].trigger(play.state, play, *details)


def diagram() -> str:
    """The machine as a Mermaid state diagram, with each guard in brackets."""
    lines = ["stateDiagram-v2", f"[*] --> {START}"]
    for name, trigger in MACHINE.events.items():
        for source, transitions in trigger.transitions.items():
            for each in transitions:
                guards = [condition.func.__name__ for condition in each.conditions]
                guard = " and ".join(guards) or "else" * (len(transitions) > 1)
                label = name + f" [{guard}]" * bool(guard)
                if each.dest is SAME:
                    label += f" / {each.after[0].__name__}"
                lines.append(f"{source} --> {each.dest or source}: {label}")
    return "\n    ".join([*lines, f"{END} --> [*]"])
