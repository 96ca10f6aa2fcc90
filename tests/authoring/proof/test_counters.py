"""The deep check on vars that count, and on the dice and tables that set them."""

import pytest

from tests.authoring.proof.searching import (
    DOWN,
    END,
    PIT,
    UP,
    choice,
    counter,
    out,
    played,
    problems,
    searched,
    unreachable,
)


def test_a_counter_that_passes_the_only_number_that_helps_is_a_trap():
    assert problems(counter(0, UP, out("n == 3"))) == [("trap", "start", "up up up up")]


def test_so_is_one_that_only_falls():
    assert problems(counter(2, DOWN, out("n > 0"))) == [("trap", "start", "down down")]


def test_a_long_count_is_played_to_its_end():
    assert problems(counter(0, UP, out("n < 100"))) == [("trap", "start", " ".join(["up"] * 100))]


def test_a_number_that_goes_both_ways_without_limit_is_still_searched_to_the_end():
    assert counter(0, UP, DOWN, out("n >= 5"), choice("quit", 'goto = "end"')).findings == []


def test_it_does_not_claim_that_an_endless_number_lets_the_story_end():
    twos = choice("up", 'do = "n += 2"'), choice("down", 'do = "n -= 2"')
    assert "a way out rests on `n`" in counter(0, *twos, out("n == 1")).shortfall


def test_a_number_that_goes_far_but_not_for_ever_is_followed_exactly():
    up = choice("up", 'if = "m < 20", do = ["n += 1", "m += 1"]')
    down = choice("down", 'if = "20 <= m < 39", do = ["n -= 1", "m += 1"]')
    assert problems(counter(0, up, down, out("m == 39 and n == 1"), more="m = 0")) == []
    ((code, _, route),) = problems(counter(0, up, down, out("m == 39 and n == 2"), more="m = 0"))
    assert (code, route.split()) == ("dead-end", ["up"] * 20 + ["down"] * 19)


@pytest.mark.parametrize("prices", [[40] * 5, [20, 30, 40, 50, 60]], ids=["alike", "unlike"])
def test_savings_are_followed_through_every_purchase(prices):
    goods = [f"g{at}" for at in range(len(prices))]
    buys = [
        choice(
            good, f'if = "n >= {price} and not {good}"', f'do = ["n -= {price}", "{good} = true"]'
        )
        for good, price in zip(goods, prices, strict=True)
    ]
    work = choice("work", 'if = "not sacked"', 'do = "n += 1"')
    jobs = work, choice("quit", 'do = "sacked = true"')
    flags = "".join(f"{name} = false\n" for name in ("sacked", *goods))
    verdict = counter(0, *jobs, *buys, out(" and ".join(goods)), more=flags)
    assert problems(verdict) == [("trap", "start", "quit")]


def test_a_square_is_never_negative():
    verdict = counter(0, UP, out("n * n < 0"))
    assert problems(verdict) == [("trap", "start", "")]
    assert unreachable(verdict) == ["start.out", "end"]


@pytest.mark.parametrize("condition", ["n == 10", "n * n == 100"])
def test_a_near_trap_does_not_hide_a_far_one(condition):
    verdict = counter(0, UP, out(condition), choice("stick", 'goto = "pit"'), more=PIT)
    far = "trap", "start", " ".join(["up"] * 11)
    assert problems(verdict) == [("trap", "pit", "stick"), far]


def test_a_count_that_runs_past_a_far_square_root_is_not_called_sound():
    verdict = counter(0, UP, out("n * n == 1000000"))
    assert verdict.shortfall or "trap" in [each.fault.code for each in verdict.findings]


def test_a_number_that_outgrows_its_limit_stops_the_game():
    verdict = counter(2, choice("square", 'do = "n = n * n"'), out())
    # 2 ** 64 is the first of its squares over 10 ** 15.
    assert problems(verdict) == [("limit", "start", " ".join(["square"] * 6))]


def test_thirty_choices_in_any_order_are_all_covered():
    pokes = [choice(f"poke {n}", 'once = true, do = "n += 1", text = "{n}"') for n in range(30)]
    verdict = counter(0, *pokes, out())
    assert (problems(verdict), unreachable(verdict)) == ([], [])


def test_so_are_rooms_that_can_each_be_entered_once():
    inside = choice("a", "once = true"), choice("b", "once = true")
    back = choice("back", 'fallback = true, goto = "start"')
    rooms = "".join(f"[scenes.r{n}]\nchoices = [{', '.join([*inside, back])}]\n" for n in range(8))
    doors = ", ".join(choice(f"door {n}", f'once = true, goto = "r{n}"') for n in range(8))
    verdict = searched(f"[scenes.start]\nchoices = [{doors}, {out()}]\n{rooms}{END}")
    assert (problems(verdict), unreachable(verdict)) == ([], [])
    # The hall with each set of doors used, and each room's four states with each set of the rest.
    assert verdict.states >= 2**8 + 8 * 4 * 2**7


def test_a_roll_gives_every_total_and_no_other():
    roll = choice("roll", "once = true, do = \"n = roll('2d6')\"")
    verdict = counter(0, roll, out("2 <= n < 12"), choice("high", 'if = "n > 12"'))
    assert problems(verdict) == [("dead-end", "start", "roll")]
    assert played(verdict)[0].dice == (6, 6)
    assert unreachable(verdict) == ["start.high"]


@pytest.mark.parametrize(("dice", "least"), [("1d1000000", 5000), ("3d6!", 40)])
def test_a_way_out_that_some_fall_of_the_dice_opens_is_open(dice, least):
    verdict = counter(0, choice("roll", f"do = \"n = roll('{dice}')\""), out(f"n > {least}"))
    assert (problems(verdict), unreachable(verdict)) == ([], [])


def test_random_gives_each_number_between_its_bounds_and_no_other():
    draw = choice("draw", 'do = "n = random(5, 3)"')
    lucky = [choice(f"is-{n}", f'if = "n == {n}"') for n in range(2, 7)]
    verdict = counter(0, draw, out(), *lucky)
    assert unreachable(verdict) == ["start.is-2", "start.is-6"]


def test_a_table_gives_each_of_its_rows():
    table = '[tables.loot]\nrows = ["rope", "{table(\'coin\')}"]\n[tables.coin]\nrows = ["penny"]'
    draw = choice("draw", "once = true, do = \"n = table('loot')\"")
    rich = choice("rich", "if = \"n == 'gold'\"")
    verdict = counter('""', draw, out("n == 'rope'"), rich, more=table)
    assert problems(verdict) == [("dead-end", "start", "draw")]
    assert unreachable(verdict) == ["start.rich"]
