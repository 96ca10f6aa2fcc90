import pytest

from engine.core.faults import Refused
from tests.support import game

DOOR = """
[scenes.start]
choices = [{ label = "Wait" }, { id = "booby-trap", label = "Open the door" }]
"""


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("opne the door", "option 2 (Open the door)"),
        ("door", "option 2 (Open the door)"),
        ("dooor", "option 2 (Open the door)"),
        ("booby-trpa", "'booby-trap' (2: Open the door)"),
    ],
)
def test_a_guess_names_an_id_only_to_someone_who_was_typing_one(typed, guess):
    with pytest.raises(Refused) as refused:
        game(DOOR).answer(typed)
    assert str(refused.value) == f"'{typed}' is not an option. Did you mean {guess}?"
