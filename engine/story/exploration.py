"""The exploration phase: triggers, then a scene's choices."""

from collections.abc import Sequence

from engine.adventure.steps import Choice, Scene
from engine.adventure.things import Item
from engine.core.questions import Question, set_apart
from engine.core.state import Aftermath
from engine.story.choices import choice_option, item_options, open_choices, take_up
from engine.story.events import ChoiceMade
from engine.story.party import first_able_acts
from engine.story.play import Play
from engine.story.requests import OfferActions, OfferCommands, Posing
from engine.story.scenes import dead_end, end_by_fate
from engine.story.steps import decide, mark_chosen, narrate, tell, would_recurse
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
    scene = adventure.scenes[play.state.scene]
    locked: Sequence[tuple[str, str]] = ()
    if scene.menu or _fix_menu(play, scene):
        options = [*scene.menu]
        for option, when in scene.menu_conditions:
            if not when.run(play):
                options.remove(option)
    else:
        choices, locked = open_choices(play, scene.choices)
        options = [choice_option(play, choice, take) for choice in choices]
    if adventure.usable_items:
        options += item_options(play, _use)
    if play.heard(OfferActions):
        own = len(options)
        play.emit(OfferActions(options))
        set_apart(options[own:], options)
    if not options:
        raise dead_end(play)
    asked = Question("choice", "", options, locked)
    if play.driver.wants_odds:
        play.emit(offer := OfferCommands([]))
        set_apart(offer.commands, options)
        asked.commands = offer.commands
        if play.heard(Posing):
            play.emit(Posing(asked))
    return asked


def _fix_menu(play: Play, scene: Scene) -> bool:
    """If the scene's options always read the same, make them once and for all."""
    for choice in scene.choices:
        if not choice.is_plain:
            return False
    scene.menu = tuple([choice_option(play, choice, take) for choice in scene.choices])
    pairs = zip(scene.menu, scene.choices, strict=True)
    scene.menu_conditions = tuple([(option, c.when) for option, c in pairs if c.when])
    return True


def take(choice: Choice, play: Play) -> None:
    first_try = mark_chosen(play, choice)
    if choice.text or choice.do:
        tell(play, choice)
    last = decide(play, choice, first_try) if choice.check else choice
    play.emit(_CHOICE_MADE)
    travel(play, conclude(play, last))


def _use(item: Item, play: Play) -> None:
    perform(play, take_up(play, item))
