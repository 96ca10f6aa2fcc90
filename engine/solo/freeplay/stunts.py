"""What free play adds to a turn in a fight: a try for an advantage, and the player's own words.

Neither takes the turn. A stunt is a gamble instead: the longer its odds, the more it gives, and a
failure counts against the action that follows. Each character has one a round.
"""

from contextlib import suppress
from functools import partial

from attrs import Factory, define

from engine.core.questions import Question
from engine.kit import Handlers, Option, Play, Refused, Sheet
from engine.session.answers import is_prose, refusal
from engine.solo.freeplay import board, checks, moves, narration
from engine.story.contract.requests import Posing
from engine.story.words import advantage

handlers = Handlers()
_FORMS = (
    ("try SKILL N|vs N", "Try for an advantage, once a round; it does not take your turn"),
    ("write TEXT", "Add to the story; or just type it, with a capital letter"),
)


@define
class Stunts(Sheet):
    key = "freeplay-stunts"
    # The round in which each character last tried one.
    rounds: dict[str, int] = Factory(dict)


def _has_tried(play: Play) -> bool:
    return play.fight.sheet_or_blank(Stunts).rounds.get(play.actor.id) == play.fight.round


def _worth(play: Play, chance: float) -> int:
    return moves.system_of(play).edge * (1 if chance > 2 / 3 else 2 if chance > 1 / 3 else 3)


def _stunt(line: str, play: Play) -> None:
    member, penalty = play.actor, -moves.system_of(play).edge
    if _has_tried(play):
        raise Refused(f"{member.name} has had a try already, and must act now.")

    def stakes(chance: float) -> str:
        return f"{_worth(play, chance):+} on your action, or {penalty} if it fails"

    with suppress(moves.Abandoned):
        _, succeeded, chance = checks.roll_try(play, line, [member], stakes)
        play.fight.add(stunts := play.fight.sheet_or_blank(Stunts))
        stunts.rounds[member.id] = play.fight.round
        advantage(play, member, _worth(play, chance) if succeeded else penalty)


def _tell(text: str, play: Play) -> None:
    with suppress(moves.Abandoned):
        narration.tell(play, text)


def _read(asked: Question, line: str) -> Option:
    word, _, rest = line.partition(" ")
    if option := moves.named(asked.options, line):
        return option
    if word == "try":
        return Option(line, line, partial(_stunt, " ".join(rest.split())))
    # "Attack it" may be a slip for an action, so story here has to be a whole sentence.
    if word == "write" or ((is_prose(line) or not word.islower()) and board.is_sentence(line)):
        return Option(line, line, partial(_tell, rest if word == "write" else line))
    raise refusal(asked, line, ("try", "write", "undo", "help"))


@handlers.hears(Posing)
def offer_stunt(play: Play, posing: Posing) -> None:
    if play.fighting and play.state.scene == board.FIGHT:
        asked = posing.asked
        if not _has_tried(play):
            stunt = Option("try", "Try for an advantage", partial(_stunt, ""), "prepare")
            asked.options = [*asked.options, stunt]
        asked.reads, asked.forms, asked.paragraphs = partial(_read, asked), _FORMS, True
