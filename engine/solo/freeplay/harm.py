"""Frights and wounds that the story deals, relief and rest, and coming round after the worst."""

import re
from collections.abc import Sequence

from engine.adventure.freeplay_terms import Graded, WoundTerms
from engine.core.dice.notation import BadDice, Dice, parse_dice
from engine.core.events import Narration
from engine.core.questions import FREE
from engine.core.state import Aftermath
from engine.core.text import capital, counted, listed
from engine.kit import Handlers, Member, Option, Play, Question, Refused
from engine.rules.catalogue import CATALOGUE
from engine.solo.freeplay import board, moves
from engine.story.contract.events import MemberOut
from engine.story.contract.requests import OfferRecovery
from engine.story.party import bring_round
from engine.story.play import Diverted, Shift

handlers = Handlers()
_RELIEF = ("slight", "real", "deep")
GRADES = {
    "fright": ("unnerving", "horrible", "unbearable"),
    "wound": ("light", "bad", "terrible"),
    "calm": _RELIEF,
    "heal": _RELIEF,
}
_EXTRA = re.compile(r"(\w+) ([+-]?\d+)\b ?")
_FINAL = ("dead", "lost")
_USUAL_HOURS = 1


def _ask_grade(play: Play, move: str, effect: Graded, wounds: WoundTerms) -> str:
    options = []
    for grade, amount, extra in zip(GRADES[move], effect.amounts, wounds.grades, strict=True):
        note = f"; {wounds.keyword} {extra:+}" if extra else ""
        options.append(Option(grade, capital(grade), detail=f"{amount} {effect.unit}{note}"))
    text = "How much good does it do?" if GRADES[move] is _RELIEF else "How bad is it?"
    return moves.choose(play, text, options).id


def _dice(word: str, move: str) -> Dice:
    try:
        dice = parse_dice(word)
    except BadDice:
        grades = listed(GRADES[move], "or")
        raise Refused(f"After '{move}' comes a number, dice such as 1d6, or {grades}.") from None
    if not dice.handfuls:
        moves.number(word, 0)
    return dice


def _is_keyword(word: str) -> bool:
    terms = (module.freeplay for module in CATALOGUE.modules())
    return any(isinstance(one, WoundTerms) and one.keyword == word for one in terms)


def befall(move: str, play: Play, line: str, members: Sequence[Member] = ()) -> None:
    """The line is how much, then any keyword of a wound module and its number, then the cause."""
    effect, grades = moves.system_of(play).effects.get(move), GRADES[move]
    if effect is None:
        raise Refused(f"'{move}' means nothing under these rules.")
    wounds, extra = moves.wounds_of(play) if move == "wound" else WoundTerms(), 0
    word, _, cause = line.partition(" ")
    if not effect.amounts:
        # There are no degrees of it in these rules, so a degree is passed over.
        word, cause = "0", cause if word in grades or word[:1].isdecimal() else line
    word = word or _ask_grade(play, move, effect, wounds)
    if word in grades:
        word, extra = effect.amounts[grades.index(word)], wounds.grades[grades.index(word)]
    dice = _dice(word, move)
    if (given := _EXTRA.match(cause)) and _is_keyword(given[1]):
        if given[1] != wounds.keyword:
            raise Refused(f"'{given[1]}' means nothing here under these rules.")
        extra, cause = moves.number(given[2], wounds.least), cause[given.end() :]
    members = members or moves.whom(play, "Who?")
    if cause:
        play.emit(Narration(cause))
    amount = play.roll(dice, capital(move)) if dice.handfuls else dice.constant
    amount = min(max(amount, 0), moves.MOST)
    arguments = f"{amount}, {wounds.keyword}={extra}" if extra else str(amount)
    before = repr((members, play.state.dice, play.state.faces))
    moves.do(play, effect.statement.format(arguments), members)
    if repr((members, play.state.dice, play.state.faces)) == before:
        play.remark("It changes nothing.")


def _may_recover(play: Play) -> list[Member]:
    return [member for member in play.state.members if member.fate not in ("", *_FINAL)]


def rest(play: Play, line: str) -> None:
    hours = moves.number(line.split()[0]) if line else _USUAL_HOURS
    play.remark(f"You rest for {counted(hours, 'hour')}.")
    for member in _may_recover(play):
        bring_round(play, member)
    for statement in filter(None, (moves.wounds_of(play).rest, *moves.system_of(play).rest)):
        moves.do(play, statement.format(hours), play.state.able)
    board.shift_tension(play, -1)
    # It is a pause like the one after a fight, if there is anything to do in one.
    play.state.aftermath = Aftermath()
    play.emit(offer := OfferRecovery([]))
    play.state.aftermath = None
    if offer.options:
        raise Shift("tend_wounds", Aftermath())


@handlers.hears(MemberOut)
def is_it_the_end(play: Play, out: MemberOut) -> None:
    """Where an author would write what follows a faint or a rout, the player decides."""
    if play.state.able or board.STORY not in play.adventure.scenes or not _may_recover(play):
        return
    options = [Option("later", "No: the story goes on, later"), Option("end", "Yes")]
    if play.choose(Question(FREE, "Is this the end?", options)) is options[0]:
        for member in _may_recover(play):
            bring_round(play, member)
        play.state.vars[board.TITLE] = "Later"
        raise Diverted(board.STORY)
