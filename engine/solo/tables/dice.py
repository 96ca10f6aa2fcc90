"""The dice that a heading names, and the dialects of Obsidian's Dice Roller and of Roll20."""

import re
from collections.abc import Sequence
from math import inf

from attrs import evolve

from engine.core.dice import notation
from engine.core.dice.handfuls import Again, Faces, Handful
from engine.core.dice.notation import BadDice, Dialect, Dice, parse_dice, with_reading
from engine.solo.tables.numbers import tidied

_HANDFUL = re.compile(
    r"(?P<count>\d*)d(?:(?P<digits>(?P<digit>[1-9])(?P=digit){1,3})%|(?P<sides>\d+|%|f)"
    r"|\[(?P<least>-?\d+),(?P<most>-?\d+)\])"
    rf"(?P<r>r(?P<r_times>i|\d*)(?:(?P<r_test>{notation.COMPARISON})(?P<r_face>\d+))?)?"
    rf"(?P<e>!!?(?P<e_times>i|\d*)(?:(?P<e_test>{notation.COMPARISON})(?P<e_face>\d+))?)?"
    # A second test would be chained to the first. Sorting changes no total.
    rf"(?!(?(r)[<>=]|(?(e)[<>=]|(?!)))){notation.KEEP}(?:s[ad]?)?{notation.TEST}",
    re.ASCII,
)
_MOST_TIMES = 100
# From a die to the end of whatever is done to it, so that no part of the dice is passed over.
_DICE = re.compile(
    r"(?<![^\W_])\(*+(?:\d++ ?[-+*x×] ?\(*+)?\d*+[dw](?:\d|%|f(?![^\W_])|\[)[^\s|]*+"
    r"(?: ?[+*×/^] ?[^\s|]++|(?<=[-+*×/^]) [^\s|]++| [-−x] ?(?:\d|\(|d\d)[^\s|]*+)*+"
)
_DICE_COMMAND = re.compile(r"dice(?:[-+]|-mod)?:([^|`]*)")
_ROLL = re.compile(
    r"(?:die |dice )?(?:roll|range)s?|dice(?:[-+]?:.*)?|die|no\.?|number|#|%|min|from|low|"
)


def _again(written: re.Match[str], group: str, usual: int) -> Again | None:
    if not written[group]:
        return None
    times, test, face = (written[f"{group}_{part}"] for part in ("times", "test", "face"))
    faces = Faces.that_are(test or "=", int(face or usual))
    return Again(faces, inf if times == "i" else min(int(times or 1), _MOST_TIMES))


def _handful(written: re.Match[str]) -> Handful:
    if written["digits"]:
        handful = with_reading(written, int(written["digit"]), digits=len(written["digits"]))
    elif written["least"]:
        least, most = int(written["least"]), int(written["most"])
        handful = with_reading(written, most - least + 1, least)
    elif written["sides"] == "f":
        handful = with_reading(written, 3, -1)
    else:
        handful = with_reading(written, int(written["sides"].replace("%", "100")))
    if "!!" in written[0] and (handful.keep or handful.test):
        raise BadDice(f"'{written[0]}' keeps or counts combined dice")
    reroll, explode = _again(written, "r", 1), _again(written, "e", handful.sides)
    return evolve(handful, reroll=reroll, explode=explode)


_DICE_ROLLER = Dialect(_HANDFUL, _handful)


def obsidian_dice(written: str) -> Dice:
    """`!` and `r` happen once unless told more, a test after one is its own, and d66 is one die."""
    return parse_dice(written, _DICE_ROLLER)


def roll20_dice(written: str) -> Dice:
    """`!` and `r` go on without end, a number after either is a face, and > means at least."""
    text = re.sub("([<>])=?", r"\1=", written.lower())
    text = re.sub(r"(ro?|!)(?=\d)", r"\1=", text)
    return obsidian_dice(re.sub("r(?!o)|!!?", r"\g<0>i", text).replace("ro", "r"))


def names_roll(heading: str) -> bool:
    """Whether it can only head a column of ranges. "1d6 rats" has dice, but is an entry."""
    text = tidied(heading)
    return bool(text and _ROLL.fullmatch(_DICE.sub("", text).strip("():. ")))


def dice_in(heading: str) -> str:
    """The dice that a heading names, as in "d20", "Roll (2d6)" or "dice: 1d%", rollable or not."""
    text = tidied(heading, 300)
    if found := _DICE_COMMAND.match(text):
        return f"dice: {found[1].strip()}" if found[1].strip() else ""
    if not (found := _DICE.search(text)):
        return ""
    dice = re.sub(r"(?:[-/][^\W\d]{5,})?[.,:;*_`]*+$", "", found[0])
    if dice.count(")") > dice.count("("):
        dice = dice.removesuffix(")")
    elif dice.count(")") < dice.count("("):
        dice = dice.removeprefix("(")
    return re.sub(r"^\(([^()]*)\)$", r"\1", dice)


def read_dice(heading: str) -> Dice | None:
    """Raises BadDice if the heading names dice that cannot be rolled."""
    written = re.sub(r"d00(?!\d)|d100%", "d100", re.sub(r"w(?=[\d%])", "d", dice_in(heading)))
    if written.startswith("dice: "):
        return obsidian_dice(written.removeprefix("dice: "))
    return parse_dice(written) if written else None


def totals_under(heading: str, instead: Dice | None = None) -> Sequence[int]:
    """What the heading's dice can roll. It is empty if they are missing or cannot be listed."""
    try:
        return ((dice := instead or read_dice(heading)) and dice.totals()) or ()
    except BadDice:
        return ()


def could_head(text: str) -> bool:
    """Whether a line could head a table, as "d6 Weather" and "Weather (2d6)" could."""
    dice = dice_in(text)
    if not dice or len(text) > 80:
        return False
    return not text.endswith((".", "!", ",")) or text.lower().startswith("roll ")
