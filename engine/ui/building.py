"""The guided builder, outside any game. The questions are the rule system's own."""

from pathlib import Path

import tomli_w

from engine.adventure.model import Adventure
from engine.adventure.rulebook import Rulebook
from engine.core import limits
from engine.core.events import Record
from engine.core.faults import Fault, FileFault, Refused, WrongCall
from engine.core.questions import Option, Question
from engine.session.answers import tidied, vet_free_text
from engine.session.profile.characters import Table, carried, write_characters
from engine.session.rerun import Rerun
from engine.session.shelf import load_texts
from engine.session.views import refused, sheet_of
from engine.story.casting import build_character, guest
from engine.story.contract.requests import BuildCharacter
from engine.story.party import muster
from engine.story.play import Play
from engine.story.setup import Setup
from engine.ui.commands.own import kept
from engine.ui.front import Asking, Front, echo, means, reply
from engine.ui.meaning import meant

_COMMANDS = ("undo", "quit", "help")
_HELP = "Answer the question, or type 'undo' to take back an answer, or 'quit'."


def has_builder(adventure: Adventure) -> bool:
    return Rerun(adventure, Setup(seed=0).first_state(adventure), []).play.resolves(BuildCharacter)


def build(front: Front, adventure: Adventure, seed: int) -> tuple[str, Table]:
    """The new character's id and table. Raises EOFError if the player leaves first."""
    if not has_builder(adventure):
        raise WrongCall(f"the {adventure.rules.title} rules have no character builder")
    start = Setup(seed=seed).first_state(adventure)
    built: list[tuple[str, Table]] = []

    def make(play: Play) -> None:
        who, table = build_character(play)
        muster(play, guest(adventure, who, table))
        built.append((who, table | carried(play, play.state.cast[who])))

    answers: list[str] = []
    while True:
        # As in a game, each answer runs it all again, so that undo gives the same dice.
        rerun = Rerun(adventure, start, answers)
        rerun.attempt(make)
        told = [
            event for event in rerun.events if event["event"] not in ("question", "member_joined")
        ]
        if rerun.question is None:
            front.tell([*told, sheet_of(rerun.play, rerun.play.actor)])
            return built[0]
        answer = _answer(front, rerun.question, told, can_undo=bool(answers))
        answers = answers[:-1] if answer is None else [*answers, answer]


def build_party(front: Front, adventure: Adventure, seed: int, path: Path | None) -> None:
    """Build up to as many as the adventure takes, and write them to one file."""
    tables = dict([build(front, adventure, seed)])
    more = Question("menu", "", [Option("done", "Done"), Option("add", "Add another to the party")])
    try:
        while len(tables) < adventure.party_size and front.choose(more, usual=0).id == "add":
            who, table = build(front, adventure, (seed + len(tables)) % 2**63)
            tables[who if who not in tables else f"{who}-{len(tables) + 1}"] = table
    except EOFError:
        pass
    finally:
        front.tell([keep_built(adventure, tables, path)])


def keep_built(adventure: Adventure, tables: dict[str, Table], path: Path | None = None) -> Record:
    """Ten minutes' work is not lost to a folder that cannot be written to."""
    names = [table["name"] for table in tables.values()]
    try:
        return kept(write_characters(adventure, tables, path), names)
    except FileFault as error:
        if path is None:
            raise
        spare = write_characters(adventure, tables)
        raise FileFault(*error.faults, Fault("kept here", str(spare), severity="note")) from None


def bare_adventure(rules: Rulebook) -> Adventure:
    """An adventure with nothing in it but these rules and their library."""
    about = {"title": "Any", "rules": rules.names, "start": "end", "party_size": limits.PARTY}
    book = {"adventure": {**about, "library": True}, "scenes": {"end": {"ending": "survival"}}}
    return load_texts({"rules.toml": tomli_w.dumps({"format": 1, **book})})


def _answer(front: Front, asked: Question, records: list[Record], can_undo: bool) -> str | None:
    """An option's id or free text, or None to undo."""
    while True:
        line = front.ask(records, Asking(asked, lambda line: means(asked, line), _COMMANDS))
        try:
            typed = tidied(line)
            command = typed.lower().removeprefix("/")
            if command == "quit":
                raise EOFError
            if command == "undo" and can_undo:
                front.tell([echo(typed)])
                return None
            if command in _COMMANDS:
                raise Refused(_HELP if command == "help" else "There is nothing to undo.")
            if asked.options:
                option = meant(asked, typed, _COMMANDS)
                front.tell([echo(option.text)])
                return option.id
            vet_free_text(asked, typed)
        except Refused as refusal:
            records = [refused(str(refusal))]
        else:
            front.tell([reply(asked, typed)])
            return typed
