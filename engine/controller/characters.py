"""Keeping the player's characters, so that they can go on to another adventure."""

from engine.adventure.model import Adventure
from engine.controller.store import Store
from engine.core.events import Record
from engine.core.faults import FileFault, Refused
from engine.core.text import listed
from engine.session.game import Game
from engine.session.notices import notice
from engine.session.profile.characters import Table, carried
from engine.story.contract.events import Mustered


def keep(
    store: Store, story: Adventure, party: dict[str, Table], name: str = "", overwrite: bool = False
) -> Record:
    place, name = store.keep_characters(story, party, name, overwrite)
    who = listed(table["name"] for table in party.values())
    text = f"Kept in {place}. To play {who} again, add --character {name}"
    return {"event": "character_kept", "file": place, "text": text, "tone": "note"}


def survivors(game: Game) -> dict[str, Table]:
    if not game.play.state.able:
        raise Refused("There is nobody in the party who could go on to another adventure.")
    tables = {member.id: carried(game.play, member) for member in game.play.state.able}
    for who, table in tables.items():
        table["items"] += game.history.setup.left_behind.get(who, [])
    return tables


def keep_earned(game: Game, store: Store) -> list[Record]:
    """Keep what the last answer has made the player's own: an ending, or a character they built."""
    known, told = {*game.adventure.book.characters, *game.history.setup.guests}, []
    try:
        if game.ending:
            store.keep_ending(game)
        for _, event in game.latest.traffic:
            if isinstance(event, Mustered) and event.member.id not in known:
                # What the first scene has handed out since belongs to this story.
                table = carried(game.play, event.member) | {"items": list(event.character.items)}
                told.append(keep(store, game.adventure, {event.member.id: table}))
    except FileFault as error:
        return [notice(str(error), "harm")]
    return told
