"""The phase machine. Nothing else changes a game's phase."""

from transitions import Machine

from engine.core.bus import Bus
from engine.core.events import PhaseChanged
from engine.core.state import State

START = "start"
EXPLORATION = "exploration"
ENCOUNTER = "encounter"
AFTERMATH = "aftermath"
END = "end"


def _announce(bus: Bus, state: State) -> None:
    bus.emit(PhaseChanged(state.phase))


# One machine with no model of its own serves every game, so that a state stays plain data.
MACHINE = Machine(
    model=None,
    model_attribute="phase",
    auto_transitions=False,
    initial=START,
    states=[
        START,
        *({"name": name, "on_enter": _announce} for name in (EXPLORATION, ENCOUNTER, AFTERMATH)),
        END,
    ],
    transitions=[
        ["begin", START, EXPLORATION],
        ["meet", EXPLORATION, ENCOUNTER],
        ["break_off", ENCOUNTER, AFTERMATH],
        ["tend_wounds", EXPLORATION, AFTERMATH],
        ["move_on", AFTERMATH, EXPLORATION],
        ["finish", [EXPLORATION, ENCOUNTER, AFTERMATH], END],
    ],
)


def shift(bus: Bus, state: State, trigger: str) -> None:
    MACHINE.events[trigger].trigger(state, bus, state)


def diagram() -> str:
    """The machine as a Mermaid state diagram."""
    arrows = [
        f"    {transition.source} --> {transition.dest}: {name}"
        for name, trigger in MACHINE.events.items()
        for transitions in trigger.transitions.values()
        for transition in transitions
    ]
    return "\n".join(["stateDiagram-v2", f"    [*] --> {START}", *arrows, f"    {END} --> [*]"])
