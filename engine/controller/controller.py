"""A game in play: what each typed line means, whichever front end it came from.

A line is tried as an option's number or id, then as a command, and last as free text or a few of
an option's words. If that changed the game, the game is saved before the records are given back,
so nothing that a player has seen can be lost. A refusal is a record too, and changes nothing.

At an author's `input` the answer may be any word, so only a slash makes a command, and two slashes
start an answer with one.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from engine.adventure.model import Adventure
from engine.controller.characters import keep_earned
from engine.controller.matching import meant, slashed_option, worded
from engine.controller.store import Store
from engine.core.events import Record
from engine.core.faults import FileFault, Refused, WrongCall, did_you_mean
from engine.core.questions import FREE, Option, Question
from engine.session.answers import is_prose, named_option, refusal, slash, tidied
from engine.session.game import Game, PlayFault
from engine.session.notices import fault_notice, refused
from engine.session.profile.settings import Settings

# The line that a front end gives by itself, when it learns that the adventure has been edited.
RELOAD = "/reload"


class Command(NamedTuple):
    name: str
    # What may follow the name, as `help` shows it. With none, nothing may.
    takes: str
    # With nothing here, `help` leaves it out.
    does: str
    # Given the rest of the line.
    run: Callable[["Controller", str], list[Record]]
    # In any other game its word is free for an option to use.
    suits: Callable[[Game], bool] | None = None


class Controller:
    def __init__(
        self,
        game: Game,
        store: Store,
        commands: Iterable[Command],
        settings: Settings | None = None,
    ) -> None:
        """With no settings, as for JSON, nothing is ever veiled."""
        self.game: Game = game
        self.store = store
        self._commands = list(commands)
        self.settings = settings or Settings()
        self.shown = settings.shown if settings else list
        # Whether a few words of an option's text will do. Programs must be exact; people need not.
        self.by_words = False
        # Whether the last autosave failed.
        self.unsaved = False
        self.over = False
        self._origin_kept: Adventure | None = None
        # For an author who is watching the adventure: says so, once, each time that it is edited.
        self.edited: Callable[[], bool] | None = None

    @property
    def commands(self) -> dict[str, Command]:
        return {x.name: x for x in self._commands if not x.suits or x.suits(self.game)}

    @property
    def slash(self) -> str:
        return slash(self.game.asked)

    def respond(self, line: str) -> list[Record]:
        """The records end with the open question, unless the game is over. Raises PlayFault."""
        before, turns = self._progress(), len(self.game.turns)
        try:
            meaning = self._read(line)
            records = self.game.give(meaning.id) if isinstance(meaning, Option) else meaning()
        except Refused as error:
            records = [refused(str(error))]
        ends_well = records and records[-1]["event"] in ("question", "game_ended")
        last = records.pop() if ends_well else None if self.over else self.game.question
        if self._progress() != before:
            records += self.autosave()
        if self.store.autosave_place and len(self.game.turns) > turns:
            records += keep_earned(self.game, self.store)
        return self.shown([*records, last] if last else records)

    def follow(self, route: Iterable[str]) -> list[Record]:
        """Respond to each answer in turn, and stop before one that is refused or faults."""
        records: list[Record] = []
        for number, answer in enumerate(route, 1):
            stop = f"The route stops at answer {number}, '{answer}'."
            try:
                told = self.respond(answer)
            except (PlayFault, WrongCall) as fault:
                told = self.shown(fault.events if isinstance(fault, PlayFault) else [])
                told += [fault_notice(str(fault)), fault_notice(stop)]
                return [*records, *told, *self.game.standing()]
            if self.over:
                break
            if told[0]["event"] == "refused":
                return [*records, refused(f"{stop} {told[0]['reason']}"), *told[1:]]
            records += told
        return records

    def save(self, name: str = "", overwrite: bool = False) -> str:
        """Write a checkpoint, or with no name the autosave. Gives its place. Raises FileFault."""
        place = self.store.save(self.game.history, name, overwrite)
        if self._origin_kept is not self.game.adventure:
            self._origin_kept = self.game.adventure
            self.store.keep_origin(self.game.adventure)
        return place

    def autosave(self) -> list[Record]:
        """A game that cannot be saved goes on. The player is told once, and again if it mends."""
        if not self.store.autosave_place:
            return []
        was_unsaved, self.unsaved = self.unsaved, False
        try:
            place = self.save()
        except FileFault as error:
            self.unsaved = True
            cure = f"type '{self.slash}save FILE' to keep it somewhere else"
            text = f"{error}. The game goes on; {cure}."
            return [] if was_unsaved else [{"event": "save_failed", "text": text, "tone": "harm"}]
        return [saved(place)] if was_unsaved else []

    def command_in(self, typed: str) -> tuple[Command, str] | None:
        """The command that the line starts with, and the rest of the line."""
        word, _, rest = typed.removeprefix("/").partition(" ")
        command = self.commands.get(word.lower())
        asked = self.game.asked
        # "save the boy" is meant for the option "Save the boy", and not as the name of a save.
        if self.by_words and asked and not asked.reads and rest and not typed.startswith("/"):
            openings = (option.text.lower().partition(" ")[0] for option in worded(asked, typed))
            command = None if word.lower() in openings else command
        return (command, rest) if command and (command.takes or not rest) else None

    def option_for(self, line: str) -> Option | None:
        """The option that the line would take, without taking it. Raises Refused."""
        meaning = self._read(line)
        return meaning if isinstance(meaning, Option) else None

    def _progress(self) -> tuple[object, ...]:
        turns = self.game.turns
        return self.game, len(turns), id(turns[-1]), len(turns[-1].asides)

    def _read(self, line: str) -> Option | Callable[[], list[Record]]:
        """The option that the line takes, or else what it does. Raises Refused."""
        typed = tidied(line)
        asked, slashed = self.game.asked, typed.startswith("/")
        # Pasted in line by line, a passage has blank lines between its paragraphs.
        if asked and asked.paragraphs and asked.options and not typed:
            return list
        if self.slash and (not slashed or typed.startswith("//")):
            return partial(self.game.answer, typed.removeprefix("/"))
        if option := self._named(typed):
            return option
        if found := self.command_in(typed):
            command, rest = found
            # "Note-taking, at school" may be an honest answer to a question in free text.
            if slashed or not rest or not self._is_free_text(typed):
                return partial(command.run, self, rest)
        if slashed:
            word = typed[1:].partition(" ")[0]
            if word.lower() in self.commands:
                raise Refused(f"'{word}' takes nothing after it.")
            usual = ". To start an answer with a slash, type two." if self.slash else "."
            raise Refused(f"'{word}' is not a command{did_you_mean(word, self.commands) or usual}")
        if not asked or not asked.options or (asked.reads and not self._is_worded(asked, typed)):
            return partial(self.game.answer, line)
        if self.by_words:
            return meant(asked, typed, self.commands)
        raise refusal(asked, typed, self.commands)

    def _named(self, typed: str) -> Option | None:
        """The option, or the rules' command, that the line names outright.

        Where a choice has a command's word as its id, a program means the choice, and a person the
        command. With a slash it is the command for both.
        """
        asked = self.game.asked
        if asked is None:
            return None
        if typed.startswith("/"):
            return slashed_option(asked, typed, self.by_words and not self.command_in(typed))
        option = named_option(asked, typed)
        if not option or not self.by_words or asked.reads or option in asked.commands:
            return option
        command = self.commands.get(typed.lower())
        # `save` is a whole command by itself, and `roll` is not.
        if command and command.does and all(w.startswith("[") for w in command.takes.split()):
            return None
        return next((c for c in asked.commands if c.id == f"/{typed.lower()}"), option)

    def _is_worded(self, asked: Question, typed: str) -> bool:
        """Where the options matter most, as in a fight, their words come before a player's own."""
        return self.by_words and asked.kind != FREE and bool(worded(asked, typed))

    def _is_free_text(self, typed: str) -> bool:
        asked = self.game.asked
        if asked and asked.reads:
            return not asked.forms or is_prose(typed)
        return bool(asked and not asked.options and not (asked.vet and asked.vet(typed)))


def saved(place: str) -> Record:
    return {"event": "saved", "file": place, "text": f"Saved in {place}"}
