"""The figures in a cell as people write them: ranges, dates, weights and playing cards."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import lcm
from unicodedata import normalize

from engine.core import limits
from engine.core.dice.notation import Dice

_DASH = r"(?:(?<![-−].)--|[-‐‑‒–—−~]|to|\.{2,3})"
_PLAIN = re.compile("[1-9][0-9]{0,8}")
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
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?e\+0[0-9]")
_WEIGHT = re.compile(r"weight(?:s|ing)?")
_CHANCE = re.compile(r"(?:chances?|probability|odds|likelihood|frequency)(?: ?\(?%\)?)?|% chance")
_PERCENT = re.compile(r"%|percent(?:age)?|per cent")
_AMOUNT = re.compile(
    r"(?P<whole>[0-9]{1,9}(?:[.,][0-9]{1,20})?|\.[0-9]{1,20})(?P<exponent>e[+-][0-9]{1,2})?"
    r"(?: ?%| ?(?:/|in|-in-) ?(?P<of>[1-9][0-9]{0,5}))?"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([, ])[0-9]{3}(?:\1[0-9]{3})?")
_FINEST = 10**6
_FACE_CARDS = {"a": 1, "ace": 1, "j": 11, "jack": 11, "knave": 11, "q": 12, "queen": 12}
_RANKS = {**{str(n): n for n in range(1, 11)}, **_FACE_CARDS, "k": 13, "king": 13}
_SUITS, _JOKERS = 4, 2


def tidied(cell: str, longest: int = 60) -> str:
    """Without the marks that keep a spreadsheet from making a date, or make Markdown bold."""
    text = " ".join(normalize("NFKC", cell[:longest]).lower().split()).strip("'\"=*_`")
    return f"{float(text):f}" if _SCIENTIFIC.fullmatch(text) else text


def read_range(cell: str) -> range | None:
    """An open range, such as 12+, is only its one number until `open_end` stretches it."""
    if _PLAIN.fullmatch(cell):
        return range(int(cell), int(cell) + 1)
    text = tidied(cell)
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
    text = tidied(cell)
    return bool(_OR_MORE.fullmatch(text)) - bool(_OR_LESS.fullmatch(text))


def open_end(cell: str, covers: range, dice: Dice | None) -> range:
    if not dice or cell.isdigit() or not (side := open_side(cell)):
        return covers
    low, high = (int(max(-limits.INTEGER, min(end, limits.INTEGER))) for end in dice.bounds())
    if side < 0:
        return range(min(low, covers.start), covers.stop)
    return range(covers.start, max(high + 1, covers.stop))


def follows(stop: int, start: int) -> bool:
    """Whether a range goes on from one that stops short of `stop`. On a d66, 21 follows 16."""
    return start == stop or (stop % 10 == 7 and start == stop + 4)


def count_up(ranges: Sequence[range | None]) -> bool:
    """Whether all are ranges that, once sorted, have no gap and no overlap."""
    ends = sorted((each.start, each.stop) for each in ranges if each)
    return len(ends) == len(ranges) and all(follows(a[1], b[0]) for a, b in pairwise(ends))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(tidied(cell)))


def read_amount(cell: str) -> Fraction | None:
    """A number such as 3, 0.25, 12,5 % or 1 in 6."""
    text = " ".join(normalize("NFKC", cell[:60]).lower().split()).strip("'*_")
    if thousands := _THOUSANDS.fullmatch(text):
        return Fraction(text.replace(thousands[1], ""))
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    number = Fraction(found["whole"].replace(",", ".") + (found["exponent"] or ""))
    out_of = 100 if text.endswith("%") else found["of"]
    return number / int(out_of) if out_of else number


def names_weight(heading: str) -> bool:
    return bool(_WEIGHT.fullmatch(heading.lower()) or _CHANCE.fullmatch(heading.lower()))


def is_whole(amounts: list[Fraction]) -> bool:
    """Whether they add up to 100%, give or take their rounding."""
    total = sum(map(float, amounts))
    return abs(total - 1) <= 0.011 or abs(total - 100) <= 1.1


def are_weights(heading: str, cells: list[str]) -> bool:
    """Whether a column says how likely its rows are. Discounts of 10% and 25% do not."""
    filled = [cell for cell in cells if cell]
    percents = sum(cell.endswith("%") for cell in filled) * 2 > len(filled)
    named = bool(_PERCENT.fullmatch(heading.lower()))
    # Reading every amount is slow, so the heading and the signs rule a column out first.
    if not (percents or named or names_weight(heading)):
        return False
    if all(read_amount(cell) is None for cell in filled[:20]):
        return False
    amounts = [amount for cell in filled if (amount := read_amount(cell)) is not None]
    if names_weight(heading) or len(amounts) < len(filled):
        return names_weight(heading) and len(amounts) * 2 >= len(filled)
    # Percentages that climb are the numbers on a d100.
    climbing = all(one < other for one, other in pairwise(amounts))
    return is_whole(amounts) or (percents and (named or not heading) and not climbing)


def whole_numbers(amounts: list[Fraction]) -> list[int]:
    """Positive amounts in the same proportions, to a millionth."""
    scale = 1
    for amount in amounts:
        scale = min(lcm(scale, amount.denominator), _FINEST)
    return [min(round(amount * scale) or 1, _FINEST**2) for amount in amounts]


def cards_in(cell: str) -> int:
    """How many cards of a deck a cell names, as in Q, 2-10, J-A, "J, Q, K" or Joker."""
    text = cell[:40].lower().strip("*_.:' ")
    if text in ("joker", "jokers"):
        return _JOKERS
    count = 0
    for run in re.split(r" ?[,/&] ?| or ", text):
        ends = [_RANKS.get(end.removesuffix("s"), 0) for end in re.split(r" ?[-–—] ?| to ", run)]
        if not all(ends) or len(ends) > 2:
            return 0
        # An ace at the end of a run is high.
        count += (ends[-1] - ends[0]) % 13 + 1
    return count * _SUITS


def are_cards(cells: list[str]) -> bool:
    lettered = bool(re.search("[ajqk]", "".join(cells), re.IGNORECASE))
    return len(cells) > 1 and lettered and all(map(cards_in, cells))
