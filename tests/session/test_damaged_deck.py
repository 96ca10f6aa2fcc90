import pytest

from engine.session.opening import go_on
from engine.session.saves.reader import DamagedSave
from tests.support import game

ROOM = (
    '[scenes.start]\nchoices = [{ label = "Go", goto = "end" }]\n[scenes.end]\nending = "victory"'
)


@pytest.mark.parametrize("damage", [{"hp": -1}, {"hp": 999}, {"hp": 0, "most": 0}])
def test_impossible_hit_points_are_refused(damage):
    history = game(ROOM, rules=["horrorcraft", "injury-deck"]).history
    history.turns[-1].state["cast"]["ada"]["sheets"]["injury-deck"] |= damage
    with pytest.raises(DamagedSave, match="hit points"):
        go_on(history, "save.toml")
