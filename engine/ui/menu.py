"""The menu: a saved game or an adventure, and then who to play and how hard."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.adventure.model import Adventure
from engine.core.dice.chance import fresh_seed
from engine.core.faults import FileFault
from engine.core.questions import Option, Question
from engine.core.text import capital, counted, listed, one_line
from engine.session.guests import invite
from engine.session.matching import match_skills
from engine.session.profile.characters import Guest, kept_guests
from engine.session.profile.home import live_first
from engine.session.saves.reader import Summary
from engine.session.shelf import bundled, cover
from engine.session.views import info, notice
from engine.story.casting import introduction
from engine.story.setup import Setup, playable
from engine.ui.building import build, has_builder, keep_built
from engine.ui.front import Front, at_terminal
from engine.ui.matching import settle_matches

_BACK = Option("back", "Back")
# Its id has a space, so that it is no adventure's.
FREE_PLAY = Option("free play", "Free play", detail="No script: your story, an oracle and dice")
_MOST_SAVES = 20


def pick_game(front: Front) -> Path | str:
    """A save's path, or a bundled adventure's name. Raises EOFError if the player leaves."""
    saves = {
        p: about for p, about in live_first() if about and not about.ending and about.characters
    }
    while True:
        options = [Option("continue", "Continue", detail=_facts(s)) for s in saves.values()][:1]
        options += [*_adventure_options(), FREE_PLAY]
        if len(saves) > 1:
            options.append(Option("saves", "Another saved game"))
        asked = Question("menu", "What will you play?", [*options, Option("quit", "Quit")])
        picked = front.choose(asked, usual=0).id
        if picked == "quit":
            raise EOFError
        if picked == "continue":
            return next(iter(saves))
        if picked != "saves":
            return picked
        paths = {path.stem: path for path in list(saves)[:_MOST_SAVES]}
        options = [Option(name, name, detail=_facts(saves[path])) for name, path in paths.items()]
        option = front.choose(Question("menu", "Which?", [*options, _BACK]), usual=0)
        if option is not _BACK:
            return paths[option.id]


def _facts(save: Summary) -> str:
    facts = (save.title, listed(save.characters), save.place, f"{save.saved:%Y-%m-%d %H:%M}")
    return "; ".join(filter(None, facts))


def pick_adventure(front: Front) -> str:
    asked = Question("menu", "Which adventure is it for, to begin with?", _adventure_options())
    return front.choose(asked, usual=0).id


def pick_free_play(front: Front) -> Adventure:
    from engine.rules.catalogue import CATALOGUE
    from engine.solo.freeplay.adventure import free_adventure, pairings

    books = {" ".join(names): CATALOGUE.rulebook(names) for names in pairings()}
    options = [Option(key, book.title) for key, book in books.items()]
    picked = front.choose(Question("menu", "With which rules?", options), usual=0)
    return free_adventure(books[picked.id], {})


def _adventure_options() -> list[Option]:
    """The shortest first, as that is where a newcomer should start."""
    covers = sorted(((name, cover(path)) for name, path in bundled().items()), key=_length)
    return [Option(name, about["title"], detail=_cover_text(about)) for name, about in covers]


def _length(entry: tuple[str, dict[str, Any]]) -> int:
    return int(entry[1].get("minutes", 0))


def _cover_text(about: dict[str, Any]) -> str:
    names = [about["rules"]] if isinstance(about["rules"], str) else about["rules"]
    rules = " with ".join([capital(names[0]), *(name.replace("-", " ") for name in names[1:])])
    length = f", about {counted(about['minutes'], 'minute')}" if "minutes" in about else ""
    warnings = _warnings(about.get("warnings", ()))
    lines = (f"{rules}{length}.", one_line(about.get("blurb", "")), warnings)
    return "\n".join(filter(None, lines))


def _warnings(warnings: Sequence[str]) -> str:
    return f"Content warnings: {', '.join(warnings)}." if warnings else ""


def pick_setup(front: Front, adventure: Adventure, setup: Setup) -> bool:
    """Fill in the characters and the difficulty. False if the player goes back."""
    about = adventure.about
    rows = [("", one_line(about.blurb))] if about.blurb else []
    rows += [("", _warnings(about.warnings))] if about.warnings else []
    front.tell([info("cover", "", rows)] if rows else [])
    guests = {f"own {at}": guest for at, guest in enumerate(kept_guests(adventure), 1)}
    while not about.party and len(setup.characters) < about.party_size:
        if not _pick_character(front, adventure, setup, guests):
            return False
    if not about.party:
        front.tell(settle_matches(match_skills(setup, adventure), front if at_terminal() else None))
    levels = adventure.rules.difficulties
    options = [Option(name, capital(name), detail=text) for name, text in levels.items()]
    if len(options) > 1:
        usual = list(levels).index(setup.difficulty or about.difficulty or options[0].id)
        picked = front.choose(Question("menu", "Which difficulty?", [*options, _BACK]), usual=usual)
        setup.difficulty = picked.id
        return picked is not _BACK
    if about.party:
        # With nothing else to ask, this is the moment to turn back after the warnings.
        begin = Question("menu", "", [Option("begin", "Begin"), _BACK])
        return front.choose(begin, usual=0) is not _BACK
    return True


def _pick_character(
    front: Front, adventure: Adventure, setup: Setup, guests: dict[str, Guest]
) -> bool:
    characters, size = adventure.book.characters, adventure.about.party_size
    free = [characters[who] for who in playable(adventure) if who not in setup.characters]
    options = [Option(one.id, one.name, detail=introduction(one)) for one in free]
    options += [Option(key, g.table["name"], detail=_whence(g)) for key, g in guests.items()]
    if has_builder(adventure):
        options.append(Option("build new", "Build a character of your own"))
    text = f"Who comes? ({len(setup.characters) + 1} of {size})"
    asked = Question("character", "Who will you play?" if size == 1 else text, [*options, _BACK])
    picked = front.choose(asked, usual=0)
    if picked is _BACK:
        return False
    if picked.id == "build new":
        who, table = build(front, adventure, fresh_seed())
        try:
            front.tell([keep_built(adventure, {who: table})])
        except FileFault as error:
            front.tell([notice(str(error), "harm")])
        invite(setup, Guest(who, table, Path()), adventure)
    elif guest := guests.pop(picked.id, None):
        front.tell(invite(setup, guest, adventure))
    else:
        setup.characters.append(picked.id)
    return True


def _whence(guest: Guest) -> str:
    background = str(guest.table.get("background", "")).rstrip(".")
    return ". ".join(filter(None, (background, f"Your own, from {guest.path.name}")))
