"""A player at a game: what each typed line means, whichever front end it came from."""

from contextlib import suppress
from pathlib import Path

from engine.core.events import Record
from engine.core.faults import FileFault, Refused, did_you_mean
from engine.core.questions import Option
from engine.session.answers import is_prose, named_option, refusal, tidied
from engine.session.game import Game
from engine.session.profile.settings import Settings
from engine.session.saves.keeper import Keeper
from engine.session.views import refused
from engine.ui.commands import Command, all_commands
from engine.ui.commands.keeping import saved
from engine.ui.commands.own import keepsakes
from engine.ui.meaning import meant, slashed_option, worded
from engine.ui.signals import uninterrupted


class Sitting:
    def __init__(self, game: Game, keeper: Keeper | None) -> None:
        self.game: Game = game
        # None when the game is not being saved.
        self.keeper = keeper
        self.commands = all_commands()
        self.settings = Settings()
        # Whether a few words of an option's text will do. Programs must be exact; people need not.
        self.by_words = False
        # Whether the last autosave failed.
        self.unsaved = False
        self.over = False

    @property
    def saved_at(self) -> Path | None:
        return self.keeper.path if self.keeper and not self.unsaved else None

    def respond(self, line: str) -> list[Record]:
        """Act on a line. The events end with the open question, unless the game is over."""
        try:
            with uninterrupted():
                before, turns = self._progress(), len(self.game.turns)
                events = self._act(tidied(line))
                trouble = self.autosave() if self._progress() != before else []
                if self.keeper and len(self.game.turns) > turns:
                    trouble += keepsakes(self.game)
        except Refused as error:
            events, trouble = [refused(str(error))], []
        if events and events[-1]["event"] in ("question", "game_ended"):
            return [*events[:-1], *trouble, events[-1]]
        question = None if self.over else self.game.question
        return [*events, *trouble, *([question] if question else [])]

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
        """The option that a person's line would take, without taking it."""
        asked = self.game.asked
        with suppress(Refused):
            typed = tidied(line)
            if asked and asked.reads:
                return named_option(asked, typed)
            if option := self._named(typed):
                return option
            if asked and not typed.startswith("/") and not self.command_in(typed):
                return meant(asked, typed)
        return None

    def autosave(self) -> list[Record]:
        """A game that cannot be saved goes on. The player is told once, and again if it mends."""
        if self.keeper is None:
            return []
        was_unsaved = self.unsaved
        try:
            self.keeper.write()
        except FileFault as error:
            self.unsaved = True
            text = f"{error}. The game goes on; type 'save FILE' to keep it somewhere else."
            return [] if was_unsaved else [{"event": "save_failed", "text": text, "tone": "harm"}]
        self.unsaved = False
        return [saved(self.keeper.path)] if was_unsaved else []

    def keep_with(self, keeper: Keeper | None) -> None:
        if self.keeper:
            self.keeper.release()
        self.keeper, self.unsaved = keeper, False

    def _progress(self) -> tuple[object, ...]:
        turns = self.game.turns
        return self.game, len(turns), id(turns[-1]), len(turns[-1].asides)

    def _act(self, typed: str) -> list[Record]:
        game, asked = self.game, self.game.asked
        slashed = typed.startswith("/")
        if option := self._named(typed):
            return game.give(option.id)
        if found := self.command_in(typed):
            command, rest = found
            # "Note-taking, at school" may be an honest answer to a question in free text.
            if slashed or not rest or not self._is_free_text(typed):
                return command.run(self, rest)
        if slashed:
            word = typed[1:].partition(" ")[0]
            if word.lower() in self.commands:
                raise Refused(f"'{word}' takes nothing after it.")
            raise Refused(f"'{word}' is not a command{did_you_mean(word, self.commands) or '.'}")
        if asked is None:
            raise Refused("The game is over.")
        return self._answer(typed) if asked.options and not asked.reads else game.answer(typed)

    def _named(self, typed: str) -> Option | None:
        """The option, or the rules' command, that the line names outright.

        Where a choice has a command's word as its id, a program means the choice, and a person the
        command. With a slash it is the command for both.
        """
        asked = self.game.asked
        if asked is None:
            return None
        if typed.startswith("/"):
            by_words = self.by_words and not self.command_in(typed)
            return slashed_option(asked, typed, by_words)
        option = named_option(asked, typed)
        if not option or not self.by_words or asked.reads or option in asked.commands:
            return option
        command = self.commands.get(typed.lower())
        if command and command.does and command.stands_alone:
            return None
        return next((c for c in asked.commands if c.id == f"/{typed.lower()}"), option)

    def _is_free_text(self, typed: str) -> bool:
        asked = self.game.asked
        if asked and asked.reads:
            return not asked.forms or is_prose(typed)
        return bool(asked and not asked.options and not (asked.vet and asked.vet(typed)))

    def _answer(self, typed: str) -> list[Record]:
        asked = self.game.asked
        assert asked is not None
        if self.by_words:
            return self.game.give(meant(asked, typed, self.commands).id)
        raise refusal(asked, typed, self.commands)
