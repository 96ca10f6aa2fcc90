"""Passages that vary, that have an `else` or that keep their lines, and handouts."""

from itertools import pairwise

import pytest

from tests.support import controlling, doing, faults, game, named, rolls, story


def room(text, more="", **keys):
    body = f'[scenes.start]\ntext = {text}\nchoices = [{{ label = "Again", goto = "start" }}]\n'
    return game(body + more, **keys)


def seen(played, times):
    for _ in range(times - 1):
        played.answer("again")
    return "".join(story(played.events))


def test_a_sequence_stays_on_its_last_and_a_cycle_goes_round():
    assert seen(room('{ sequence = ["a", "b", "c"] }'), 5) == "abccc"
    assert seen(room('{ cycle = ["a", "", "c"] }'), 6) == "acac"


@pytest.mark.parametrize("letters", ["ab", "abc", "abcde"])
def test_a_shuffle_shows_all_before_any_repeats_and_none_twice_running(letters):
    orders, size = set(), len(letters)
    for seed in range(8):
        shown = seen(room(f"{{ shuffle = {list(letters)} }}", seed=seed), 6 * size)
        assert all(
            sorted(shown[at : at + size]) == list(letters) for at in range(0, 6 * size, size)
        )
        assert all(one != other for one, other in pairwise(shown))
        orders.add(shown)
    assert len(orders) > 1


def test_a_shuffle_shifts_no_dice_and_no_picks():
    def played(text):
        more = "do = [\"n = roll('9d6')\", \"say(table('t'))\"]\n[vars]\nn = 0\n"
        game = room(text, more + "[tables.t]\nrows = ['1', '2', '3', '4', '5', '6', '7']")
        seen(game, 4)
        return rolls(game.events), [line for line in story(game.events) if line.isdigit()]

    assert played('{ shuffle = ["a", "b", "c"] }') == played('"a"')


def test_look_and_undo_do_not_move_a_passage_on():
    played = room('{ sequence = ["a", "b", "c"] }')
    played.answer("again")
    assert [story(controlling(played).respond("look")) for _ in range(2)] == [["b"], ["b"]]
    played.undo()
    assert story(played.answer("again")) == ["b"]


def test_a_passage_moves_on_only_when_it_is_shown():
    assert (
        seen(room("""{ if = "visited('start') > 2", cycle = ["a", "b"], else = "-" }"""), 5)
        == "--aba"
    )


def test_lines_keep_their_breaks_and_indents():
    [told] = named(room(r'{ lines = "\nHERE *LIES*\n\n  {name}\n" }').events, "narration")
    assert (told["text"], told["lines"]) == ("HERE LIES\n\n  Ada", True)


def test_a_veil_covers_each_variant_and_the_else():
    text = '{ if = "false", text = "a", else = { cycle = ["b"] }, tags = "gore", milder = "m" }'
    [told] = named(room(text).events, "narration")
    assert (told["text"], told["tags"], told["milder"]) == ("b", ["gore"], "m")


def test_a_handout_follows_its_clue_and_comes_before_any_reaction():
    more = """
    [clues.stone]
    name = "The stone"
    description = ["It reads:", { lines = "ANN\\n VOSS" }]
    [triggers.t]
    on = "clue_discovered"
    text = "You shiver."
    """
    told = [event["text"] for event in doing("discover('stone')", more=more).events[-5:-1]]
    assert told == ["Clue: The stone.", "It reads:", "ANN\n VOSS", "You shiver."]


@pytest.mark.parametrize(("written", "read"), [("For {name}.", "For Ada."), ("A {blot", "A {blot")])
def test_a_short_description_is_part_of_the_event(written, read):
    played = doing("discover('c')", more=f'[clues.c]\nname = "C"\ndescription = "{written}"')
    assert named(played.events, "clue_discovered")[0]["description"] == read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{ image = "a.png" }', "a picture needs a 'text'"),
        ("{ hint = true }", "a passage needs 'text', 'lines'"),
        ('{ text = "a", cycle = ["b"] }', "has 'text' and 'cycle'"),
        ("{ shuffle = [] }", "at least one entry"),
        ('{ text = "a", else = "b" }', "this passage has none"),
    ],
)
def test_a_misused_passage_is_an_error(text, message):
    [fault] = faults(f'[scenes.start]\ntext = {text}\nending = "victory"')
    assert message in fault.message
