"""The deep check on counters, dice, calls and limits."""

from engine.core import limits
from tests.authoring.sound import errors, searched, unreachable

END = '[scenes.end]\nending = "victory"\n'


def counter(start, *choices, more=""):
    """One scene, with a var `n` and these choices."""
    listed = ", ".join(f'{{ label = "{label}", {keys} }}' for label, keys in choices)
    return searched(f"[vars]\nn = {start}\n{more}\n[scenes.start]\nchoices = [{listed}]\n{END}")


UP, DOWN = ("up", 'do = "n += 1"'), ("down", 'do = "n -= 1"')


def out(condition):
    return "out", f'if = "{condition}", goto = "end"'


def test_a_counter_saturates_past_the_largest_number_it_is_compared_with():
    verdict = counter(0, UP, out("n == 3"))
    assert errors(verdict) == [("trap", "start", "up up up up")]
    assert verdict.states == 6


def test_a_counter_that_only_falls_saturates_too():
    assert errors(counter(2, DOWN, out("n > 0"))) == [("trap", "start", "down down")]


def test_a_number_that_goes_both_ways_without_limit_is_still_searched_to_the_end():
    verdict = counter(0, UP, DOWN, out("n >= 5"), ("quit", 'goto = "end"'))
    assert (errors(verdict), unreachable(verdict)) == ([], [])


def test_it_does_not_claim_that_an_endless_number_lets_the_story_end(monkeypatch):
    monkeypatch.setattr(limits, "DEEP_MOVES", 1000)
    twos = ("up", 'do = "n += 2"'), ("down", 'do = "n -= 2"')
    verdict = counter(0, *twos, out("n == 1"))
    assert "without limit" in verdict.shortfall


def test_a_number_that_goes_far_but_not_for_ever_is_followed_exactly():
    up = "up", 'if = "m < 20", do = ["n += 1", "m += 1"]'
    down = "down", 'if = "20 <= m < 39", do = ["n -= 1", "m += 1"]'
    verdict = counter(0, up, down, out("m == 39 and n == 1"), more="m = 0")
    assert errors(verdict) == []


def test_past_its_limit_it_says_so_and_calls_nothing_unreachable(monkeypatch):
    monkeypatch.setattr(limits, "DEEP_STATES", 200)
    stuck = "stick", 'goto = "pit"'
    pit = '[scenes.pit]\nchoices = [{ label = "Shout" }]'
    verdict = counter(0, UP, out("n * n == 1000000"), stuck, more=pit)
    assert verdict.shortfall == "it stopped at its limit of 200 states"
    assert [(f.fault.code, f.route) for f in verdict.findings] == [("trap", ("stick",))]


def test_it_also_stops_after_too_many_moves(monkeypatch):
    monkeypatch.setattr(limits, "DEEP_MOVES", 100)
    verdict = counter(0, UP, out("n * n == 1000000"))
    assert (verdict.shortfall, verdict.findings) == (
        "it stopped at its limit of 100 moves played",
        [],
    )


def test_a_question_with_hundreds_of_options_counts_for_more_than_one_move(monkeypatch):
    monkeypatch.setattr(limits, "DEEP_MOVES", 1000)
    steps = [(f"up {n}", f'do = "n += {n}"') for n in range(200)]
    verdict = counter(0, *steps, out("n * n < 0"))
    assert (verdict.states, verdict.shortfall) == (
        1,
        "it stopped at its limit of 1,000 moves played",
    )


def test_what_only_changes_the_text_costs_nothing():
    choices = [(f"poke {n}", 'once = true, do = "n += 1", text = "{n}"') for n in range(30)]
    assert counter(0, *choices, ("out", 'goto = "end"')).states == 2


def test_a_room_that_cannot_be_entered_again_leaves_no_trace():
    rooms = "".join(
        f"""
        [scenes.room{n}]
        choices = [
          {{ label = "a", once = true }},
          {{ label = "b", once = true }},
          {{ label = "back", fallback = true, goto = "start" }},
        ]"""
        for n in range(8)
    )
    doors = ", ".join(f'{{ label = "{n}", once = true, goto = "room{n}" }}' for n in range(8))
    verdict = searched(
        f'[scenes.start]\nchoices = [{doors}, {{ label = "out", goto = "end" }}]\n{rooms}\n{END}'
    )
    assert errors(verdict) == []
    # The hall with each set of doors used, and each room's four states with each set of the rest.
    assert verdict.states == 1 + 2**8 + 8 * 4 * 2**7


def test_a_roll_gives_every_total_and_no_other():
    roll = "roll", "once = true, do = \"n = roll('2d6')\""
    verdict = counter(0, roll, out("2 <= n < 12"), ("high", 'if = "n > 12"'))
    assert errors(verdict) == [("dead-end", "start", "roll")]
    assert unreachable(verdict) == ["start.high"]
    assert "guess" in verdict.findings[0].fault.message
    assert "the roll of 2d6 == 12" in verdict.findings[0].guesses


def test_huge_and_exploding_dice_do_not_swamp_it():
    for dice in ("1d1000000", "3d6!"):
        verdict = counter(0, ("roll", f"do = \"n = roll('{dice}')\""), out("n > 5000"))
        assert (errors(verdict), unreachable(verdict)) == ([], [])
        assert verdict.states < 10


def test_a_table_gives_each_of_its_rows():
    table = '[tables.loot]\nrows = ["rope", "{table(\'coin\')}"]\n[tables.coin]\nrows = ["penny"]'
    draw = "draw", "once = true, do = \"n = table('loot')\""
    verdict = counter('""', draw, out("n == 'rope'"), ("rich", "if = \"n == 'gold'\""), more=table)
    assert errors(verdict) == [("dead-end", "start", "draw")]
    assert unreachable(verdict) == ["start.rich"]


def test_a_check_that_is_tried_until_it_passes_is_no_trap():
    verdict = searched(f"""
    [scenes.start]
    check = {{ skill = "climbing", target = 2 }}
    success.goto = "end"
    failure.goto = "start"
    {END}""")
    assert errors(verdict) == []


def test_a_loop_with_no_question_in_it_is_a_trap():
    verdict = searched("""
    [scenes.start]
    choices = [{ label = "in", goto = "a" }]
    [scenes.a]
    goto = "b"
    [scenes.b]
    goto = "a"
    """)
    assert [(code, route) for code, _, route in errors(verdict)] == [("trap", "in")]


def test_a_return_with_no_call_is_a_dead_end():
    verdict = searched(f"""
    [scenes.start]
    choices = [{{ label = "call", call = "aside", goto = "end" }}, {{ label = "go", goto = "aside" }}]
    [scenes.aside]
    return = true
    {END}""")
    assert errors(verdict) == [("dead-end", "aside", "go")]


def test_an_item_that_does_nothing_puts_a_dead_end_off_until_it_is_used():
    verdict = searched(
        """
        [items.tea]
        name = "tea"
        use = { consumed = true, text = "It is cold." }
        [scenes.start]
        choices = [{ label = "look", once = true }]
        """,
        ada='items = ["tea"]',
    )
    ((code, _, route),) = errors(verdict)
    assert (code, sorted(route.split())) == ("dead-end", ["look", "tea", "use"])


def test_a_fault_in_an_expression_is_reported_with_its_route():
    verdict = counter(1, ("down", 'once = true, do = "n -= 1"'), out("6 // n"))
    assert errors(verdict) == [("fault", "start", "down")]
    assert "divides by zero" in verdict.findings[0].fault.message


DOOR = f"""
[characters.bo]
name = "Bo"
items = ["key"]
[items.key]
name = "key"
[scenes.start]
choices = [{{ label = "open", if = "has('key')", goto = "end" }}]
{END}"""


def test_a_route_starts_with_who_is_played():
    assert errors(searched(DOOR, party="")) == [("dead-end", "start", "ada")]


def test_the_players_own_character_is_tried_too():
    verdict = searched(DOOR, party="", ada='items = ["key"]')
    assert errors(verdict) == [("dead-end", "start", "build new")]


def test_a_route_answers_who_tries_a_check():
    body = f"""
    [characters.bo]
    name = "Bo"
    [scenes.start]
    choices = [{{ label = "try", once = true, check = {{ skill = "x", target = 1 }}, success.goto = "end" }}]
    {END}"""
    verdict = searched(body, party="", about="party_size = 2")
    assert errors(verdict) == [("dead-end", "start", "ada bo try ada")]
    assert verdict.findings[0].guesses == ("the check in 'start' fails",)


def test_a_check_for_one_character_can_be_passed_when_they_are_picked():
    body = f"""
    [scenes.start]
    check = {{ skill = "x", target = 1, who = "ada" }}
    success.goto = "end"
    ending = "defeat"
    {END}"""
    assert unreachable(searched(body, party="")) == []
