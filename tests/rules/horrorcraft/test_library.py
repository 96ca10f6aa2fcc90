"""The library's monsters show what is coming, and need no story to be got past."""

import tomllib

import pytest

from engine import start_game
from engine.rules import horrorcraft
from tests.rules.test_libraries import arena
from tests.support import named, options

MONSTERS = tomllib.loads(horrorcraft.RULES.library.read_text("utf-8"))["monsters"]


@pytest.mark.parametrize("name", MONSTERS)
def test_every_counter_is_offered_after_its_tell_and_can_work(name):
    pit = arena("horrorcraft", [name], ["lantern", "matches", "rope"])
    moves = MONSTERS[name]["moves"]
    assert all(move["tell"] and move["text"] for move in moves)
    untried = {counter["id"] for move in moves for counter in move.get("counters", ())}
    assert len(untried) >= 2
    for seed in range(100):
        game = start_game(pit, seed=seed)
        game.answer(name)
        if game.question and (offered := sorted(untried & set(options(game)))):
            events = game.answer(offered[0])
            if named(events, "move_stopped") or named(events, "foe_wounded"):
                untried.remove(offered[0])
        if not untried:
            break
    assert not untried


@pytest.mark.parametrize(("name", "rounds"), [("moths", 5), ("high-water", 6)])
def test_an_immune_monster_can_be_outlasted(name, rounds):
    game = start_game(arena("horrorcraft", [name]), seed=1, dice=[1] * 200)
    game.answer(name)
    for _ in range(rounds):
        assert "attack" not in options(game)
        game.answer("wait")
    game.answer("continue")
    assert game.ending == "end"
