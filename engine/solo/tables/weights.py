"""How likely each row is, where a table says so with weights, percentages or playing cards."""

import re
from fractions import Fraction
from itertools import pairwise
from math import lcm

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


def read_amount(cell: str) -> Fraction | None:
    """A number such as 3, 0.25, 12,5 % or 1 in 6."""
    text = " ".join(cell[:60].lower().split()).strip("'*_")
    if thousands := _THOUSANDS.fullmatch(text):
        return Fraction(text.replace(thousands[1], ""))
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    number = Fraction(found["whole"].replace(",", ".") + (found["exponent"] or ""))
    return number / int(found["of"] or 1) / (100 if text.endswith("%") else 1)


def names_weight(heading: str) -> bool:
    return bool(_WEIGHT.fullmatch(heading.lower()) or _CHANCE.fullmatch(heading.lower()))


def is_whole(amounts: list[Fraction]) -> bool:
    """Whether they add up to 100%, give or take their rounding."""
    total = sum(map(float, amounts))
    return abs(total - 1) <= 0.011 or abs(total - 100) <= 1.1


def are_weights(heading: str, cells: list[str]) -> bool:
    """Whether a column says how likely its rows are. Discounts of 10% and 25% do not."""
    filled = [cell for cell in cells if cell]
    if not filled or all(read_amount(cell) is None for cell in filled[:20]):
        return False
    amounts = [amount for cell in filled if (amount := read_amount(cell)) is not None]
    if names_weight(heading):
        return len(amounts) * 2 >= len(filled)
    percents = sum(cell.endswith("%") for cell in filled) * 2 > len(filled)
    named = bool(_PERCENT.fullmatch(heading.lower()))
    if len(amounts) < len(filled) or not (percents or named):
        return False
    # Percentages that climb are the numbers on a d100.
    climbing = all(one < other for one, other in pairwise(amounts))
    return is_whole(amounts) or (percents and (named or not heading) and not climbing)


def whole_numbers(amounts: list[Fraction]) -> list[int]:
    """In the same proportions, to a millionth."""
    if all(amount.denominator == 1 for amount in amounts):
        return [min(amount.numerator, _FINEST**2) for amount in amounts]
    scale = 1
    for amount in amounts:
        scale = min(lcm(scale, amount.denominator), _FINEST)
    return [min(max(round(amount * scale), int(amount > 0)), _FINEST**2) for amount in amounts]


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
