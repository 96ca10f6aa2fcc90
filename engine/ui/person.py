"""A game for a person at a terminal: a fault is something to be told, and an ending has a menu."""

from engine.core.events import Record
from engine.core.faults import Refused, WrongCall
from engine.core.questions import Option, Question
from engine.session import recap
from engine.session.answers import tidied
from engine.session.game import PlayFault
from engine.session.profile.endings import endings_found
from engine.session.views import fault_notice, refused
from engine.ui.front import Asking, Front, echo, means, reply
from engine.ui.meaning import meant
from engine.ui.sitting import Sitting

_JOURNALS = {
    "markdown": "Markdown",
    "html": "A web page",
    "text": "Plain text",
    "lonelog": "Lonelog",
}


def play_in_person(front: Front, sitting: Sitting, records: list[Record]) -> bool:
    """Play until the player leaves. True if they ask to play again."""
    warned = False
    with front.attending():
        while not sitting.over:
            try:
                line = _ask(front, sitting, _dressed(sitting, records))
            except EOFError:
                # Leaving is refused, once, if the game could not be saved.
                records, warned = sitting.respond("/quit anyway" if warned else "/quit"), True
                continue
            if line is None:
                return True
            records = _respond(sitting, line)
        front.tell([record for record in records if record["event"] != "answer"])
    return False


def _ask(front: Front, sitting: Sitting, records: list[Record]) -> str | None:
    """The line for the sitting to act on, or None to play again."""
    game = sitting.game
    words = [*sitting.commands, *(f"rules {topic}" for topic in game.adventure.rules.topics)]
    if game.asked:
        words += [form.partition(" ")[0] for form, _ in game.asked.forms]
        return front.ask(records, Asking(game.asked, sitting.option_for, words, game.play))
    asked = _what_now(sitting)
    while True:
        line = front.ask(records, Asking(asked, lambda line: means(asked, line), words, game.play))
        try:
            if sitting.command_in(tidied(line)) and (" " in line.strip() or not means(asked, line)):
                return line
            picked = meant(asked, tidied(line), sitting.commands).id
        except Refused as refusal:
            records = [refused(str(refusal))]
            continue
        if picked == "export":
            forms = [Option(name, text) for name, text in _JOURNALS.items()]
            picked += " " + front.choose(Question("menu", "In what form?", forms), usual=0).id
        return None if picked == "again" else picked


def _what_now(sitting: Sitting) -> Question:
    game = sitting.game
    can_undo = len(game.turns) > 1 and not game.history.setup.ironman
    able = game.play.state.able
    who = able[0].name if len(able) == 1 else "the party"
    options = [
        Option("undo", "Undo the last choice") if can_undo else None,
        Option("export", "Export the story as a journal"),
        Option("again", "Play again"),
        Option("character", f"Keep {who} for another adventure") if able else None,
        Option("quit", "Quit"),
    ]
    return Question("menu", "What now?", [option for option in options if option])


def _respond(sitting: Sitting, line: str) -> list[Record]:
    asked = sitting.game.asked
    try:
        records = sitting.respond(line)
    except (PlayFault, WrongCall) as fault:
        advice = "The game is as it was before that answer. Try another, or 'undo'."
        return [echo(line), fault_notice(str(fault)), fault_notice(advice)]
    first = records[0]["event"] if records else ""
    if first == "answer" and asked and not asked.options:
        return [reply(asked, records[0]["text"]), *records[1:]]
    return records if first in ("answer", "refused") else [echo(line), *records]


def _dressed(sitting: Sitting, records: list[Record]) -> list[Record]:
    """The records without the question, and with what a person needs around them."""
    game, kinds = sitting.game, {record["event"] for record in records}
    told = [record for record in records if record["event"] != "question"]
    if "game_ended" in kinds:
        return [*told, *recap.summary(game), *endings_found(game)]
    # After an undo in the middle of a fight, the scene's opening would only mislead.
    if "undone" in kinds and game.asked and game.asked.kind == "choice":
        return [*told, *recap.last_passage(game)]
    return told
