"""The commands that write to the store, and `quit`, which must not lose a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from engine.adventure.passages import Passage
from engine.controller.characters import keep_own, keep_party, survivors
from engine.controller.controller import Controller, saved
from engine.controller.store import Store
from engine.core.events import Record
from engine.core.faults import FileFault, FileInTheWay, Refused, did_you_mean
from engine.core.text import listed
from engine.session.journals import SUFFIXES, journal
from engine.session.notices import Row, info, notice
from engine.session.profile.settings import tag_key
from engine.session.saves.history import game_name


def _file_named(typed: str) -> tuple[str, bool]:
    """The name without its quotes, and whether a closing `!` lets it replace a file."""
    return typed.removesuffix("!").strip().strip("\"'"), typed.endswith("!")


@contextmanager
def _refusing(command: str) -> Iterator[None]:
    """What the store cannot do is no reason to stop the game."""
    try:
        yield
    except FileFault as error:
        cure = f" Type '{command}!' to replace it." if isinstance(error, FileInTheWay) else ""
        raise Refused(f"{error}.{cure}") from None


def save(controller: Controller, rest: str) -> list[Record]:
    name, overwrite = _file_named(rest)
    store, history = controller.store, controller.game.history
    if not name and not store.autosave_place:
        raise Refused("This game is not being saved. Type 'save' and a name for it.")
    with _refusing(f"{controller.slash}save {name}"):
        place = controller.save(name, overwrite)
    was_unsaved, controller.unsaved = controller.unsaved, False
    if not was_unsaved or place == store.autosave_place:
        return [saved(place)]
    # The autosave is failing, and this place has just been shown to work.
    store.new_autosave(history, beside=place)
    moved = notice(f"The game goes on in {store.autosave_place}")
    return [saved(place), *(controller.autosave() or [moved])]


def save_rows(store: Store) -> list[Row]:
    rows = []
    for name, save, is_autosave in store.saves():
        facts = ["cannot be read"]
        if save:
            place = f"{save.place} (ended)" if save.ending else save.place
            facts = [save.title, ", ".join(save.characters), place, f"{save.saved:%Y-%m-%d %H:%M}"]
            facts += [] if is_autosave else ["checkpoint"]
        rows.append((name, "; ".join(filter(None, facts))))
    return rows


def saves(controller: Controller, _: str) -> list[Record]:
    return [info("saves", "Saved games", save_rows(controller.store) or [("", "None yet.")])]


def export(controller: Controller, rest: str) -> list[Record]:
    format = rest.removesuffix("!").partition(" ")[0].lower()
    name, overwrite = _file_named(rest[len(format) :])
    if format not in SUFFIXES:
        raise Refused(f"Type 'export', one of {listed(SUFFIXES, 'or')}, and a file if you like.")
    history = controller.game.history
    pictures = partial(controller.store.pictures, history, controller.game.adventure)
    name = name or game_name(history.title, history.id) + SUFFIXES[format]
    with _refusing(f"{controller.slash}export {format} {name}"):
        place = controller.store.export(journal(history, format, pictures), name, overwrite)
    return [{"event": "exported", "file": place, "text": f"The journal is in {place}"}]


def character(controller: Controller, rest: str) -> list[Record]:
    game, (name, overwrite) = controller.game, _file_named(rest)
    with _refusing(f"{controller.slash}character {name}"):
        return [keep_party(game, controller.store, name, overwrite)]


def improve(controller: Controller, orders: str) -> list[Record]:
    """Either all of the orders are bought, or none is."""
    game = controller.game
    if not game.ending:
        raise Refused("'improve' spends a survivor's XP after an ending.")
    party = survivors(game)
    if not orders:
        rows: list[Row] = []
        for who, member in party.members.items():
            rows.append(("", f"{member.name} has {party.xp(member)} XP."))
            steps = party.affordable(member).items()
            rows += [(f"{who}:{key}", f"{step.text} ({step.cost} XP)") for key, step in steps]
        return [info("improve", "What XP can buy", rows)]
    bought = [party.order(order) for order in orders.split(",")]
    told = [record for aside in bought for record in game.aside(aside)]
    try:
        return told + keep_own(game, controller.store)
    except FileFault as error:
        return [*told, notice(f"{error}. Type 'character FILE' to keep them elsewhere.", "harm")]


def veil(controller: Controller, wanted: str) -> list[Record]:
    settings, store = controller.settings, controller.store
    tags = sorted({tag for one in controller.game.adventure.every(Passage) for tag in one.tags})
    with _refusing(f"veil {wanted}"):
        veiled = store.settings().veil
        if wanted:
            tag, _, last = wanted.rpartition(" ")
            tag, lifting = (tag, True) if tag and last.lower() == "off" else (wanted, False)
            if tag_key(tag) not in map(tag_key, (*tags, *veiled)):
                hint = did_you_mean(tag, tags) or ". Type 'veil' for the tags."
                raise Refused(f"No passage in this adventure is tagged '{tag}'{hint}")
            others = tuple(one for one in veiled if tag_key(one) != tag_key(tag))
            veiled = others if lifting else (*others, tag)
            store.keep_veil(veiled)
    settings.veil = veiled
    rows = [(tag, "veiled" if settings.veils(tag) else "shown") for tag in tags]
    how = f"Type 'veil TAG' or 'veil TAG off'. Veils are kept in {store.settings_place}"
    rows.append(("", how if tags else "This adventure has no tagged passages."))
    return [info("veil", "A veiled passage is made milder, or left out", rows)]


def verbose(controller: Controller, wanted: str) -> list[Record]:
    """Alone, it changes to the other way."""
    if wanted.lower() not in ("", "on", "off"):
        raise Refused(f"Type '{controller.slash}verbose', and 'on' or 'off' if you like.")
    is_on = wanted.lower() == "on" if wanted else not controller.settings.verbose
    with _refusing("verbose"):
        controller.store.keep_verbose(is_on)
    controller.settings.verbose = is_on
    brief = f"each exchange in brief, and '{controller.slash}why' has the rest"
    shown = "every line of the mechanics" if is_on else brief
    return [notice(f"The prompt now gives {shown}. Plain lines always give everything.")]


def leave(controller: Controller, rest: str) -> list[Record]:
    if rest not in ("", "!", "anyway"):
        raise Refused("Type 'quit' alone to stop playing.")
    if controller.unsaved and not rest:
        controller.autosave()
        if controller.unsaved:
            ways = f"'{controller.slash}save FILE' to keep it, or '{controller.slash}quit anyway'"
            raise Refused(f"The game is not saved. Type {ways}.")
    controller.over = True
    return []
