"""A skill or a tag of several words is the same one, however the words are joined."""

import pytest

from engine.rules.catalogue import CATALOGUE
from engine.session.opening import new_game
from engine.solo.freeplay.adventure import free_adventure
from engine.story.setup import Setup
from tests.solo.freeplay.table import Player
from tests.support import game, named, options, value

EVERY_SPELLING = pytest.mark.parametrize("skill", ["lock picking", "lock_picking", "lock-picking"])


def burglar(skill):
    own = f"""
[characters.bo]
name = "Bo"
skills = {{ "{skill}" = 5 }}
flaws = [{{ name = "Cramped", tags = ["tight spaces"] }}]
xp = 5
"""
    adventure = free_adventure(CATALOGUE.rulebook(["horrorcraft"]), {"own.toml": own})
    return Player(game=new_game(adventure, Setup(seed=1, characters=["bo"])))


def dice_rolled(events):
    return len(named(events, "dice_rolled")[0]["faces"])


@EVERY_SPELLING
def test_a_try_rolls_the_skill_on_the_sheet(skill):
    assert dice_rolled(burglar(skill).types("try lock picking 2", "roll")) == 5
    assert dice_rolled(burglar(skill).types("try", "get in", 1, "fair")) == 5


@EVERY_SPELLING
def test_xp_raises_the_skill_on_the_sheet(skill):
    player = burglar(skill)
    player.types("spend lock picking")
    assert player.value(f"skill('{skill}')") == 6


def test_a_tag_catches_a_flaw_that_is_written_with_spaces():
    assert dice_rolled(burglar("climbing").types("try climbing 2 #tight-spaces", "roll")) == 1


@EVERY_SPELLING
def test_the_builder_raises_the_skill_that_the_adventure_tests(skill):
    choice = f'{{ label = "Pick it", check = {{ skill = "{skill}", target = 1 }} }}'
    played = game(f"[scenes.start]\nchoices = [{choice}]", party="")
    for answer in ("build new", "Bo", "Burglar", "other", "Lock picking", "done"):
        played.answer(answer)
    assert (options(played), value(played, f"skill('{skill}')")) == (["pick-it"], 4)
