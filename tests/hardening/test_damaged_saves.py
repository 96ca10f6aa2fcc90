"""Saves that are whole and agree with themselves, but that no game could have written."""

from datetime import date

import pytest

from engine import FileFault, Refused, resume_game
from engine.core import limits
from engine.core.plain_data import clone
from engine.session.saves.history import Turn
from tests.support import doing, game

FIGHT = """
[scenes.start.encounter]
monsters = ["rat"]
victory.goto = "start"
[monsters.rat]
name = "Rat"
"""
RAT = {
    "horrorcraft": "health = 9\nattack = 0",
    "resolve": 'hp = 9\nac = 9\nattack = -9\ndamage = "0"',
    "fathach": 'reaction = "hostile"',
}
KNIGHT = """
class = "knight"
strength = 3
dexterity = 3
constitution = 3
intelligence = 3
perception = 3
willpower = 3
"""


def damage(played, at, path, value):
    turn = played.turns[at]
    turn.state = table = clone(turn.state)
    *outer, last = path.split(".")
    for key in outer:
        table = table[key]
    table[last] = value


@pytest.mark.parametrize(
    ("rules", "path", "value", "cause"),
    [
        ("horrorcraft", "party", [""], "nobody called ''"),
        ("horrorcraft", "party", ["ada", "ada"], "twice"),
        ("horrorcraft", "cast.ada.id", "eve", "another's id"),
        ("horrorcraft", "fight.waiting", ["party:ada", "foe:cat"], "nobody called 'cat'"),
        ("horrorcraft", "fight.items_before", {"gem": 1}, "no item 'gem'"),
        ("horrorcraft", "difficulty", "odd", "no difficulty"),
        ("horrorcraft", "faces", [0], "under 1"),
        ("horrorcraft", "fight.round", 10**400, "vast number"),
        ("horrorcraft", "scene", date(2000, 1, 1), "a date"),
        ("resolve", "cast.ada.sheets.resolve.calling", "flee", "no class 'flee'"),
        ("resolve", "cast.ada.sheets.resolve.armour", "knight", "no armour 'knight'"),
        ("resolve", "cast.ada.sheets.resolve.strength", -7, "a strength of -7"),
        ("horrorcraft", "fight.advantage", {"eve": 1}, "nobody called 'eve'"),
        ("fathach", "party", [], "damaged"),
        ("fathach", "cast.ada.sheets", {}, "makes no sense"),
    ],
)
def test_a_senseless_state_is_refused(rules, path, value, cause, tmp_path):
    played = game(FIGHT + RAT[rules], rules=rules, ada=KNIGHT if rules == "resolve" else "")
    damage(played, 0, path, value)
    played.save(tmp_path / "save.toml")
    with pytest.raises(FileFault, match=cause):
        resume_game(tmp_path / "save.toml")


def test_undo_does_not_go_back_to_a_senseless_state():
    played = doing()
    played.answer("wait")
    damage(played, 0, "cast.ada.sheets", {})
    with pytest.raises(Refused, match="Nothing before this point fits"):
        played.undo()
    assert played.answer("wait")[-1]["event"] == "question"


def test_a_long_tail_of_answers_that_do_not_fit_is_dropped(tmp_path):
    played = doing()
    played.turns += [Turn("no", played.turns[0].events[-1:], None, {}) for _ in range(200)]
    played.save(tmp_path / "save.toml")
    assert len(resume_game(tmp_path / "save.toml").turns) == 1


@pytest.mark.parametrize("limit", ["SAVE_BYTES", "SAVE_VALUES", "MARKS"])
def test_a_game_that_outgrows_a_limit_keeps_its_last_good_save(limit, tmp_path, monkeypatch):
    played, path = doing(), tmp_path / "save.toml"
    for _ in range(30):
        played.answer("wait")
    played.save(path)
    good = path.read_bytes()
    played.answer("wait")
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(FileFault, match=r"cannot save: the game is over the .*limit"):
        played.save(path)
    assert path.read_bytes() == good
    with pytest.raises(FileFault, match="limit"):
        resume_game(path)


def test_a_save_with_a_stray_byte_is_refused_and_not_garbled(tmp_path):
    save = tmp_path / "s.toml"
    game('[scenes.start]\ntext = "Café noir"\nending = "victory"').save(save)
    save.write_bytes(save.read_bytes().replace(b"noir", b"n\xe9ir", 1))
    with pytest.raises(FileFault, match="it is not UTF-8"):
        resume_game(save)
