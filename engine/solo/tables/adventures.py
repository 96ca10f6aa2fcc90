"""An adventure's own tables, rolled outside its story."""

from collections.abc import Collection

from engine.adventure.model import FORMAT, Adventure
from engine.adventure.source.toml import parse_toml
from engine.core.dice.chance import Stream
from engine.core.faults import Fault, FileFault, StoryFault
from engine.core.plain_data import clone
from engine.core.state import State
from engine.core.text import one_line
from engine.rules.catalogue import DEFAULT_RULES
from engine.session.opening import start_game
from engine.session.rerun import Rerun
from engine.session.shelf import load_texts
from engine.solo.tables.model import Tables
from engine.story.setup import playable
from engine.story.tables import RollOnTable

# Lets a file that has only tables be read as a part of an adventure.
_FRAME = f"""
[adventure]
title = "Tables"
rules = "{DEFAULT_RULES}"
start = "only-tables"
[scenes.only-tables]
ending = "survival"
[characters.someone-at-the-table]
name = "Someone"
"""


def toml_tables(text: str, file: str) -> Tables:
    document = parse_toml(text, file)
    if "adventure" in document:
        texts = {file: text}
    elif "format" in document:
        texts = {file: text + _FRAME}
    else:
        texts = {"": f"format = {FORMAT}{_FRAME}", file: text}
    return adventure_tables(load_texts(texts), file)


def adventure_tables(adventure: Adventure, file: str) -> Tables:
    if not adventure.book.tables:
        raise FileFault(Fault("there is no [tables.ID] here to roll", file))
    return AdventureTables(adventure, file)


class AdventureTables(Tables):
    """Rows that mention a var or a character see `state`, or else the adventure's opening."""

    def __init__(self, adventure: Adventure, file: str, state: State | None = None) -> None:
        super().__init__(file, adventure.book.tables, list(adventure.warnings))
        self._adventure = adventure
        self._state = state
        # Whether a fault's own words might give away a table that is not among the ids.
        self._discreet = False

    @property
    def secret(self) -> set[str]:
        """The ids that the author has not made public."""
        return {id for id, table in self._adventure.book.tables.items() if not table.public}

    @property
    def has_story(self) -> bool:
        return self._adventure.about.start != "only-tables"

    def without(self, secret: Collection[str]) -> "AdventureTables":
        shown = AdventureTables(self._adventure, self.file, self._state)
        shown.ids = [id for id in self.ids if id not in secret]
        shown.warnings, shown._discreet = [], shown.ids != self.ids
        return shown

    def _roll(self, id: str, stream: Stream) -> str:
        adventure = self._adventure
        if self._state is None:
            party = adventure.about.party or playable(adventure)[: adventure.about.party_size]
            self._state = clone(start_game(adventure, seed=0, character=party).play.state)
        # The rerun has a copy of the state, so the story's own dice stay where they are.
        play = Rerun(adventure, self._state, ()).play
        play.state.dice = play.state.picks = stream
        play.state.faces, play.state.asks_dice = [], False
        try:
            return one_line(play.request(RollOnTable(id)))
        except StoryFault as fault:
            if self._discreet:
                raise FileFault(Fault(f"the table '{id}' cannot be rolled just now")) from None
            fault.sites = fault.sites or [("tables", id)]
            raise FileFault(adventure.located(fault, "")) from None
        except KeyError:
            if play.state.party:
                raise
            message = f"the table '{id}' speaks of a character, and there is none yet"
            raise FileFault(Fault(message, self.file)) from None
