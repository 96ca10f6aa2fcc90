"""The dialogs that lead to a game: a new one, or a saved one. Each gives None if it is left."""

from collections.abc import Callable
from typing import Any

from engine.adventure.model import Adventure
from engine.controller.dialog import Dialog, choose
from engine.controller.menu import pick_rules, pick_setup
from engine.core.dice.chance import fresh_seed
from engine.core.faults import FileFault, WrongCall
from engine.core.questions import Option
from engine.core.text import counted
from engine.session.game import Game
from engine.session.notices import fault_notice, notice
from engine.session.opening import go_on, new_game, saved_adventure
from engine.session.saves.history import History
from engine.session.shelf import load_texts
from engine.story.setup import Setup
from engine.ui.web.edition import Story
from engine.ui.web.store import BrowserStore

_STAY = Option("stay", "Go on in the edition that it was begun in")


def setup_from(wishes: dict[str, Any]) -> Setup:
    """From the form on the cover."""
    typed = str(wishes.get("seed", "")).strip()
    try:
        seed = int(typed) if typed else fresh_seed()
    except ValueError:
        raise WrongCall("the seed must be a whole number") from None
    return Setup(seed=seed, asks_dice=bool(wishes.get("dice")), ironman=bool(wishes.get("ironman")))


def begin(
    store: BrowserStore, load: Callable[[], Adventure] | None, setup: Setup
) -> Dialog[Game | None]:
    """With nothing to load, it is free play."""
    adventure = load() if load else (yield from pick_rules())
    setup.vet(adventure)
    if not (yield from pick_setup(store, adventure, setup)):
        return None
    game = new_game(adventure, setup)
    store.new_autosave(game.history)
    return game


def reopen(store: BrowserStore, history: History, name: str, reloaded: bool) -> Dialog[Game | None]:
    """Only an autosave is played on in. A reload does not ask again what has been declined."""
    story, entry = store.story_of(history), store.entry(name)
    is_seen = not story or entry.get("edition") == story.digest
    is_older = story and list(story.files.values()) != list(history.files.values())
    asks = is_older and not (reloaded and is_seen)
    if story and asks and (carried := (yield from _carry_over(history, name, story))):
        store.new_autosave(carried.history)
        return carried
    game = go_on(history, name)
    if lost := len(history.turns) - len(game.turns):
        again = f"the last {counted(lost, 'answer')} must be given again"
        game.news.append(notice(f"A rule has changed, so {again}."))
    is_autosave = any(marked for each, _, marked in store.saves() if each == name)
    # Another tab may have written to it while the player was being asked.
    if is_autosave and store.entry(name) is entry:
        store.use_autosave(name, is_current=is_seen and not lost)
    else:
        store.new_autosave(game.history)
    return game


def _carry_over(history: History, name: str, story: Story) -> Dialog[Game | None]:
    # It is slow to import, and is needed only once in an edition.
    from engine.session.revising.adapt import carry_over

    carry = Option("carry", "Carry it over to this edition", detail="The old save is kept as well")
    text = f"This game was begun in another edition of {story.title}."
    if (yield from choose(text, [carry, _STAY])) == _STAY.id:
        return None
    try:
        carried = carry_over(history, saved_adventure(history, name), load_texts(story.files))
    except FileFault as error:
        yield fault_notice(f"It cannot be carried over: {error.faults[0].message}.")
        yield from choose("", [_STAY])
        return None
    if carried.missing:
        back = counted(carried.answers_back, "answer")
        rewind = Option("rewind", f"Go on from {carried.game.history.place}, {back} back")
        text = "The place that the game had reached is gone from this edition."
        if (yield from choose(text, [rewind, _STAY])) == _STAY.id:
            return None
    return carried.game
