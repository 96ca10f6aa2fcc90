"""Putting the party together at the start of a game."""

from typing import Any

from engine.adventure.entities import Character
from engine.adventure.loader import read_character
from engine.adventure.model import Adventure
from engine.core.faults import WrongCall
from engine.core.questions import Option, Question, over_length
from engine.core.text import slug
from engine.story.contract.requests import BuildCharacter
from engine.story.marks import lend_marks
from engine.story.party import muster
from engine.story.play import Play
from engine.story.setup import Setup, playable

# Not a possible id, so it cannot be mistaken for a ready-made character.
_BUILD = "build new"


def gather_party(play: Play, setup: Setup) -> None:
    about, characters = play.adventure.about, play.adventure.book.characters
    # Characters whom the player brings take the places of the first in a fixed party.
    newcomers = [who for who in setup.characters if who not in about.party]
    party = list(about.party or setup.characters)
    for at, who in enumerate(about.party):
        if newcomers and who not in setup.characters:
            party[at] = newcomers.pop(0)
    for who in party:
        if who in setup.guests:
            muster(play, guest(play.adventure, who, setup.guests[who]))
            play.state.cast[who].matches = dict(setup.matches.get(who, {}))
        else:
            muster(play, characters[who])
    while not about.party and len(play.state.party) < about.party_size:
        muster(play, _pick(play))
    lend_marks(play, setup.marks)


def guest(adventure: Adventure, who: str, table: dict[str, Any]) -> Character:
    character = read_character(adventure, who, table)
    if isinstance(character, list):
        raise WrongCall(f"the character '{who}' will not do: {character[0].message}")
    return character


def _pick(play: Play) -> Character:
    characters, party = play.adventure.book.characters, play.state.party
    free = [characters[who] for who in playable(play.adventure) if who not in party]
    options = [Option(one.id, one.name, detail=introduction(one)) for one in free]
    own = Option(_BUILD, "Build a character of your own")
    build = [own] if play.resolves(BuildCharacter) else []
    if not options and not build:
        raise WrongCall("this adventure needs a character of your own; give one with --character")
    size = play.adventure.about.party_size
    text = "Who will you play?" if size == 1 else f"Who comes? ({len(party) + 1} of {size})"
    commands = build if options else ()
    picked = play.choose(Question("character", text, options or build, (), commands))
    if picked.id == _BUILD:
        return guest(play.adventure, *build_character(play))
    return characters[picked.id]


def introduction(character: Character) -> str:
    return ". ".join(filter(None, (character.background.rstrip("."), character.description)))


def build_character(play: Play) -> tuple[str, dict[str, Any]]:
    """Ask the player for a new character. Gives its id and its [characters.ID] table."""
    name = play.write(Question("text", "What is your character's name?", vet=over_length))
    text = "What is their background, in a few words?"
    background = play.write(Question("text", text, vet=over_length))
    table = {"name": name, "background": background, **play.request(BuildCharacter(name))}
    stem = slug(name)
    stem = stem if stem and not stem.isdigit() and stem != "all" else "character"
    taken = {*play.adventure.book.characters, *play.state.cast}
    ids = (stem, *(f"{stem}-{number + 2}" for number in range(len(taken))))
    return next(who for who in ids if who not in taken), table
