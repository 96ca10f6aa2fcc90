"""The exploration phase: triggers, then a scene's choices."""

from engine.core.faults import StoryFault
from engine.core.phases import EXPLORATION
from engine.core.questions import Question, set_apart
from engine.core.state import Aftermath
from engine.story.contract.requests import OfferActions, OfferCommands, Posing
from engine.story.party import first_able_acts
from engine.story.play import Play, Shift
from engine.story.setup import Setup
from engine.story.steps.choices import (
    choice_options,
    item_options,
    must_wait,
    on_offer,
    reaction_due,
)
from engine.story.steps.interpreter import perform, reply, travel
from engine.story.steps.scenes import end_by_fate
from engine.story.steps.text import narrate


def set_out(play: Play, setup: Setup) -> None:
    travel(play, setup.start or play.adventure.about.start)


def settle(play: Play) -> bool:
    """Do the next thing that comes before a question. True when the question itself is next."""
    if not first_able_acts(play):
        end_by_fate(play)
    if play.state.aftermath_due:
        raise Shift("tend_wounds", Aftermath())
    return set_the_scene(play)


def set_the_scene(play: Play) -> bool:
    """Run the triggers that are due, and show the prompt. False if one moved the story on."""
    state = play.state
    if state.asking:
        if not (is_asked := bool(on_offer(play, play.adventure.steps[state.asking].inner)[0])):
            reply(play, None)
        return is_asked
    for name, trigger in play.adventure.triggers.items():
        if name in play.spent or (trigger.once and name in state.fired):
            continue
        if trigger.when and trigger.when.run(play) and not must_wait(play, trigger):
            play.spent += (name,)
            if trigger.once:
                state.fired.append(name)
            place = state.scene, len(state.calls)
            perform(play, trigger)
            if state.asking or place != (state.scene, len(state.calls)):
                return False
            if play.floor is None and (reaction_due(play) or not first_able_acts(play)):
                return False
    if prompt := play.adventure.scenes[state.scene].prompt:
        narrate(play, prompt)
    return True


def scene_question(play: Play, actions: bool = False) -> Question:
    """The scene's choices, the party's items and the rules' `actions`. Or only inner choices."""
    if asking := play.state.asking:
        options, locked = choice_options(play, play.adventure.steps[asking].inner, reply)
        # Play skips such a question, but a stored game can stand at one after an edit.
        if not options:
            raise StoryFault(f"none of the choices of '{asking}' is on offer", "dead-end")
        return Question("choice", "", options, locked)
    choices = play.adventure.scenes[play.state.scene].choices
    options, locked = choice_options(play, choices, perform)
    options += item_options(play, EXPLORATION, perform)
    if actions and play.heard(OfferActions):
        own = len(options)
        play.emit(OfferActions(options))
        set_apart(options[own:], options)
    if not options:
        message = f"scene '{play.state.scene}' has nothing to choose, so the game cannot go on"
        raise StoryFault(message, "dead-end")
    return Question("choice", "", options, locked)


def question(play: Play) -> Question:
    asked = scene_question(play, actions=True)
    if play.driver.wants_odds and not play.state.asking:
        play.emit(offer := OfferCommands([]))
        set_apart(offer.commands, asked.options)
        asked.commands = offer.commands
        if play.heard(Posing):
            play.emit(Posing(asked))
    return asked
