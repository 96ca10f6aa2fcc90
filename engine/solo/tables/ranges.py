"""The numbers at the head of a row, and the dice at the head of a table, as people write them."""

import re
from unicodedata import normalize

from engine.core.notation import BadDice, Dice, parse_dice

_DASH = r"(?:(?<![-−].)--|[-‐‑‒–—−~]|to|\.{2,3})"
_NUMBER = r"([-−]?[0-9]{1,9})(?:[.,]0+)?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?{_DASH} ?{_NUMBER})?[.):%]?")
_OPEN = re.compile(
    rf"(?:<=|≤) ?{_NUMBER}|{_NUMBER} (?:or )?(?:less|lower|under)"
    rf"|(?:>=|≥) ?{_NUMBER}|{_NUMBER} ?(?:\+|or (?:more|higher|over))"
)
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
_DIE = re.compile(r"(?<![^\W_])(\d{0,4}[dw](?:\d{1,7}|%|f)(?:[+-]\d{1,4}(?!d))?)(?![^\W_])")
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
    if found := _OPEN.fullmatch(text):
        number = int(next(filter(None, found.groups())).replace("−", "-"))
        return range(number, number + 1)
    if _SEVERAL.fullmatch(text):
        numbers = [int(number) for number in re.findall("[0-9]+", text)]
        whole = range(numbers[0], numbers[0] + len(numbers))
        return whole if list(whole) == numbers else None
    return None


def open_end(cell: str, covers: range, dice: Dice | None) -> range:
    found = _OPEN.fullmatch(_tidied(cell))
    totals = dice.totals() if dice and found else None
    if not found or not totals:
        return covers
    if found[1] or found[2]:
        return range(min(totals[0], covers.start), covers.stop)
    return range(covers.start, max(totals[-1] + 1, covers.stop))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(_tidied(cell)))


def names_roll(heading: str) -> bool:
    """Whether it can only head a column of ranges. "1d6 rats" has dice, but is an entry."""
    text = _tidied(heading)
    return bool(text and _ROLL.fullmatch(_DIE.sub("", text).strip("() ")))


def read_die(heading: str) -> Dice | None:
    """The dice that a column's heading names, as in "d20", "Roll (2d6)" or "dice: 1d%"."""
    text = re.sub(r"^dice[-+]?: ?", "", _tidied(heading)).partition("|")[0]
    for notation in (text, *_DIE.findall(text)):
        try:
            dice = parse_dice(notation.replace("d00", "d100").replace("w", "d"))
        except BadDice:
            continue
        if dice.handfuls:
            return dice
    return None
