import re

import pytest

from engine import resume_game
from engine.session.profile.characters import carried, write_characters
from engine.solo.freeplay.improvised import dangers
from tests.solo.freeplay.table import Player, told
from tests.solo.freeplay.test_command import run  # noqa: F401
from tests.support import PAIRINGS, named, options


def foes(events):
    return named(events, "fight_began")[0]["foes"]


def test_anything_can_be_carried_saved_and_lost(tmp_path):
    player = Player()
    player.types("gain a wet key", "gain 2 Wet key", "gain Ida's {diary}: vol. 2", 'gain "rope"')
    player.game.save(tmp_path / "game.toml")
    player = Player(game=resume_game(tmp_path / "game.toml"))
    assert "Wet key x3\nIda's {diary}: vol. 2\nRope" in told(player.types("inventory"))
    assert not player.value("has('rope')")
    assert "Wet key" not in told(player.types("lose 3 key", "inventory")[-2:])


def test_something_made_up_goes_with_the_character_to_other_games(run, tmp_path):  # noqa: F811
    player = Player()
    player.types("gain Ida's wet key")
    play = player.game.play
    write_characters(play.adventure, {"una": carried(play, play.actor)}, tmp_path / "una.toml")
    _, out, _ = run("play night-ferry --character una.toml --plain --no-save", "inventory")
    assert "Ida's wet key" in out
    lines = ("gain bent spoon", "fight sexton feeble", "inventory")
    _, out, _ = run("freeplay --character una.toml --plain --no-save", *lines)
    assert "Ida's wet key\nBent spoon" in out and "Encounter: the sexton" in out


def test_a_slip_of_the_finger_is_queried():
    player = Player("fathach")
    player.types("fight gobln")
    assert options(player.game) == ["goblin", "something new"]
    assert foes(player.types("something new", "feeble")) == ["the gobln"]


@pytest.mark.parametrize("rules", [" ".join(names) for names in PAIRINGS])
def test_anything_can_be_fought_at_any_degree_of_danger(rules):
    degrees = list(dangers(Player(rules).game.adventure))
    assert degrees == ["feeble", "dangerous", "deadly", "monstrous"]
    for degree in degrees:
        player = Player(rules, party=3)
        assert "How dangerous" in player.types("fight drowned sexton")[-1]["text"]
        assert options(player.game) == degrees
        assert foes(player.types(degree)) == ["the drowned sexton"]
        player.types(1, "undo", "undo", "back")
        assert options(player.game)[0] == "write"


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("2 drowned men feeble and moths", ["the drowned man 1", "the drowned man 2", "the moths"]),
        ("2 witches feeble", ["the witch 1", "the witch 2"]),
        ("Mr Gedge feeble, an abbess feeble", ["Mr Gedge", "the abbess"]),
        ('"black and tan dog" feeble', ["the black and tan dog"]),
        ("it feeble", ["the thing"]),
    ],
)
def test_a_line_can_say_it_all(line, names):
    assert foes(Player().types(f"fight {line}")) == names


@pytest.mark.parametrize(
    ("rules", "line", "dice", "edge"),
    [
        ("horrorcraft", "try notice 1", "5 5 5 5", 1),
        ("horrorcraft", "try notice 4", "6 6 6 6", 2),
        ("horrorcraft", "try notice 6", "6 6 6 6", 3),
        ("horrorcraft", "try notice 1", "1 1 1 1", -1),
        ("resolve", "try strength 15", "19", 4),
        ("resolve", "try strength 15", "2", -2),
        ("fathach", "try body 1", "6 6 6", 1),
        ("fathach", "try body 1", "1 1 1", -1),
    ],
)
def test_a_try_in_a_fight_is_a_gamble_on_the_action_that_follows(rules, line, dice, edge):
    player = Player(rules)
    player.types("fight sexton dangerous")
    round = player.game.play.fight.round
    player.will_roll(dice)
    assert f"{edge:+}" in player.types(line)[-1]["options"][0]["stakes"]
    assert named(player.types("roll"), "advantage_gained")[0]["amount"] == edge
    assert player.game.play.fight.round == round and "try" not in options(player.game)
    assert "had a try already" in player.is_refused(line)
    action = player.types("fight", "body") if rules == "fathach" else player.types(1)
    why = named(action, "dice_rolled")[0]["why"]
    assert re.search(rf"\+?{edge} advantage|advantage \+?{edge}", why)


def test_the_next_round_brings_another_try():
    player = Player()
    player.types("fight sexton deadly", "try notice 1", "roll")
    player.will_roll("1 " * 12)
    player.types("attack scalpel")
    assert "try" in options(player.game)


def test_in_a_fight_a_few_words_still_pick_an_action_and_a_slip_is_not_story():
    player = Player()
    player.controller.by_words = True
    player.types("fight sexton deadly")
    assert player.controller.option_for("Scalpel").id == "attack scalpel"
    assert player.controller.option_for("flee").kind == "flee"
    assert "not an option" in player.is_refused("Atack it")


def test_rules_that_give_no_dangers_lend_their_own_monsters_figures(monkeypatch):
    monkeypatch.setattr("engine.solo.freeplay.improvised._dangers_in", lambda path: {})
    player = Player()
    assert foes(player.types("fight lent thing")) == ["the lent thing"]
    lodger = Player()
    lodger.types("fight lodger")
    assert player.game.play.fight.foes[0].health == lodger.game.play.fight.foes[0].health
