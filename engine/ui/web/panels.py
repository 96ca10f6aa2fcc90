"""What the drawer shows beside the story. Each panel is a command of the game, or a few buttons."""

from collections.abc import Callable

from engine.controller.commands import views
from engine.controller.controller import Controller
from engine.core.text import counted, listed
from engine.session.saves.reader import Summary
from engine.ui.web.blocks import Block, action, actions, blocks, heading, table
from engine.ui.web.store import CHARACTERS, SAVES, BrowserStore

_JOURNALS = {"html": "Web page", "markdown": "Markdown", "text": "Text", "lonelog": "Lonelog"}


def panel(controller: Controller, topic: str, rest: str) -> list[Block]:
    return _OWN[topic](controller, rest) if topic in _OWN else _told(controller, topic, rest)


def _told(controller: Controller, command: str, rest: str = "") -> list[Block]:
    return blocks(controller.shown(controller.commands[command].run(controller, rest)), True)


def _command(text: str, line: str, topic: str) -> Block:
    return action(text, "command", line=line, topic=topic)


def _form(label: str, button: str, command: str, topic: str) -> Block:
    return {"kind": "form", "label": label, **_command(button, command, topic)}


def _map(controller: Controller, _: str) -> list[Block]:
    # The layout is slow to import, and many games never ask for it.
    from engine.ui.web.places import drawn_map

    route = views.route(controller.game)
    return ([drawn_map(route)] if route else []) + _told(controller, "map")


def _rules(controller: Controller, wanted: str) -> list[Block]:
    topics = controller.game.adventure.rules.topics
    if not topics:
        return [table("", [("", "These rules have no topics to look up.")])]
    wanted = wanted or next(iter(topics))
    buttons = [
        action(topic, "view", topic="rules", rest=topic) | {"pressed": topic == wanted}
        for topic in topics
    ]
    return [*_told(controller, "rules", wanted), actions(buttons, "Other topics")]


def _journal(controller: Controller, _: str) -> list[Block]:
    turns = controller.game.turns
    notes = [aside for turn in turns for aside in turn.asides if aside["event"] == "note"]
    exports = [_command(name, f"export {format}", "journal") for format, name in _JOURNALS.items()]
    return [
        _form("Write a note in the journal", "Add the note", "note", "journal"),
        *blocks(reversed(notes), True),
        actions(exports, "Export the journal", "The whole story so far, as a file to keep."),
        *_told(controller, "endings"),
    ]


def _settings(controller: Controller, _: str) -> list[Block]:
    settings, (listing,) = controller.settings, controller.commands["veil"].run(controller, "")
    veils = [
        _command(tag, f"veil {tag}{' off' * settings.veils(tag)}", "settings")
        | {"pressed": settings.veils(tag)}
        for tag, _ in listing["rows"]
        if tag
    ]
    about = f"{listing['title']}." if veils else "This adventure has no tagged passages."
    verbose = _command("Show every line", "verbose", "settings") | {"pressed": settings.verbose}
    return [
        actions(veils, "Veils", about),
        actions([verbose], "Mechanics", "Each exchange is told in brief, unless you ask for more."),
        *_told(controller, "help"),
    ]


def saving(store: BrowserStore) -> list[Block]:
    """What can be done with the game in play."""
    buttons = [
        action("Download this game", "download", name=SAVES + store.autosave_place),
        _command("Keep the character", "character", "saves"),
        action("Back to the cover", "leave"),
    ]
    return [
        actions(buttons, "This game", "It is saved after every answer, if the browser allows."),
        _form("Keep this moment under a name", "Save", "save", "saves"),
    ]


def library(store: BrowserStore) -> list[Block]:
    """The saves and the characters that this browser keeps."""
    saves = [_save(*save) for save in store.saves() if save[0] != store.autosave_place]
    files: dict[str, list[str]] = {}
    for one in store.kept():
        files.setdefault(one.file, []).append(one.name)
    people = [
        actions(_handling(f"{CHARACTERS}{file}.toml"), listed(names), f"{file}.toml")
        for file, names in files.items()
    ]
    upload = action("Upload a save or a character", "pick")
    return [
        actions([upload], detail="The files are the same as Horrorcraft uses in a terminal."),
        *([heading("Saved games"), *saves] if saves else []),
        *([heading("Your characters"), *people] if people else []),
    ]


def latest(store: BrowserStore) -> list[Block]:
    """The offer to go on with the last game in play, if there is one."""
    return [
        action("Continue", "open", name=SAVES + name) | {"detail": f"{save.title}: {_facts(save)}"}
        for name, save, is_autosave in store.saves()
        if save and is_autosave and not save.ending
    ][:1]


def _save(name: str, save: Summary | None, is_autosave: bool) -> Block:
    buttons = _handling(SAVES + name)
    if save is None:
        return actions(buttons, name, "This save cannot be read.")
    ways = {"open": "Open" if save.ending else "Continue", "watch": "Replay"}
    buttons[:0] = (action(text, does, name=SAVES + name) for does, text in ways.items())
    return actions(buttons, save.title if is_autosave else f"{save.title}: {name}", _facts(save))


def _handling(name: str) -> list[Block]:
    return [action("Download", "download", name=name), action("Delete", "delete", name=name)]


def _facts(save: Summary) -> str:
    place = f"{save.place} (ended)" if save.ending else save.place
    when = f"{save.saved.day} {save.saved:%b %Y, %H:%M}"
    facts = (listed(save.characters), place, counted(save.answers, "answer"), when)
    return " · ".join(filter(None, facts))


_OWN: dict[str, Callable[[Controller, str], list[Block]]] = {
    "map": _map,
    "rules": _rules,
    "journal": _journal,
    "settings": _settings,
}
