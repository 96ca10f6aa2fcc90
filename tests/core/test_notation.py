from contextlib import suppress
from itertools import islice, product
from math import inf

import pytest

from engine.core.dice.notation import BadDice, parse_dice
from engine.core.dice.totals import TooManyTotals


def total(notation, faces):
    left = list(faces)

    def throw(count, sides):
        thrown = [left.pop(0) for _ in range(count)]
        assert max(thrown, default=1) <= sides
        return thrown

    rolled, _ = parse_dice(notation).roll(throw)
    assert not left
    return rolled


@pytest.mark.parametrize(
    ("notation", "faces", "comes_to"),
    [
        ("2d6+1", [3, 4], 8),
        (" 2 D6 − d4 + 10 - 1", [3, 4, 2], 14),
        ("-d4", [3], -3),
        ("d%", [100], 100),
        ("d66", [3, 5], 35),
        ("4dF", [1, 1, 2, 3], -1),
        ("4d6kh3", [1, 5, 2, 6], 13),
        ("4d6k3", [1, 5, 2, 6], 13),
        ("4d6dl1", [1, 5, 2, 6], 13),
        ("4d6d1", [1, 5, 2, 6], 13),
        ("2d20kl", [17, 4], 4),
        ("3d6dh2", [2, 5, 3], 2),
        ("2d6!", [6, 1, 6, 2], 15),
        ("6d6>=5", [1, 4, 5, 6, 5, 2], 3),
        ("3d6>5", [5, 6, 1], 1),
        ("3d6<=2+1", [2, 3, 1], 3),
        ("2d6!=6", [6, 1, 6, 2], 2),
        ("0d6", [], 0),
        ("2d6*10", [3, 4], 70),
        ("1+2d6 × 10", [3, 4], 71),
        ("2d6x10", [3, 4], 70),
        ("(1d4+1)*3", [2], 9),
        ("10-(d4-d6)*d4", [1, 3, 4], 18),
        ("2*(3+4)", [], 14),
        ("2d6r", [1, 4, 1], 5),
        ("2d6ro2", [1, 2, 6], 7),
        ("2d6r<3", [2, 1, 2, 5], 7),
        ("d6rr<=2", [2, 1, 5], 5),
        ("4d6r1kh3", [1, 2, 3, 4, 6], 13),
        ("d6r!", [1, 6, 1, 3], 9),
    ],
)
def test_each_form_of_notation(notation, faces, comes_to):
    assert total(notation, faces) == comes_to


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("1d1!", "explode for ever"),
        ("6d0", "no sides"),
        ("1000000000d6", "limit of 1000 dice"),
        ("600d6+600d6", "limit of 1000 dice"),
        ("d9999999", "limit of 1,000,000 sides"),
        ("2d6kh3", "more dice than it rolls"),
        ("4dF!", "cannot explode"),
        ("2d6 1", "two numbers"),
        ("2d6+", "at '\\+'"),
        ("2d6/2", "at '/2'"),
        ("(2d6", "never closed"),
        ("2d6)", "at '\\)'"),
        ("2d6*", "at '\\*'"),
        ("d6rr<7", "rerolled for ever"),
        ("d6rr<6!", "explode for ever"),
        ("d99999rr>1", "limit of 1000 dice"),
        ("d999999*d999999*d999999", "limit on integers"),
        ("", "not dice notation"),
        ("d٦", "not dice notation"),
        ("9" * 30, "limit on integers"),
        ("1+" * 200, "limited to 200 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_rolled_is_refused(notation, cause):
    with pytest.raises(BadDice, match=cause):
        parse_dice(notation)


def every_total(dice, most):
    """By trying every run of up to `most` faces."""
    found, waiting = set(), [()]
    while waiting:
        faces = waiting.pop()
        left = iter(faces)

        def throw(count, sides, left=left, faces=faces):
            thrown = list(islice(left, count))
            if len(thrown) == count:
                return thrown
            if len(faces) + count <= most:
                waiting.extend(faces + more for more in product(range(1, sides + 1), repeat=count))
            raise EOFError

        with suppress(EOFError):
            found.add(dice.roll(throw)[0])
    return found


HANDFULS = [
    f"2d3{reroll}{explode}{keep}{test}"
    for reroll in ("", "r", "rr2", "rr3")
    for explode in ("", "!")
    for keep in ("", "kh1", "kl1", "dh1", "dl1", "dh2")
    for test in ("", ">=2", "=1")
]
SUMS = "2d4-d3+1 2dF d66 d66+1 2d66kh1 d66=20 d6*10 d4*d4 (d3-2)*d4*2 d6! d3!*2+d2 0d6! d2!*d3"


@pytest.mark.parametrize("notation", [*HANDFULS, *SUMS.split(), "3-d3!", "d2!*3-d2!*2", "d2!*0"])
def test_the_possible_totals_are_exactly_those_that_can_be_rolled(notation):
    dice = parse_dice(notation)
    up_to = 5 if dice.open_ended else 1000
    every = every_total(dice, 9)
    least = -up_to if dice.bounds()[0] == -inf else -inf
    assert list(dice.possible(up_to)) == sorted(n for n in every if least <= n <= up_to)
    assert dice.open_ended == (every != every_total(dice, 7))
    if not dice.open_ended:
        assert dice.bounds() == (min(every), max(every))


def test_a_wide_span_is_not_counted_through_and_a_wide_scatter_is_refused():
    assert parse_dice("1000d1000000").possible(10**12) == range(1000, 10**9 + 1)
    assert parse_dice("d3*1000000000").totals() == [10**9, 2 * 10**9, 3 * 10**9]
    assert parse_dice("1000d3rr2").bounds() == (1000, 3000)
    with pytest.raises(TooManyTotals):
        parse_dice("d9999*d9999").possible(10**9)
