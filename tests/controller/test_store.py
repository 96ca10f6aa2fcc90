"""A whole game on a store that is only memory, as in a browser."""

import os
import sys
from datetime import datetime
from types import SimpleNamespace

import pytest

from engine.controller.debugger import Debugger
from engine.controller.dialog import Conversation
from engine.controller.in_person import play_in_person
from engine.core.faults import Fault, FileFault, FileInTheWay
from engine.session.endings import with_ending
from engine.session.profile.settings import Settings
from tests.support import game, named, story

CELLAR = """
[vars]
hour = 0
[scenes.start]
title = "Hall"
text = [{ text = "Entrails.", tags = ["gore"] }]
choices = [{ label = "Force the door", check = { skill = "a", target = 1 }, goto = "cellar" }]
[scenes.cellar]
title = "Cellar"
choices = [{ label = "Climb out", goto = "out" }]
[scenes.out]
title = "Daylight"
ending = "victory"
"""


class MemoryStore:
    settings_place = "memory"

    def __init__(self):
        self.autosave_place, self.full = "auto-0", False
        self.games, self.characters, self.journals, self.found, self.veil = {}, {}, {}, {}, ()

    def save(self, history, name="", overwrite=False):
        if self.full:
            raise FileFault(Fault("there is no room", "memory"))
        if name in self.games and not overwrite:
            raise FileInTheWay(Fault("this name is taken", name))
        self.games[name or self.autosave_place] = history.branch(len(history.turns))
        return name or self.autosave_place

    def new_autosave(self, history, beside=""):
        self.autosave_place = f"auto-{len(self.games)}"

    def saves(self):
        facts = {"characters": [], "ending": "", "saved": datetime(2000, 1, 1)}
        return [
            (name, SimpleNamespace(title=h.title, place=h.place, **facts), name.startswith("auto"))
            for name, h in self.games.items()
        ]

    def keep_origin(self, adventure):
        pass

    def pictures(self, history, adventure):
        return {}

    def guests(self, adventure):
        return []

    def kept(self):
        return []

    def keep_characters(self, adventure, tables, name, overwrite, game=""):
        self.characters[name] = tables
        return "memory", name

    def settings(self):
        return Settings(self.veil)

    def keep_veil(self, tags):
        self.veil = tuple(tags)

    def keep_verbose(self, verbose):
        self.verbose = verbose

    def endings(self):
        return self.found

    def keep_ending(self, played):
        self.found = with_ending(played, self.found)

    def export(self, journal, name, overwrite):
        self.journals[name] = journal
        return name


def seated(store):
    played = game(CELLAR)
    controller = Debugger(played, store, lambda: played.adventure, store.settings())
    talk = Conversation(play_in_person(controller, played.events))
    assert story(talk.respond()) == ["Entrails."]
    return controller, talk


LINES = [
    *("help", "rules", "verbose", "sheet", "inventory", "clues", "veil gore", "look", "note Cold"),
    *("ask Is it dark?", "roll 2d6", "table", "events", "force 6 6 6", "set hour 2"),
    *("do hour += 1", "show hour", "jump cellar", "undo", "reload", "door", "why", "map", "recap"),
    *("save below", "save below", "saves", "refund", "climb", "endings", "character ada"),
    *("improve", "export", "markdown", "again", "1", "quit"),
]


def play_through(store):
    controller, talk = seated(store)
    told = {line: talk.respond(line) for line in LINES}
    assert talk.asking is None
    assert controller.commands.keys() <= {line.split()[0] for line in LINES}
    return told


def test_every_command_works_with_no_file_system(monkeypatch):
    # The first game loads the engine's own code and tables.
    play_through(MemoryStore())
    store, touched, watching = MemoryStore(), [], [True]
    kinds = ("open", "os.", "shutil.", "pathlib.")
    sys.addaudithook(lambda kind, _: watching and kind.startswith(kinds) and touched.append(kind))
    try:
        with monkeypatch.context() as patch:
            patch.setattr(os, "stat", lambda *_, **__: touched.append("stat"))
            told = play_through(store)
    finally:
        watching.clear()
    assert touched == []
    assert [line for line in told if named(told[line], "refused")] == ["save below", "refund"]
    assert "Type 'save below!' to replace it" in told["save below"][0]["text"]
    assert (store.veil, story(told["look"])) == (("gore",), [])
    assert told["show hour"][-1]["text"] == "hour: 3"
    assert "below: Test; Cellar; 2000-01-01 00:00; checkpoint" in told["saves"][-1]["text"]
    assert told["endings"][-1]["title"] == "Endings found: 1 of 1"
    assert [list(finds) for finds in store.found.values()] == [["out"]]
    assert store.characters["ada"]["ada"]["name"] == "Ada"
    assert "Cold" in "".join(store.journals.values())
    places = {name: history.place for name, history in store.games.items()}
    assert places == {"auto-0": "Daylight", "below": "Cellar", "auto-2": "Hall"}


@pytest.mark.parametrize("full", [False, True])
def test_leaving_is_refused_once_if_the_game_could_not_be_saved(full):
    store = MemoryStore()
    _, talk = seated(store)
    store.full = full
    assert bool(named(talk.respond("door"), "save_failed")) == full
    if full:
        assert "not saved" in talk.respond()[0]["text"]
    talk.respond()
    assert talk.asking is None
