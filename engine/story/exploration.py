"""The exploration phase: triggers, then a scene's choices."""

from engine.adventure.steps import Choice
from engine.adventure.things import Item
from engine.core.questions import Option, Question
from engine.core.state import Aftermath
from engine.story.choices import choice_option, item_options, open_choices, take_up
from engine.story.events import ChoiceMade
from engine.story.party import first_able_acts
from engine.story.play import Play
from engine.story.requests import OfferActions, OfferCommands, Posing
from engine.story.scenes import dead_end, end_by_fate
from engine.story.steps import decide, narrate, tell, would_recurse
from engine.story.travel import conclude, pause_for_wounds, perform, travel

_CHOICE_MADE = ChoiceMade()


def settle(play: Play) -> bool:
    """Do the next thing that comes before a question. True when the question itself is next."""
    state = play.state
    if not first_able_acts(play):
        end_by_fate(play)
    if state.aftermath_due:
        pause_for_wounds(play, Aftermath())
        return False
    if play.adventure.book.triggers and _strike(play):
        return False
    if prompt := play.adventure.scenes[state.scene].prompt:
        narrate(play, prompt)
    return True


def _strike(play: Play) -> bool:
    """Run the triggers that are due, in file order. True if one moved the story on."""
    state = play.state
    for name, trigger in play.adventure.book.triggers.items():
        if name in play.spent or (trigger.once and name in state.fired):
            continue
        if trigger.when.run(play) and not (state.calls and would_recurse(play, trigger)):
            play.spent += (name,)
            if trigger.once:
                state.fired.append(name)
            place = state.scene, state.phase, len(state.calls)
            perform(play, trigger)
            if place != (state.scene, state.phase, len(state.calls)) or not first_able_acts(play):
                return True
    return False


def question(play: Play) -> Question:
    adventure = play.adventure
    choices, locked = open_choices(play, adventure.scenes[play.state.scene].choices)
    options = []
    for choice in choices:
        options.append(choice.option or _option(play, choice))
    if adventure.usable_items:
        options += item_options(play, _use)
    if OfferActions in adventure.rules.wiring.listeners:
        play.emit(OfferActions(options))
    if not options:
        raise dead_end(play)
    asked = Question("choice", "", options, locked)
    if play.driver.wants_odds:
        play.emit(offer := OfferCommands([]))
        asked.commands = offer.commands
        if play.heard(Posing):
            play.emit(Posing(asked))
    return asked


def _option(play: Play, choice: Choice) -> Option:
    option = choice_option(play, choice, take)
    if not choice.check and not choice.label.codes:
        choice.option = option
    return option


def take(choice: Choice, play: Play) -> None:
    play.state.chosen[choice.full_id] = True
    if choice.text or choice.do:
        tell(play, choice)
    last = decide(play, choice) if choice.check else choice
    play.emit(_CHOICE_MADE)
    travel(play, conclude(play, last))


def _use(item: Item, play: Play) -> None:
    perform(play, take_up(play, item))
