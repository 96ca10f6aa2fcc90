import pytest

from engine.core.events import DiceRolled
from engine.session.revising.verify import first_difference
from tests.support import game, named

STORY = """
[items.key]
name = "Brass key"
use = { text = "It turns.", consumed = false }
[scenes.start]
text = "A door."
choices = [
  { id = "try", label = "Try it", check = { skill = "a", target = 1 }, do = ["give('key')"], goto = "hall" },
  { label = "Knock", requires = "false", locked = "Too late." },
]
[scenes.hall]
title = "The hall"
choices = [{ label = "Leave", goto = "end" }]
[scenes.end]
ending = "victory"
"""


@pytest.fixture
def played():
    played = game(STORY, "6 1 1")
    played.answer("try")
    return played


def difference_after(played, kind, path, value):
    """Change one value in the history's last event of this kind that has it."""
    for record in reversed(named(list(played.history.events()), kind)):
        try:
            for key in path[:-1]:
                record = record[key]
            assert record[path[-1]] != value
        except LookupError:
            continue
        record[path[-1]] = value
        return first_difference(played.history, played.adventure)
    raise AssertionError(f"no {kind} has {path}")


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("item_gained", ["text"]),
        ("item_gained", ["tone"]),
        ("dice_rolled", ["purpose"]),
        ("dice_rolled", ["why"]),
        ("dice_rolled", ["result"]),
        ("check_made", ["score"]),
        ("question", ["text"]),
        ("question", ["options", 0, "roll"]),
        ("question", ["options", 1, "text"]),
    ],
)
def test_the_engines_wording_is_no_difference(played, kind, path):
    assert difference_after(played, kind, path, "Other words") == ""


def test_a_game_verifies_after_the_engine_is_reworded(played, monkeypatch):
    monkeypatch.setattr(DiceRolled, "describe", lambda self, state: "The bones fall.")
    monkeypatch.setattr(DiceRolled, "tone", "note")
    assert "The bones fall." in str(game(STORY).answer("try"))
    assert first_difference(played.history, played.adventure) == ""


@pytest.mark.parametrize(
    ("kind", "path", "value"),
    [
        ("dice_rolled", ["faces", 1], 2),
        ("check_made", ["outcome"], "failure"),
        ("scene_entered", ["scene"], "attic"),
        ("scene_entered", ["title"], "The attic"),
        ("item_gained", ["item"], "coin"),
        ("item_gained", ["name"], "Iron key"),
        ("narration", ["text"], "A window."),
        ("question", ["options", 0, "id"], "stay"),
        ("question", ["options", 0, "text"], "Stay"),
        ("question", ["options", 0, "odds"], 0.125),
        ("question", ["locked", 0, "reason"], "Too soon."),
    ],
)
def test_what_happened_and_what_the_author_wrote_are_compared(played, kind, path, value):
    found = difference_after(played, kind, path, value)
    assert f"the save has {kind} with {path[0]} = " in found
    assert str(value) in found


def test_a_missing_event_is_a_difference(played):
    del played.turns[1].events[-1]
    assert "nothing more, but now it is question" in first_difference(
        played.history, played.adventure
    )
