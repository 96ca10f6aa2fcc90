"""The guided character builder, outside any game. The questions are the rule system's own."""

from engine.adventure.model import Adventure
from engine.controller.commands.views import sheet_of
from engine.controller.dialog import Asking, Dialog, choose, echo, reply
from engine.controller.matching import meant
from engine.core.faults import PlayerLeft, Refused, WrongCall
from engine.core.questions import Option, Question
from engine.session.answers import tidied, vet_free_text
from engine.session.notices import refused
from engine.session.profile.characters import Table, carried
from engine.session.rerun import Rerun
from engine.story.casting import build_character, guest
from engine.story.contract.requests import BuildCharacter
from engine.story.party import muster
from engine.story.play import Play
from engine.story.setup import Setup

_COMMANDS = ("undo", "quit", "help")
_HELP = "Answer the question, or type 'undo' to take back an answer, or 'quit'."


def has_builder(adventure: Adventure) -> bool:
    return Rerun(adventure, Setup(seed=0).first_state(adventure), []).play.resolves(BuildCharacter)


def build(adventure: Adventure, seed: int) -> Dialog[tuple[str, Table]]:
    """The new character's id and table."""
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
        yield from (e for e in rerun.events if e["event"] not in ("question", "member_joined"))
        if rerun.question is None:
            yield sheet_of(rerun.play, rerun.play.actor)
            return built[0]
        answer = yield from _answer(rerun.question, can_undo=bool(answers))
        answers = answers[:-1] if answer is None else [*answers, answer]


def build_party(adventure: Adventure, seed: int, tables: dict[str, Table]) -> Dialog[None]:
    """Each is put in `tables` when finished, so that leaving in the middle loses only the last."""
    more = [Option("done", "Done"), Option("add", "Add another to the party")]
    while True:
        who, table = yield from build(adventure, (seed + len(tables)) % 2**63 if tables else seed)
        tables[who if who not in tables else f"{who}-{len(tables) + 1}"] = table
        if len(tables) >= adventure.party_size or (yield from choose("", more)) == "done":
            return


def _answer(asked: Question, can_undo: bool) -> Dialog[str | None]:
    """An option's id or free text, or None to undo."""
    while True:
        try:
            typed = tidied((yield Asking(asked, _COMMANDS)))
            command = typed.lower().removeprefix("/")
            if command == "quit":
                raise PlayerLeft
            if command == "undo" and can_undo:
                yield echo(typed)
                return None
            if command in _COMMANDS:
                raise Refused(_HELP if command == "help" else "There is nothing to undo.")
            if asked.options:
                option = meant(asked, typed, _COMMANDS)
                yield echo(option.text)
                return option.id
            vet_free_text(asked, typed)
            yield reply(asked, typed)
            return typed
        except Refused as refusal:
            yield refused(str(refusal))
