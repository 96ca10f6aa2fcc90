"""Reading a file that the player has handed to the page, which may be anything at all."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from engine.adventure.model import Adventure
from engine.adventure.rulebook import BadRules
from engine.adventure.source.toml import parse_toml
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.files import read_text
from engine.rules.catalogue import CATALOGUE
from engine.session.profile.characters import read_guests
from engine.session.saves.history import History
from engine.session.saves.reader import read_save
from engine.session.shelf import load_texts
from engine.session.writing import Kind, kind_of
from engine.ui.web.edition import Edition


def read_upload(name: str, data: bytes, edition: Edition) -> History | str:
    """A saved game, or the text of characters who can be played here. Raises FileFault."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload.toml")
        path.write_bytes(data)
        try:
            return read_save(path) if kind_of(path) is Kind.SAVE else _characters(path, edition)
        except FileFault as error:
            raise FileFault(*(evolve(fault, file=name) for fault in error.faults[:5])) from None


def _characters(path: Path, edition: Edition) -> str:
    neither = FileFault(Fault("this is neither a saved game nor a character"))
    try:
        text = read_text(path, [])
        document = parse_toml(text, path.name)
    except FileFault as error:
        raise (error if b"[characters" in path.read_bytes() else neither) from None
    if "characters" not in document or "adventure" in document:
        raise neither
    errors = []
    for adventure in _hosts(edition, document.get("rules")):
        try:
            read_guests(path, adventure)
        except FileFault as error:
            errors.append(error)
        else:
            return text
    # A fault in the character says more than that some adventure has other rules.
    raise min(errors, key=lambda error: "is played with" in str(error), default=neither)


def _hosts(edition: Edition, rules: object) -> Iterator[Adventure]:
    """The adventures that a character might join. Free play's is by far the quickest to load."""
    if edition.freeplay and rules:
        from engine.solo.freeplay.adventure import free_adventure

        with suppress(BadRules, WrongCall):
            names = list(map(str, rules if isinstance(rules, list) else [rules]))
            yield free_adventure(CATALOGUE.rulebook(names), {})
    yield from (load_texts(story.files) for story in edition.stories)
