"""Commands for what is the player's own and outlasts a game: characters and veils."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.adventure.model import Adventure
from engine.adventure.schema.forms import Passage
from engine.core.events import Record
from engine.core.faults import FileFault, Refused, did_you_mean
from engine.core.text import listed
from engine.session.game import Game
from engine.session.profile.endings import record_ending
from engine.session.profile.settings import read_settings, settings_path, tag_key, write_veil
from engine.session.views import info, notice
from engine.session.writing import FileInTheWay, vet_target
from engine.story.contract.events import Mustered
from engine.ui.commands.command import Command, file_named

if TYPE_CHECKING:
    from engine.ui.sitting import Sitting


def kept(path: Path, names: list[str]) -> Record:
    from engine.session.profile.characters import characters_folder

    name = path.stem if path.parent == characters_folder() else f'"{path}"'
    text = f"Kept in {path}. To play {listed(names)} again, add --character {name}"
    return {"event": "character_kept", "file": str(path), "text": text, "tone": "note"}


def keep_party(game: Game, path: Path | None) -> Record:
    """Raises Refused or FileFault."""
    from engine.session.profile.characters import carried, write_characters

    play = game.play
    if not play.state.able:
        raise Refused("There is nobody in the party who could go on to another adventure.")
    tables = {member.id: carried(play, member) for member in play.state.able}
    for who, table in tables.items():
        table["items"] += game.history.setup.left_behind.get(who, [])
    path = write_characters(game.adventure, tables, path)
    return kept(path, [member.name for member in play.state.able])


def keepsakes(game: Game) -> list[Record]:
    """Keep what the last answer has made the player's own: an ending, or a character they built."""
    known = {*game.adventure.book.characters, *game.history.setup.guests}
    built = [
        e for _, e in game.latest.traffic if isinstance(e, Mustered) and e.member.id not in known
    ]
    try:
        if game.ending:
            record_ending(game)
        return [_keep_built(game, mustered) for mustered in built]
    except FileFault as error:
        return [notice(str(error), "harm")]


def _keep_built(game: Game, mustered: Mustered) -> Record:
    from engine.session.profile.characters import carried, write_characters

    member = mustered.member
    # The first scene has been played already, and what it handed out belongs to this story.
    table = carried(game.play, member) | {"items": list(mustered.character.items)}
    return kept(write_characters(game.adventure, {member.id: table}), [member.name])


def _character(sitting: "Sitting", rest: str) -> list[Record]:
    from engine.session.profile.characters import named_character_path

    name, overwrite = file_named(rest)
    path = named_character_path(name) if name else None
    try:
        if path:
            vet_target(path, overwrite=overwrite)
        return [keep_party(sitting.game, path)]
    except FileInTheWay as error:
        raise Refused(f"{error}. Type 'character {name}!' to replace it.") from None
    except FileFault as error:
        raise Refused(f"{error}.") from None


def tags_in(adventure: Adventure) -> list[str]:
    return sorted({tag for passage in adventure.every(Passage) for tag in passage.tags})


def _veil(sitting: "Sitting", wanted: str) -> list[Record]:
    settings, tags = sitting.settings, tags_in(sitting.game.adventure)
    try:
        veil = read_settings().veil
        if wanted:
            tag, _, last = wanted.rpartition(" ")
            tag, lifting = (tag, True) if tag and last.lower() == "off" else (wanted, False)
            if tag_key(tag) not in map(tag_key, (*tags, *veil)):
                hint = did_you_mean(tag, tags) or ". Type 'veil' for the tags."
                raise Refused(f"No passage in this adventure is tagged '{tag}'{hint}")
            others = tuple(one for one in veil if tag_key(one) != tag_key(tag))
            veil = others if lifting else (*others, tag)
            write_veil(veil)
    except FileFault as error:
        raise Refused(f"{error}.") from None
    settings.veil = veil
    rows = [(tag, "veiled" if settings.veils(tag) else "shown") for tag in tags]
    how = f"Type 'veil TAG' or 'veil TAG off'. Veils are kept in {settings_path()}"
    rows.append(("", how if tags else "This adventure has no tagged passages."))
    return [info("veil", "A veiled passage is made milder, or left out", rows)]


COMMANDS = [
    Command("character", "[NAME]", "Keep your character for another adventure", _character),
    Command("veil", "[TAG]", "Soften or skip the passages with a tag", _veil),
]
