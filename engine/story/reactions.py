"""Triggers that react to an event, at once and before the rules do.

A reaction runs in the middle of whatever caused the event, so only its text, `do` and check happen
then. If it has a way on, that is postponed until the story next moves or the phase settles.
"""

from engine.adventure.steps import Trigger
from engine.core.bus import Handlers
from engine.core.events import Event
from engine.core.phases import EXPLORATION
from engine.story.phases.interludes import run_interlude
from engine.story.play import Collapse, LeadOn, Play, React, Reacting
from engine.story.steps.choices import reaction_due
from engine.story.steps.interpreter import conclude, travel
from engine.story.steps.parts import decide, tell

handlers = Handlers()


@handlers.resolves(React)
def react(play: Play, request: React) -> bool:
    state, event = play.state, request.event
    actor, cause = state.actor, play.reacting[-1].name if play.reacting else play.leading
    who = getattr(event, "who", None) or getattr(event, "target", None)
    play.steps += len(play.adventure.reactions[type(event)]) // 5
    try:
        # The party is gathered before the story begins.
        for name, trigger in play.adventure.reactions[type(event)].items() if state.scene else ():
            if name != cause and not (trigger.once and name in state.fired):
                state.actor = who if who in state.cast else _if_present(play, actor)
                if _hears(play, name, trigger, event):
                    return True
        return False
    finally:
        state.actor = _if_present(play, actor)


def _if_present(play: Play, who: str) -> str:
    party = play.state.party
    return who if who in party or not party else (play.state.able or play.state.members)[0].id


def _hears(play: Play, name: str, trigger: Trigger, event: Event) -> bool:
    """Run the reaction if its condition holds. True if it has cancelled the event."""
    state, before = play.state, play.state.heard
    values = ((field, getattr(event, field), kind) for field, kind in trigger.fields.items())
    state.heard = before | {
        f"{name}.{field}": x if type(x) is kind else kind() for field, x, kind in values
    }
    play.take_step(trigger.effort)
    is_nested, outer = any(each.name == name for each in play.reacting), play.reacting
    if trigger.when is not None and not trigger.when.run(play):
        state.heard = before
        return False
    if trigger.once:
        state.fired.append(name)
    play.reacting = (*outer, own := Reacting(name))
    last_check = {key: sheet for key, sheet in state.sheets.items() if sheet.of_last_check}
    try:
        tell(play, trigger)
        last = decide(play, trigger)
    finally:
        play.reacting = outer
    # The step that it interrupted has yet to read its own roll.
    state.sheets = {k: x for k, x in state.sheets.items() if not x.of_last_check} | last_check
    if last.has_way_on():
        state.postponed[name] = play.adventure.address(last)
    if is_nested:
        state.heard |= {place: x for place, x in before.items() if place.startswith(f"{name}.")}
    return own.cancels


def settle(play: Play) -> bool:
    """Let a reaction lead on as a phase settles. False if none did.

    A fight that is won keeps its victory and its aftermath, so there they wait for the way out.
    """
    play.leading = ""
    is_free = play.fight.standing if play.fighting else play.state.phase == EXPLORATION
    return bool(is_free) and not play.state.asking and lead_on(play)


@handlers.resolves(LeadOn)
def lead_on(play: Play, request: LeadOn | None = None) -> bool:
    if name := reaction_due(play):
        play.leading, step = name, play.adventure.steps[play.state.postponed.pop(name)]
        run_interlude(play, lambda play: travel(play, conclude(play, step)))
        play.leading = ""
    return bool(name)


def has_last_word(play: Play) -> bool:
    return bool(reaction_due(play))


def say_last_word(play: Play) -> None:
    """A reaction to the party's fall, or to what caused it, comes before the fate."""
    lead_on(play)
    if not play.state.able:
        raise Collapse
