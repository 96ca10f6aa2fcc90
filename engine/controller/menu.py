"""The menu: a saved game or an adventure, and then who to play and how hard."""

from collections.abc import Sequence
from typing import Any

from engine.adventure.model import Adventure
from engine.controller import builder, roster, skills
from engine.controller.characters import keep
from engine.controller.dealing import new_seed
from engine.controller.dialog import Dialog, choose
from engine.controller.store import Store
from engine.core.dice.chance import fresh_seed
from engine.core.faults import FileFault, PlayerLeft
from engine.core.questions import Option
from engine.core.text import capital, counted, listed, one_line
from engine.rules.catalogue import CATALOGUE
from engine.session.game import Game
from engine.session.guests import invite
from engine.session.notices import info, notice
from engine.session.opening import new_game
from engine.session.profile.characters import Guest, summary
from engine.session.saves.reader import Summary
from engine.session.shelf import bundled, cover, load_adventure
from engine.story.casting import introduction
from engine.story.setup import Setup, playable

# These ids have a space, so that they are no adventure's, character's or difficulty's.
_BACK = Option("go back", "Back")
_FREE_PLAY = Option("free play", "Free play", detail="No script: your story, an oracle and dice")
_OWN = "own characters"
_EARLIER = Option("earlier selves", "One of your own, before a later adventure")
_MOST_SAVES = 20


def pick_game(store: Store, saves: dict[str, Summary], in_person: bool) -> Dialog[Game | str]:
    """A new game, or the name of one of these saves. `Continue` is the first unfinished one."""
    going = [
        Option(name, name, detail=_facts(save))
        for name, save in saves.items()
        if save.characters and not save.ending
    ][:_MOST_SAVES]
    options = [Option("continue", "Continue", detail=save.detail) for save in going[:1]]
    options += [*adventure_options(), _FREE_PLAY]
    options += [Option("saves", "Another saved game")] if going[1:] else []
    kept = store.kept()
    detail = "Their histories and marks"
    options += [Option(_OWN, "Your characters", detail=detail)] if kept else []
    options.append(Option("quit", "Quit"))
    while (picked := (yield from choose("What will you play?", options))) != "quit":
        if picked == "continue":
            return going[0].id
        if picked == _OWN:
            yield from roster.roll_call(kept)
            continue
        if picked == "saves":
            if (picked := (yield from choose("Which?", [*going, _BACK]))) != _BACK.id:
                return picked
            continue
        is_free = picked == _FREE_PLAY.id
        adventure = (yield from pick_rules()) if is_free else load_adventure(bundled()[picked])
        setup = Setup(seed=new_seed(store, adventure))
        if (yield from pick_setup(store, adventure, setup, in_person)):
            return new_game(adventure, setup)
    raise PlayerLeft


def _facts(save: Summary) -> str:
    facts = (save.title, listed(save.characters), save.place, f"{save.saved:%Y-%m-%d %H:%M}")
    return "; ".join(filter(None, facts))


def pick_rules() -> Dialog[Adventure]:
    # Free play is slow to import, and most games never need it.
    from engine.solo.freeplay.adventure import free_adventure, pairings

    books = {" ".join(names): CATALOGUE.rulebook(names) for names in pairings()}
    options = [Option(key, book.title) for key, book in books.items()]
    return free_adventure(books[(yield from choose("With which rules?", options))], {})


def adventure_options() -> list[Option]:
    """The shortest first, as that is where a newcomer should start."""
    covers = {name: cover(path) for name, path in bundled().items()}
    names = sorted(covers, key=lambda name: covers[name].get("minutes", 0))
    return [Option(name, covers[name]["title"], detail=_cover_text(covers[name])) for name in names]


def _cover_text(about: dict[str, Any]) -> str:
    names = [about["rules"]] if isinstance(about["rules"], str) else about["rules"]
    rules = " with ".join([capital(names[0]), *(name.replace("-", " ") for name in names[1:])])
    length = f", about {counted(about['minutes'], 'minute')}" if "minutes" in about else ""
    warnings = _warnings(about.get("warnings", ()))
    lines = (f"{rules}{length}.", one_line(about.get("blurb", "")), warnings)
    return "\n".join(filter(None, lines))


def _warnings(warnings: Sequence[str]) -> str:
    return f"Content warnings: {', '.join(warnings)}." if warnings else ""


def pick_setup(
    store: Store, adventure: Adventure, setup: Setup, in_person: bool = True
) -> Dialog[bool]:
    """Fill in the characters and the difficulty. False if the player goes back."""
    about = adventure.about
    if rows := [("", text) for text in (one_line(about.blurb), _warnings(about.warnings)) if text]:
        yield info("cover", "", rows)
    if not about.party:
        guests = {f"own {at}": guest for at, guest in enumerate(store.guests(adventure), 1)}
        while len(setup.characters) < about.party_size:
            if not (yield from _pick_character(store, adventure, setup, guests)):
                return False
        for matching in skills.match_skills(setup, adventure):
            yield from matching.ask() if in_person else ()
            yield from matching.notices(advise=not in_person)
    levels = adventure.rules.difficulties
    options = [Option(name, capital(name), detail=text) for name, text in levels.items()]
    if len(options) > 1:
        usual = list(levels).index(setup.difficulty or about.difficulty or options[0].id)
        setup.difficulty = yield from choose("Which difficulty?", [*options, _BACK], usual)
        return setup.difficulty != _BACK.id
    # With nothing else to ask, this is the moment to turn back after the warnings.
    return not about.party or (yield from choose("", [Option("begin", "Begin"), _BACK])) == "begin"


def _pick_character(
    store: Store, adventure: Adventure, setup: Setup, guests: dict[str, Guest]
) -> Dialog[bool]:
    characters, size = adventure.book.characters, adventure.about.party_size
    free = [characters[who] for who in playable(adventure) if who not in setup.characters]
    options = [Option(one.id, one.name, detail=introduction(one)) for one in free]
    own = {key: summary(guest.id, guest.table, guest.file) for key, guest in guests.items()}
    names = [one.name for one in free]
    earlier: list[Option] = []
    for key, one in sorted(own.items(), key=lambda pair: -len(pair[1].history)):
        option = Option(key, roster.label(one, own.values(), names), detail=roster.in_brief(one))
        (earlier if roster.is_earlier(one, own.values()) else options).append(option)
    options += [_EARLIER] if earlier else []
    if builder.has_builder(adventure):
        options.append(Option("build new", "Build a character of your own"))
    text = f"Who comes? ({len(setup.characters) + 1} of {size})"
    picked = yield from choose("Who will you play?" if size == 1 else text, [*options, _BACK])
    if (
        picked == _EARLIER.id
        and (picked := (yield from choose("Which?", [*earlier, _BACK]))) == _BACK.id
    ):
        return True
    if picked == "build new":
        who, table = yield from builder.build(adventure, fresh_seed())
        try:
            yield keep(store, adventure, {who: table})
        except FileFault as error:
            yield notice(str(error), "harm")
        invite(setup, Guest(who, table), adventure)
    elif picked in guests:
        yield from invite(setup, guests.pop(picked), adventure)
    elif picked != _BACK.id:
        setup.characters.append(picked)
    return picked != _BACK.id
