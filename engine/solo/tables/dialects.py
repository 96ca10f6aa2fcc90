"""Dice as Obsidian's Dice Roller and Roll20 mean them, which is not always as we do."""

import re
from math import inf

from attrs import evolve

from engine.core.dice.handfuls import Again, Faces, Handful
from engine.core.dice.notation import (
    COMPARISON,
    KEEP,
    TEST,
    BadDice,
    Dialect,
    Dice,
    parse_dice,
    with_reading,
)

_HANDFUL = re.compile(
    r"(?P<count>\d*)d(?:(?P<digits>(?P<digit>[1-9])(?P=digit){1,3})%|(?P<sides>\d+|%|f)"
    r"|\[(?P<least>-?\d+),(?P<most>-?\d+)\])"
    rf"(?P<r>r(?P<r_times>i|\d*)(?:(?P<r_test>{COMPARISON})(?P<r_face>\d+))?)?"
    rf"(?P<e>!!?(?P<e_times>i|\d*)(?:(?P<e_test>{COMPARISON})(?P<e_face>\d+))?)?"
    # A second test would be chained to the first. Sorting changes no total.
    rf"(?!(?(r)[<>=]|(?(e)[<>=]|(?!)))){KEEP}(?:s[ad]?)?{TEST}",
    re.ASCII,
)
_MOST_TIMES = 100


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
    """`!` and `r` happen once unless they say more, a test after either is theirs, and d66 is
    one die."""
    return parse_dice(written, _DICE_ROLLER)


def roll20_dice(written: str) -> Dice:
    """`!` and `r` go on without end, a number after either is a face, and > means at least."""
    text = re.sub("([<>])=?", r"\1=", written.lower())
    text = re.sub(r"(ro?|!)(?=\d)", r"\1=", text)
    return obsidian_dice(re.sub("r(?!o)|!!?", r"\g<0>i", text).replace("ro", "r"))
