"""However a story ends: the truth if it is not out yet, and what became of people and threads."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from engine.core.events import Narration
from engine.core.text import listed
from engine.kit import Handlers, Play
from engine.solo.freeplay import decks, secret
from engine.solo.freeplay.board import board_of, has_board, is_sentence, sentence, short_name
from engine.story.contract.requests import Closing

handlers = Handlers()
EPILOGUES = Path(__file__).with_name("epilogues.toml")


@cache
def _fates() -> dict[str, Any]:
    return tomllib.loads(EPILOGUES.read_text("utf-8"))


def _the_truth(play: Play) -> list[str]:
    kept = secret.secret_of(play)
    if kept is None or kept.is_out:
        return []
    kept.is_out = True
    told = [secret.truth(play, question).told for question in secret.QUESTIONS]
    return ["This is the truth that you never faced.", *told]


@handlers.hears(Closing)
def tell_epilogue(play: Play, closing: Closing) -> None:
    if not has_board(play.state):
        return
    board, fates, used = board_of(play), _fates()[closing.kind], list[str]()

    def fate(of: str, subject: str) -> str:
        used.append(of)
        line = decks.dealt(board.chance.key, of, fates[of], used.count(of) - 1)
        # A question in quotes needs no full stop after it.
        return (line.replace("{}.", "{}") if is_sentence(subject) else line).replace("{}", subject)

    paragraphs = _the_truth(play)
    for name in board.people:
        tie = board.tie(name)
        remembered = f" Your last note says: “{sentence(tie.notes[-1])}”" if tie.notes else ""
        paragraphs.append(fate(tie.disposition, short_name(name)) + remembered)
    if board.settled:
        paragraphs.append(sentence(fate("settled", listed(map(_quoted, board.settled)))))
    paragraphs += [fate("open", _quoted(thread)) for thread in board.threads]
    for paragraph in paragraphs:
        play.emit(Narration(paragraph))


def _quoted(thread: str) -> str:
    return f"“{thread.rstrip('.')}”"
