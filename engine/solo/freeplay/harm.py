"""Frights and wounds that the story deals, and the relief that it gives."""

import re
from functools import partial

from engine.core.events import Narration
from engine.core.faults import Refused
from engine.core.notation import BadDice, Dice, parse_dice
from engine.core.questions import Option
from engine.core.text import capital, listed
from engine.solo.freeplay.asking import MOST, Move, choose, do, number, whom
from engine.solo.freeplay.systems import system_of
from engine.story.play import Play

_GRADES = {
    "fright": ("unnerving", "horrible", "unbearable"),
    "wound": ("light", "bad", "terrible"),
    "calm": ("slight", "real", "deep"),
    "heal": ("slight", "real", "deep"),
}
_ASKED = {"fright": "How bad is it?", "wound": "How bad is it?"}
_HOW = {move: f"N may be dice, or {listed(grades, 'or')}" for move, grades in _GRADES.items()}
# What a wound module's own injure() takes, and what each grade of wound gives it.
_EXTRAS = {"blood-loss": ("bleed", (0, 1, 2)), "injury-deck": ("draw", (1, 0, -1))}


def _dice(word: str, move: str) -> Dice:
    try:
        dice = parse_dice(word)
    except BadDice:
        grades = ", ".join(_GRADES[move])
        raise Refused(f"After '{move}' comes a number, dice such as 1d6, or: {grades}.") from None
    if not dice.handfuls:
        number(word, 0)
    return dice


def _suffer(move: str, play: Play, line: str) -> None:
    """The line is how much, then for a wound `bleed N` or `draw N`, then the cause in words."""
    effect, grades = system_of(play).effects[move], _GRADES[move]
    names = play.adventure.rules.names if move == "wound" else ()
    keyword, extras = next((_EXTRAS[name] for name in names if name in _EXTRAS), ("", (0, 0, 0)))
    word, _, cause = line.partition(" ")
    if not effect.amounts:
        # There are no degrees of it in these rules, so a degree is passed over.
        word, cause = "0", cause if word in grades or word[:1].isdecimal() else line
    elif not word:
        options = [
            Option(grade, capital(grade), detail=f"{amount} {effect.unit}" + note)
            for grade, amount, extra in zip(grades, effect.amounts, extras, strict=True)
            for note in [f", {keyword} {extra}" if extra else ""]
        ]
        word = choose(play, _ASKED.get(move, "How much good does it do?"), options).id
    extra = 0
    if word in grades:
        word, extra = effect.amounts[grades.index(word)], extras[grades.index(word)]
    dice = _dice(word, move)
    if given := re.match(r"(bleed|draw) ([+-]?\d+)\b ?", cause):
        if given[1] != keyword:
            raise Refused(f"'{given[1]}' means nothing here under these rules.")
        extra, cause = number(given[2], -MOST if keyword == "draw" else 0), cause[given.end() :]
    members = whom(play, "Who?")
    if cause:
        play.emit(Narration(cause))
    amount = play.roll(dice, capital(move)) if dice.handfuls else dice.constant
    arguments = f"{min(max(amount, 0), MOST)}" + (f", {keyword}={extra}" if extra else "")
    before = repr(members)
    do(play, effect.statement.format(arguments), members)
    if move not in _ASKED and repr(members) == before:
        play.remark("There is nothing for it to mend.")


FRIGHT = Move("fright", "N", "Take a fright", _HOW["fright"], partial(_suffer, "fright"))
WOUND = Move("wound", "N", "Take a wound", _HOW["wound"], partial(_suffer, "wound"))
HEAL = Move("heal", "N", "Heal the body", "Heal the body", partial(_suffer, "heal"))
CALM = Move("calm", "N", "Calm the mind", "Calm the mind", partial(_suffer, "calm"))
