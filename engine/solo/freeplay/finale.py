"""The finale: the player names the truth, and then races it on two clocks."""

from engine.core.events import Narration
from engine.core.questions import FREE
from engine.core.text import counted
from engine.kit import Handlers, Option, Play, Question, Refused, State, Told, event
from engine.solo.freeplay import board, decks, moves, scenes, secret
from engine.solo.freeplay.board import TRIUMPH, UNDOING, Clock, ClockMoved, TryEnded, board_of
from engine.story.contract.events import FightEnded

handlers = Handlers()
# Each right answer takes a part off the party's clock.
_UNDOING_SIZE, _TRIUMPH_SIZE = 6, 3
_FIGHT_WORTH = 2
_VERDICTS = {
    "victory": "You have beaten it.",
    "survival": "It has won, but you have hurt it enough to get away.",
    "defeat": "It has won.",
}


@event
class Deduced(Told):
    question: str
    answer: str
    right: bool

    def describe(self, state: State) -> str:
        verdict = "You are right." if self.right else "You are wrong."
        return f"{self.question} You say: {board.sentence(self.answer)} {verdict}"


def is_open(play: Play) -> bool:
    kept = secret.secret_of(play)
    return kept is not None and kept.found >= secret.ENOUGH and not kept.is_out


def _guess(play: Play, question: str) -> secret.Answer:
    """There is no going back from here, since the options narrow the truth down."""
    truth, stream = secret.truth(play, question), secret.chance(play, f"{question} options")
    others = [one for one in secret.answers(play, question) if one != truth]
    others = decks.shuffled(stream, others)[: secret.CANDIDATES - 1]
    offered = decks.shuffled(stream, [truth, *others])
    options = [Option(letter, one.label) for letter, one in zip("abcde", offered, strict=False)]
    text = "\n".join([secret.QUESTIONS[question], *secret.evidence(play, question)])
    return offered[options.index(play.choose(Question(FREE, text, options)))]


def begin(play: Play, title: str) -> None:
    kept = secret.secret_of(play)
    if kept and kept.is_out:
        raise Refused("The finale has begun already.")
    if kept is None or not is_open(play):
        lacking = counted(secret.ENOUGH - (kept.found if kept else 0), "more clue")
        raise Refused(f"You know too little to face it. Find {lacking}, with 'investigate'.")
    moves.short(title)
    text = f"You have {kept.found} of {secret.ALL} clues. You must say what it is, what it wants "
    text += "and what will stop it. Each right answer makes it easier to beat."
    moves.choose(play, text, [Option("face", "Face it")])
    guesses = {question: _guess(play, question) for question in secret.QUESTIONS}
    scenes.enter(play, title or "The finale")
    kept.is_out, size = True, _UNDOING_SIZE
    for question, guess in guesses.items():
        truth = secret.truth(play, question)
        play.emit(Deduced(secret.QUESTIONS[question], guess.label, guess == truth))
        play.emit(Narration(truth.told))
        size -= guess == truth
    board.set_tension(play, board.TENSEST)
    for clock in (Clock(UNDOING, size), Clock(TRIUMPH, _TRIUMPH_SIZE)):
        _stop(play, clock.name)
        board.start_clock(play, clock)
    play.remark(
        f"Say what you do, and 'try' it. A success moves “{UNDOING}” on, and a failure "
        f"“{TRIUMPH}”. Winning a fight ('fight it') counts twice."
    )


def _clock(play: Play, name: str) -> Clock | None:
    return next((clock for clock in board_of(play).clocks if clock.name == name), None)


def _stop(play: Play, name: str) -> None:
    if clock := _clock(play, name):
        board_of(play).clocks.remove(clock)


def is_under_way(play: Play) -> bool:
    kept = secret.secret_of(play)
    return kept is not None and kept.is_out and not kept.outcome


def outcome(play: Play) -> str:
    kept = secret.secret_of(play)
    return kept.outcome if kept else ""


def _score(play: Play, name: str, parts: int = 1) -> None:
    if is_under_way(play) and (clock := _clock(play, name)):
        board.move_clock(play, clock, parts)


@handlers.hears(TryEnded)
def count_a_try(play: Play, ended: TryEnded) -> None:
    _score(play, UNDOING if ended.succeeded else TRIUMPH)


@handlers.hears(FightEnded)
def count_a_fight(play: Play, ended: FightEnded) -> None:
    if ended.outcome == "victory":
        _score(play, UNDOING, _FIGHT_WORTH)
    else:
        _score(play, TRIUMPH)


@handlers.hears(ClockMoved)
def decide(play: Play, moved: ClockMoved) -> None:
    if is_under_way(play) and moved.name in (UNDOING, TRIUMPH) and moved.filled == moved.size:
        ours = _clock(play, UNDOING)
        is_hurt = ours is not None and 2 * ours.filled >= ours.size
        kind = "victory" if moved.name == UNDOING else "survival" if is_hurt else "defeat"
        play.state.sheet(secret.Secret).outcome = kind
        _stop(play, TRIUMPH if moved.name == UNDOING else UNDOING)
        play.remark(f"{_VERDICTS[kind]} Write how, and then type 'end' for the epilogue.")
