"""Free play's one question: a menu, a command on one line, or the story itself.

A typed line is tried as an option's id or text, then as a move's word with its arguments, and
otherwise goes into the story. The line is the option's id, so a save replays it as it was typed.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from engine.core.faults import closest
from engine.core.questions import FREE
from engine.core.text import listed
from engine.kit import Handlers, Option, Play, Refused
from engine.session.answers import PARAGRAPH_BREAK, is_prose
from engine.solo.freeplay import (
    checks,
    fights,
    finale,
    harm,
    lists,
    narration,
    party,
    people,
    scenes,
    secret,
    setbacks,
)
from engine.solo.freeplay.board import STORY, board_of, in_brief
from engine.solo.freeplay.moves import Abandoned, choose, named, own_words
from engine.solo.oracle import LIKELIHOODS
from engine.story.contract.requests import Posing

handlers = Handlers()


class Move(NamedTuple):
    word: str
    # What may follow the word, as `help` shows it.
    takes: str
    label: str
    does: str
    # Given the rest of the line. It asks for what is missing, and may raise Refused.
    make: Callable[[Play, str], None]


def _graded(word: str, label: str) -> Move:
    does = f"N may be dice, or {listed(harm.GRADES[word], 'or')}"
    return Move(word, "N", label, does, partial(harm.befall, word))


_HOW_LIKELY = f"Ask anything. For a yes or a no, ODDS: {', '.join(LIKELIHOODS)}"
_HOW_TO_TRY = "Roll against a target or an opponent: see 'help try'"
# The menu, and then what is under "More…".
_FIRST = (
    Move("write", "TEXT", "Write the story", "Add to the story; or just type it", narration.tell),
    Move("ask", "[ODDS] QUESTION", "Ask the oracle", _HOW_LIKELY, narration.ask_oracle),
    Move("try", "SKILL N|vs N", "Try something", _HOW_TO_TRY, checks.attempt),
    Move("scene", "TITLE", "Set a new scene", "Set a new scene", scenes.set_scene),
    Move("fight", "[N] NAME", "Start a fight", "Fight anything that you name", fights.fight),
    _graded("fright", "Take a fright"),
    _graded("wound", "Take a wound"),
    Move("rest", "[HOURS]", "Rest", "Recover, treat wounds and reload", harm.rest),
    Move("thread", "TEXT", "Threads", "Note an open question", lists.keep_thread),
    Move("person", "NAME[: NOTE]", "People", "Note someone: see 'help people'", people.keep),
    Move("clock", "NAME [SIZE|+N]", "Clocks", "Start a clock, or move it on", lists.keep_clock),
)
_SECOND = (
    Move("investigate", "SKILL N", "Investigate", "Try for this scene's clue", checks.investigate),
    Move("finale", "[TITLE]", "Face it", "Name the truth, and face it", finale.begin),
    Move("premise", "", "Roll a premise", "Roll the premise of a one-shot", narration.roll_premise),
    Move("tension", "N|up|down", "Set the tension", "Set it, from 1 to 6", narration.tension),
    Move("close", "WORDS", "Close something", "Strike off a thread, person or clock", lists.close),
    _graded("heal", "Heal the body"),
    _graded("calm", "Calm the mind"),
    Move("xp", "N", "Earn XP", "Earn XP", party.earn),
    Move("spend", "[SKILL]", "Spend XP", "Spend XP", party.spend),
    Move("gain", "[N] ITEM", "Gain an item", "Gain anything that you name", party.gain),
    Move("lose", "[N] ITEM", "Lose an item", "Lose an item", party.lose),
    Move("join", "[NAME]", "Someone joins", "Bring in a ready-made character", party.join),
    Move("leave", "[NAME]", "Someone leaves", "Part with a companion", party.leave),
    Move("end", "[KIND]", "End the story", "End in victory, survival or defeat", narration.end),
)
MOVES = {move.word: move for move in (*_FIRST, *_SECOND)}
_FORMS = [(f"{move.word} {move.takes}".strip(), move.does) for move in MOVES.values()]
# Enough of the commands of every game to catch a slip for one.
_COMMANDS = ("undo", "help", "roll", "table", "note", "save", "quit", "sheet", "inventory", "use")
_WELCOME = (
    "Type a sentence, and it goes into the story. For a start, type 'premise'.\n"
    "Pick a number, or say it in one line: 'ask likely Is it locked?' See 'help'."
)


def _make(move: Move, rest: str, play: Play) -> None:
    # A move that changes the phase does not return, so this is set first.
    board = board_of(play)
    before = board.begun, board.setback
    board.begun, board.setback = True, None
    try:
        move.make(play, rest)
    except Abandoned:
        board.begun, board.setback = before


def _option(move: Move) -> Option:
    return Option(move.word, move.label, partial(_make, move, ""))


def _more(others: Sequence[Option], play: Play) -> None:
    with suppress(Abandoned):
        picked = choose(play, "What else?", [*map(_option, _SECOND), *others])
        assert picked.act is not None
        picked.act(play)


def _read(play: Play, options: Sequence[Option], line: str) -> Option:
    """`options` are all that can be typed by name, on the menu or not."""
    by_id = next((one for one in options if one.id == line.lower()), None)
    if option := by_id or named(options, line):
        return option
    own_words(line)
    word, _, rest = line.partition(" ")
    if not is_prose(line) and (move := MOVES.get(word.lower())):
        rest = rest if move.word == "write" else rest.replace(PARAGRAPH_BREAK, " ")
        return Option(line, line, partial(_make, move, rest))
    if word == "use":
        party.refuse_to_use(play, rest)
    _refuse_a_slip(line, options)
    return Option(line, line, partial(_make, MOVES["write"], line))


def _refuse_a_slip(line: str, options: Sequence[Option]) -> None:
    """A lone word in small letters, or a command with two letters swapped, is not story."""
    word, _, rest = line.partition(" ")
    if not (word.isascii() and word.isalpha() and word.islower()):
        return
    commands = [*MOVES, *_COMMANDS, *(option.id.partition(" ")[0] for option in options)]
    swapped = [one for one in commands if sorted(one) == sorted(word) and one[0] == word[0]]
    if swapped or not rest:
        near = closest(line, [*commands, *(o.id for o in options)]) if word in commands else None
        near = near or next(iter(swapped), None) or closest(word, commands)
        hint = f"Did you mean '{near}'?" if near and near != line else "Type 'help' for those."
        raise Refused(f"'{line[:60]}' is not a command. {hint} Story starts with a capital letter.")


def _next_steps(play: Play) -> list[Move]:
    """The moves that the secret calls for now, which come forward from under "More…"."""
    due = {
        "investigate": not secret.why_no_clue(play),
        "finale": finale.is_open(play),
        "end": bool(finale.outcome(play)),
    }
    return [MOVES[word] for word, is_due in due.items() if is_due]


def _heading(play: Play) -> str:
    board, kept = board_of(play), secret.secret_of(play)
    clues = f"; {kept.found} of {secret.ALL} clues" if kept and not kept.is_out else ""
    return f"What happens? ({in_brief(board)}{clues})" + ("" if board.begun else f"\n{_WELCOME}")


@handlers.hears(Posing)
def offer_moves(play: Play, posing: Posing) -> None:
    if play.state.scene != STORY:
        return
    asked, setback = posing.asked, board_of(play).setback
    # Items, and whatever the rules offer, such as reloading. The scene's own choice is first.
    others = [*asked.options[1:], *asked.commands]
    menu = [*map(_option, _FIRST), Option("more", "More…", partial(_more, others))]
    if setback:
        asked.text, asked.options = setbacks.offer(play, setback)
    else:
        asked.text, asked.options = _heading(play), [*menu, *map(_option, _next_steps(play))]
    asked.kind, asked.commands, asked.forms = FREE, (), [*_FORMS, *((o.id, o.text) for o in others)]
    asked.reads = partial(_read, play, [*menu, *map(_option, _SECOND), *others, *asked.options])
    asked.paragraphs = True
