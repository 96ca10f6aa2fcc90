"""Setting a scene, which tension may alter or interrupt, and the twists that tension brings."""

from engine.core.text import capital
from engine.kit import Option, Play, State, Told, event
from engine.solo.freeplay import board, decks, horrors, moves, secret
from engine.solo.oracle import TWIST_DIE
from engine.story.contract.events import ChoiceMade
from engine.story.steps.interpreter import travel


@event
class SceneTurned(Told):
    tone = "harm"
    # "altered", or "interrupted" by the twist that follows.
    kind: str
    result: str = ""

    def describe(self, state: State) -> str:
        if self.kind == "altered":
            return f"The scene is altered: {board.sentence(self.result)}"
        return "The scene is interrupted. Deal with this first."


def time_passes(play: Play) -> None:
    """A try or a new scene is what the rules call a choice: poison works on it, for one."""
    play.emit(ChoiceMade())


def enter(play: Play, title: str) -> None:
    play.state.vars[board.TITLE] = moves.short(title)
    travel(play, board.STORY)


def set_scene(play: Play, title: str) -> None:
    roll, sheet = decks.roller(play), board.board_of(play)
    if not title:
        rolled = Option("roll", "Roll a place")
        title = moves.choose_or_type(play, "Where or when is the scene? Type its title.", [rolled])
        title = capital(roll("places")) if title == rolled.id else title
    enter(play, title)
    face, kept = 1 + sheet.chance.below(TWIST_DIE), secret.secret_of(play)
    # Once the finale is decided, what is left is the player's to tell.
    if face >= sheet.tension or (kept and kept.outcome):
        board.shift_tension(play, +1)
    elif face % 2:
        play.emit(SceneTurned("altered", roll("alterations")))
    else:
        play.emit(SceneTurned("interrupted"))
        twist(play)
    time_passes(play)


def twist(play: Play) -> None:
    sheet, has_clue = board.board_of(play), not secret.why_no_clue(play)
    told, clock = horrors.twist(sheet, sheet.chance, decks.roller(play), has_clue)
    play.emit(told)
    if told.kind == "clue":
        secret.earn_clue(play)
    board.shift_tension(play, -1)
    if clock:
        board.move_clock(play, clock, +1)
