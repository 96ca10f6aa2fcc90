import pytest

from engine.controller.matching import meant
from engine.core.faults import Refused
from tests.support import game

DOOR = """
[scenes.start]
choices = [
  { id = "key", label = "Unlock it", requires = "false", locked = "You have none.", goto = "end" },
  { id = "keys", label = "Look for the key", goto = "end" },
]
[scenes.end]
ending = "victory"
"""


@pytest.mark.parametrize("typed", ["key", "KEY", "unlock"])
def test_a_locked_choice_gives_its_reason_and_never_another_option(typed):
    played = game(DOOR)
    for answer in (played.answer, lambda line: meant(played.asked, line)):
        with pytest.raises(Refused, match=r"'Unlock it' is locked: You have none\.$"):
            answer(typed)
