"""Keeping the player's characters, so that they can go on to another adventure."""

from datetime import date

from engine.adventure.model import Adventure
from engine.controller.store import Store
from engine.core.events import Record
from engine.core.faults import FileFault, Refused
from engine.core.text import listed
from engine.session.game import Game
from engine.session.notices import notice
from engine.session.profile.characters import Kept, Table, carried
from engine.session.survivors import Survivors, is_defeat
from engine.story.contract.events import Mustered


def keep(
    store: Store,
    story: Adventure,
    party: dict[str, Table],
    name: str = "",
    overwrite: bool = False,
    game: str = "",
) -> Record:
    place, name = store.keep_characters(story, party, name, overwrite, game)
    who = listed(table["name"] for table in party.values())
    text = f"Kept in {place}. To play {who} again, add --character {name}"
    return {"event": "character_kept", "file": place, "text": text, "tone": "note"}


def survivors(game: Game) -> Survivors:
    if not game.play.state.able:
        raise Refused("There is nobody in the party who could go on to another adventure.")
    return Survivors(game)


def _kept_from(game: Game, store: Store) -> list[Kept]:
    return [one for one in store.kept() if one.history and one.history[-1].game == game.history.id]


def ending_date(game: Game, store: Store, usual: date | None = None) -> str:
    """Keeping someone again does not move the day on which they came through."""
    dates = (one.history[-1].date for one in _kept_from(game, store))
    return next(dates, (usual or date.today()).isoformat())


def keep_party(game: Game, store: Store, name: str = "", overwrite: bool = False) -> Record:
    """All who can act, as they are now. Raises FileFault."""
    tables = survivors(game).tables(ending_date(game, store))
    ended = game.history.id if game.ending else ""
    return keep(store, game.adventure, tables, name, overwrite, ended)


def is_own(game: Game, who: str) -> bool:
    return who in game.history.setup.guests or who not in game.adventure.book.characters


def keep_own(game: Game, store: Store) -> list[Record]:
    """After an ending: the player's own, and any whom they have kept or improved since one."""
    party = Survivors(game)
    adopted = {*party.improved, *(one.id for one in _kept_from(game, store))}
    tables = party.tables(ending_date(game, store))
    tables = {who: table for who, table in tables.items() if who in adopted or is_own(game, who)}
    return [keep(store, game.adventure, tables, game=game.history.id)] if tables else []


def keep_earned(game: Game, store: Store) -> list[Record]:
    """Keep what the last answer has made the player's own: an ending, and their characters."""
    told: list[Record] = []
    # Each is tried, so that a list of endings that cannot be read costs nobody their character.
    for keeping in (_keep_built, _keep_ending, _keep_survivors):
        try:
            told += keeping(game, store)
        except FileFault as error:
            told.append(notice(str(error), "harm"))
    return told


def _keep_built(game: Game, store: Store) -> list[Record]:
    known, told = {*game.adventure.book.characters, *game.history.setup.guests}, []
    for _, event in game.latest.traffic:
        if isinstance(event, Mustered) and event.member.id not in known:
            # What the first scene has handed out since belongs to this story.
            table = carried(game.play, event.member) | {"items": list(event.character.items)}
            told.append(keep(store, game.adventure, {event.member.id: table}))
    return told


def _keep_ending(game: Game, store: Store) -> list[Record]:
    if game.ending:
        store.keep_ending(game)
    return []


def _keep_survivors(game: Game, store: Store) -> list[Record]:
    return keep_own(game, store) if game.ending and not is_defeat(game) else []
