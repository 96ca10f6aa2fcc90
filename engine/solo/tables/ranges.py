"""The numbers at the head of a row, and the dice at the head of a table, as people write them."""

import re
from unicodedata import normalize

from engine.core import limits
from engine.core.dice.notation import Dice, parse_dice
from engine.solo.tables.dialects import obsidian_dice

_DASH = r"(?:(?<![-−].)--|[-‐‑‒–—−~]|to|\.{2,3})"
_NUMBER = r"([-−]?[0-9]{1,9})(?:[.,]0+)?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?{_DASH} ?{_NUMBER})? ?%?[.):]?")
_OR_LESS = re.compile(
    rf"(?:<=?|≤|up to|under|below|less than) ?{_NUMBER}"
    rf"|{_NUMBER} ?(?:[-‐‑‒–—−]|(?:or |and |& )?(?:less|lower|under|below|fewer))[.):]?"
)
_OR_MORE = re.compile(
    rf"(?:>=?|≥|over|above|more than) ?{_NUMBER}"
    rf"|{_NUMBER} ?(?:\+|(?:or|and|&) (?:more|higher|over|above|up|greater|better))[.):]?"
)
_STRICT = re.compile("[<>](?!=)|under|below|less than|over|above|more than")
_SEVERAL = re.compile(r"[0-9]{1,2}(?: ?(?:,|or|&) ?[0-9]{1,2})+")
_MONTH = (
    r"(?:jan|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[yig]|mei|ju[nli]|giu|lug|a[ug][go]|ao[uû]|se[pt]"
    r"|o[ckut]t|nov|d[eéi][cz]|ene|gen)[^\W\d]{0,6}\.?"
)
_DATE = re.compile(
    rf"(?:\d\d?\.?[-/ ]?{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d?/\d\d?|\d\d?\.\d\d?\.|\d\d?月\d\d?日)"
    r"(?:[ t]\d\d?:\d\d.{0,12})?"
)
# From a die to the end of whatever is done to it, so that no part of the dice is passed over.
_DICE = re.compile(
    r"(?<![^\W_])\(*+(?:\d++ ?[-+*x×] ?\(*+)?\d*+[dw](?:\d|%|f(?![^\W_])|\[)[^\s|]*+"
    r"(?: ?[+*×/^] ?[^\s|]++|(?<=[-+*×/^]) [^\s|]++| [-−x] ?(?:\d|\(|d\d)[^\s|]*+)*+"
)
_DICE_ROLLER = re.compile(r"dice(?:[-+]|-mod)?:([^|`]*)")
_ROLL = re.compile(
    r"(?:die |dice )?(?:roll|range)s?|dice(?:[-+]?:.*)?|die|no\.?|number|#|%|min|from|low|"
)
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?e\+0[0-9]")
_LONGEST = 60


def _tidied(cell: str) -> str:
    """Without the marks that keep a spreadsheet from making a date, or make Markdown bold."""
    text = " ".join(normalize("NFKC", cell[:_LONGEST]).lower().split()).strip("'\"=*_`")
    return f"{float(text):f}" if _SCIENTIFIC.fullmatch(text) else text


def read_range(cell: str) -> range | None:
    """An open range, such as 12+, is only its one number until `open_end` stretches it."""
    text = _tidied(cell)
    if found := _RANGE.fullmatch(text):
        first, last = found[1], found[2] or found[1]
        low, high = (int(end.replace("−", "-")) for end in (first, last))
        # Percentile dice show 00 for 100, and a d10 shows 0 for 10.
        if not last.strip("0") and (low > 0 or (len(last) > 1 and not found[2])):
            high = 10 ** max(len(last), len(str(low)))
            low = low or high
        return range(low, high + 1) if low <= high else None
    if found := _OR_LESS.fullmatch(text) or _OR_MORE.fullmatch(text):
        number = int((found[1] or found[2]).replace("−", "-"))
        number += open_side(cell) if _STRICT.match(text) else 0
        return range(number, number + 1)
    if _SEVERAL.fullmatch(text):
        numbers = [int(number) for number in re.findall("[0-9]+", text)]
        whole = range(numbers[0], numbers[0] + len(numbers))
        return whole if list(whole) == numbers else None
    return None


def open_side(cell: str) -> int:
    """-1 for a range such as 6-, 1 for one such as 10+, and otherwise 0."""
    text = _tidied(cell)
    return bool(_OR_MORE.fullmatch(text)) - bool(_OR_LESS.fullmatch(text))


def open_end(cell: str, covers: range, dice: Dice | None) -> range:
    if not dice or not (side := open_side(cell)):
        return covers
    low, high = (int(max(-limits.INTEGER, min(end, limits.INTEGER))) for end in dice.bounds())
    if side < 0:
        return range(min(low, covers.start), covers.stop)
    return range(covers.start, max(high + 1, covers.stop))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(_tidied(cell)))


def names_roll(heading: str) -> bool:
    """Whether it can only head a column of ranges. "1d6 rats" has dice, but is an entry."""
    text = _tidied(heading)
    return bool(text and _ROLL.fullmatch(_DICE.sub("", text).strip("():. ")))


def dice_in(heading: str) -> str:
    """The dice that a heading names, as in "d20", "Roll (2d6)" or "dice: 1d%", rollable or not."""
    text = " ".join(normalize("NFKC", heading[:300]).lower().split()).strip("'\"=*_`")
    if found := _DICE_ROLLER.match(text):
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
