"""One game, as a player or a program plays it: a question, an answer, and what follows."""

import os
from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from engine.adventure.gear import equipped
from engine.adventure.model import Adventure
from engine.core.dice.chance import Stream
from engine.core.events import Record
from engine.core.faults import Fault, FileFault, Refused, StoryFault, WrongCall
from engine.core.phases import START
from engine.core.plain_data import Misshapen, clone, from_plain, to_plain
from engine.core.questions import Question
from engine.core.state import State
from engine.core.text import counted
from engine.session.answers import named_option, refusal, tidied, vet_free_text
from engine.session.keeping.placement import save_for_program
from engine.session.origins import keep_origin
from engine.session.profile.home import origin_of
from engine.session.rerun import Misfit, Rerun
from engine.session.saves.changes import difference, patched, unshared
from engine.session.saves.history import History, Turn, last_checkpoint
from engine.session.saves.validate import misfit
from engine.story.director import play_out
from engine.story.play import Play
from engine.story.secrets import masked
from engine.story.status import gauges

Listener = Callable[[Record], None]


class PlayFault(FileFault):
    """The adventure went wrong after an answer. The game is as it was before that answer."""

    def __init__(self, fault: Fault, events: list[Record] | None = None) -> None:
        super().__init__(fault)
        # What happened on the way to the fault.
        self.events = events or []


class Game:
    """Public: `question`, `ending`, `seed`, `events`, `answer`, `undo`, `subscribe` and `save`."""

    def __init__(self, adventure: Adventure, history: History) -> None:
        """Start the game if the history is empty, or else go on from its end. Raises Misfit."""
        self.adventure = adventure = equipped(adventure, history.setup.gear)
        self.history = history
        history.origin = origin_of(adventure) or history.origin
        self.turns = history.turns
        self._listeners: list[Listener] = []
        # What the player must be told before play goes on. It is no part of the history.
        self.news: list[Record] = []
        if self.turns:
            self._base, self.latest = self.restore(len(self.turns))
        else:
            history.setup.vet(adventure)
            self._go_on_from(history.setup.first_state(adventure), self._opening())

    @property
    def question(self) -> Record | None:
        """The open question, or None when the game is over."""
        return self.asked.record() if self.asked else None

    @property
    def ending(self) -> str | None:
        return self.play.state.ending or None

    @property
    def seed(self) -> int:
        return self.history.setup.seed

    @property
    def events(self) -> list[Record]:
        """Everything that has happened, without what was undone."""
        return clone(list(self.history.events()))

    @property
    def asked(self) -> Question | None:
        return self.latest.question

    @property
    def play(self) -> Play:
        """The game as it stands at the open question. It is for reading: changes are not kept."""
        self.latest.play.steps = 0
        return self.latest.play

    def subscribe(self, listener: Listener) -> None:
        """Call the listener with each event from now on."""
        self._listeners.append(listener)

    def answer(self, answer: str | int) -> list[Record]:
        """Answer by an option's number or id, or with free text. Gives the events that follow."""
        asked = self.asked
        typed = tidied(str(answer), bool(asked and asked.paragraphs))
        if asked is None:
            raise Refused("The game is over.")
        if asked.options:
            option = named_option(asked, typed)
            if option is None and not (asked.reads and typed):
                raise refusal(asked, typed)
            return self.give(option.id if option else typed)
        vet_free_text(asked, typed)
        return self.give(typed)

    def give(self, answer: str) -> list[Record]:
        """Give an answer exactly as a save holds it. Raises Misfit if it is not on offer."""
        asked = self.asked
        offered = (*asked.options, *asked.commands) if asked else ()
        text = next((option.text for option in offered if option.id == answer), answer)
        rerun = self._run(self._base, [*self._pending(len(self.turns)), answer])
        rerun.events.insert(0, {"event": "answer", "id": answer, "text": text})
        return self._add(answer, rerun, rerun.reached)

    def undo(self) -> list[Record]:
        """Take back the last answer. The same answer will get the same dice."""
        if self.history.setup.ironman:
            raise Refused("This is an ironman game: there is no undo.")
        if len(self.turns) == 1:
            raise Refused("There is nothing to undo.")
        taken_back = self.turns[-1].events[0]["text"]
        kinds = [aside["event"] for aside in self.turns[-1].asides]
        if rolled := sum(kind not in ("note", "improved") for kind in kinds):
            taken_back += f" (and the {counted(rolled, 'side roll')} made since)"
        if "improved" in kinds:
            taken_back += " (and the XP spent since)"
        # After an edit to the adventure, some earlier points may no longer exist.
        for length in range(len(self.turns) - 1, 0, -1):
            try:
                self._base, self.latest = self.restore(length)
            except Misfit:
                continue
            self.history.cut(length)
            undone = {"event": "undone", "text": f"Taken back: {taken_back}"}
            return self._publish([undone, *self.standing()])
        raise Refused("Nothing before this point fits the adventure as it is now.")

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Without `overwrite`, the file must be new or a save that this game goes on from."""
        save_for_program(self.history, Path(path), overwrite)
        keep_origin(self.adventure)

    def standing(self) -> list[Record]:
        """The open question, or the ending."""
        question = self.question
        return [question] if question else self.turns[-1].events[-1:]

    def aside(self, record: Record) -> list[Record]:
        """Put a note or a side roll in the journal. It is no part of the story's state."""
        self.history.add_aside(record)
        return self._publish([record])

    def side_dice(self, kind: str) -> Stream:
        """Chance for the next aside of this kind. It never shifts the story's dice.

        It depends only on how many the journal has, so undoing one brings the same dice again.
        """
        made = sum(aside["event"] == kind for turn in self.turns for aside in turn.asides)
        return Stream.of(self.seed, kind, made)

    def meddle(self, description: str, change: Callable[[State], None]) -> list[Record]:
        """Change the state at the last main question, as an author does when debugging."""
        state = clone(self._base)
        change(state)
        events = self._go_on_from(state, {"event": "meddled", "text": description})
        self.history.edited_at = len(self.turns)
        return events

    def located(self, fault: StoryFault, state: State | None = None) -> Fault:
        """Where a fault is written, in words that give no secret away."""
        placed = self.adventure.located(fault, (state or self.play.state).scene)
        return evolve(placed, message=masked(self.adventure, placed.message))

    def restore(self, length: int) -> tuple[State, Rerun]:
        """The checkpoint and the question after so many turns. Raises Misfit."""
        stored = self.turns[last_checkpoint(self.turns, length)].state
        try:
            base = from_plain(State, stored, self.adventure.rules.sheets, "state")
            if problem := misfit(base, self.adventure):
                raise Misfit(problem)
            if base.phase == START:
                self.history.setup.vet(self.adventure)
            rerun = self._run(base, self._pending(length))
            for member in rerun.play.state.cast.values():
                gauges(rerun.play, member)
        except PlayFault as error:
            raise Misfit(error.faults[0].message) from None
        except (Misshapen, Refused, WrongCall, StoryFault) as error:
            raise Misfit(str(error)) from None
        except (LookupError, TypeError, ValueError, ArithmeticError, AssertionError) as error:
            # A rule module's sheet is checked only for its shape, so the rest shows here.
            raise Misfit(f"its state makes no sense ({type(error).__name__}: {error})") from None
        if rerun.reached and self._pending(length):
            raise Misfit("the step no longer stops where it did")
        return base, rerun

    def _pending(self, length: int) -> list[str]:
        since = last_checkpoint(self.turns, length) + 1
        return [turn.answer for turn in self.turns[since:length]]

    def _run(self, state: State, answers: list[str]) -> Rerun:
        rerun = Rerun(self.adventure, state, answers)
        try:
            rerun.attempt(lambda play: play_out(play, self.history.setup))
        except StoryFault as fault:
            raise PlayFault(self.located(fault, rerun.play.state), rerun.events[:200]) from None
        return rerun

    def _go_on_from(self, state: State, first: Record) -> list[Record]:
        rerun = self._run(state, [])
        rerun.events.insert(0, first)
        return self._add("", rerun, rerun.reached or state)

    def _add(self, answer: str, rerun: Rerun, reached: State | None) -> list[Record]:
        stored, size = None, 0
        if reached:
            self._base, stored = reached, to_plain(reached)
            if self.turns and (old := self.history.state):
                stored = patched(old, *difference(old, stored))
                size = unshared(old, stored)
        self.latest = rerun
        readings = {
            member.name: {g.name: round(float(g.value), 2) for g in gauges(self.play, member)}
            for member in self.play.state.members
        }
        self.turns.append(Turn(answer, rerun.events, stored, readings, size=size))
        return self._publish(rerun.events)

    def _publish(self, events: list[Record]) -> list[Record]:
        # Callers get copies, so that nothing they do can change the history.
        events = clone(events)
        for event in events:
            for listener in self._listeners:
                listener(event)
        return events

    def _opening(self) -> Record:
        about = self.adventure.about
        return {
            "event": "game_started",
            "title": about.title,
            "rules": self.adventure.rules.names,
            "seed": self.seed,
            "warnings": list(about.warnings),
            "text": f"{about.title} (seed {self.seed})",
        }
