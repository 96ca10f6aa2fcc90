from itertools import product

import pytest

from engine.core.notation import BadDice, parse_dice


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
        ("2d6*2", "at '\\*2'"),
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


@pytest.mark.parametrize(
    ("notation", "sides"),
    [
        ("2d4-d3+1", [4, 4, 3]),
        ("3d4kh2", [4] * 3),
        ("3d4=2", [4] * 3),
        ("2dF", [3, 3]),
        ("d66", [6, 6]),
    ],
)
def test_the_totals_are_those_that_can_be_rolled(notation, sides):
    every = {total(notation, faces) for faces in product(*(range(1, n + 1) for n in sides))}
    assert list(parse_dice(notation).totals()) == sorted(every)
