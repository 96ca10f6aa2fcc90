"""A game for a person: loose words will do, a fault is only told, and an ending has a menu."""

from attrs import evolve

from engine.controller.advancing import parting_words, pick_advances, spending_option
from engine.controller.commands import evidence, recap, views
from engine.controller.controller import Controller
from engine.controller.dealing import new_seed
from engine.controller.dialog import Asking, Dialog, choose, echo, reply
from engine.controller.matching import meant
from engine.controller.menu import pick_setup
from engine.core.events import Record
from engine.core.faults import PlayerLeft, Refused, WrongCall
from engine.core.questions import INPUT, Option, Question
from engine.session.answers import named_option, tidied
from engine.session.game import Game, PlayFault
from engine.session.notices import fault_notice, refused
from engine.session.opening import new_game
from engine.session.survivors import is_defeat
from engine.story.status import shown_stats

_JOURNALS = [
    Option("markdown", "Markdown"),
    Option("html", "A web page"),
    Option("text", "Plain text"),
    Option("lonelog", "Lonelog"),
]


def play_in_person(controller: Controller, records: list[Record]) -> Dialog[None]:
    """Show the records, and play until the player leaves."""
    controller.by_words, warned = True, False
    while not controller.over:
        yield from controller.shown(_dressed(controller, records))
        try:
            line = yield from _ask(controller)
        except PlayerLeft:
            # Leaving is refused, once, if the game could not be saved.
            records, warned = controller.respond("/quit anyway" if warned else "/quit"), True
            continue
        records = (yield from _again(controller)) if line is None else _respond(controller, line)


def _ask(controller: Controller) -> Dialog[str | None]:
    """The line for the controller to act on, or None to play again."""
    game = controller.game
    words = [*controller.commands, *(f"rules {topic}" for topic in game.adventure.rules.topics)]
    if game.asked:
        words += [form.partition(" ")[0] for form, _ in game.asked.forms]
        means, edited = controller.option_for, controller.edited
        tells = controller.shown(views.tells(game)) if game.asked.kind == "action" else []
        asking = Asking(game.asked, words, game.play, means=means, edited=edited, tells=tells)
        return str((yield asking))
    menu = Asking(_what_now(game), words, game.play, edited=controller.edited)
    while True:
        line: str = yield menu
        try:
            # A command's word may also be in an option's text, as `clues` is in that of `truth`.
            typed = tidied(line)
            bare = typed.removeprefix("/")
            if controller.command_in(typed) and not named_option(menu.asked, bare):
                return line
            picked = meant(menu.asked, bare, controller.commands).id
        except Refused as refusal:
            yield refused(str(refusal))
            continue
        if picked == "improve":
            yield from _improve(controller)
            menu.asked = _what_now(game)
            continue
        if picked == "export":
            picked += " " + (yield from choose("In what form?", _JOURNALS))
        return None if picked == "again" else picked


def _improve(controller: Controller) -> Dialog[None]:
    orders: list[str] = []
    left = False
    try:
        yield from pick_advances(controller.game, orders)
    except PlayerLeft:
        left = True
    if orders:
        yield from controller.respond(f"/improve {', '.join(orders)}")
    if left:
        raise PlayerLeft


def _what_now(game: Game) -> Question:
    can_undo = len(game.turns) > 1 and not game.history.setup.ironman
    able = [] if is_defeat(game) else game.play.state.able
    who = able[0].name if len(able) == 1 else "the party"
    options = [
        Option("truth", "See the truth, and the clues missed")
        if evidence.is_mystery(game)
        else None,
        spending_option(game),
        Option("undo", "Undo the last choice") if can_undo else None,
        Option("export", "Export the story as a journal"),
        Option("again", "Play again"),
        Option("character", f"Keep {who} for another adventure") if able else None,
        Option("quit", "Quit"),
    ]
    stats, _ = shown_stats(game.play)
    return Question("menu", "What now?", [option for option in options if option], stats=stats)


def _again(controller: Controller) -> Dialog[list[Record]]:
    """A new game has new dice, and a save of its own. Gives its opening."""
    last = controller.game
    adventure, setup = last.adventure.bare, last.history.setup
    seed = new_seed(controller.store, adventure, setup.secrets, last)
    setup = evolve(setup, seed=seed, faces=[], start="")
    if not adventure.about.party:
        setup = evolve(setup, characters=[], guests={}, gear={}, left_behind={}, matches={})
    if not (yield from pick_setup(controller.store, adventure, setup)):
        return []
    controller.game, controller.unsaved = new_game(adventure, setup), False
    if controller.store.autosave_place:
        controller.store.new_autosave(controller.game.history)
    return controller.game.events + controller.autosave()


def _respond(controller: Controller, line: str) -> list[Record]:
    asked = controller.game.asked
    try:
        records = controller.respond(line)
    except (PlayFault, WrongCall) as fault:
        advice = (
            f"The game is as it was before that answer. Try another, or '{controller.slash}undo'."
        )
        return [echo(line), fault_notice(str(fault)), fault_notice(advice)]
    first = records[0]["event"] if records else ""
    if first == "answer" and asked and not asked.options:
        return [reply(asked, records[0]["text"]), *records[1:]]
    return records if first in ("answer", "refused") else [echo(line), *records]


def _dressed(controller: Controller, records: list[Record]) -> list[Record]:
    """The records without the question, and with what a person needs around them."""
    game, kinds = controller.game, {record["event"] for record in records}
    told = [record for record in records if record["event"] != "question"]
    if "game_ended" in kinds:
        kept = [record for record in told if record["event"] == "character_kept"]
        told = [record for record in told if record not in kept]
        summary = [*recap.summary(game), *views.endings(controller, "")]
        return [*told, *summary, *parting_words(game), *kept]
    # After an undo in the middle of a fight, the scene's opening would only mislead.
    if "undone" in kinds and game.asked and game.asked.kind in ("choice", INPUT):
        return [*told, *recap.last_passage(game)]
    return told
