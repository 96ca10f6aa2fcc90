import json
import tomllib
from math import sqrt

import pytest

from engine import load_adventure
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.rules.fathach import RULES
from tests.rules.fathach.delving import HOSTILE, answer, came_true, meeting
from tests.support import ROOT, options, value

LIBRARY = tomllib.loads(RULES.library.read_text("utf-8"))
GOBLIN = {"light": 1, "trap": 1, "hurt": 2, "time": 1, "noise": 1}


def unpaid_fight(monster, **keys):
    keys |= {"goblin": "", "about": "library = true", "encounter": "ambush = true"}
    played = meeting(HOSTILE, monsters=f'["{monster}"]', **keys)
    answer(played, "body", "bag", "done")
    return played


@pytest.mark.parametrize(
    ("monster", "added"),
    [("goblin", {}), ("rust-monster", {"rust": 1}), ("gelatinous-cube", {"ceiling": 4})],
)
def test_the_monsters_of_the_rules(monster, added):
    costs = {each["id"]: each["cost"] for each in LIBRARY["monsters"][monster]["consequences"]}
    assert list(costs.items()) == list((GOBLIN | added).items())


def test_the_goblin_scares_them_all():
    played = unpaid_fight("goblin")
    assert (came_true(played), value(played, "scared_count")) == (list(GOBLIN), 2)


def test_the_rust_monster_ruins_every_sword():
    played = unpaid_fight("rust-monster", ada='items = ["sword", "sword", "pole"]')
    assert (value(played, "has('sword')"), value(played, "has('pole')")) == (False, True)


@pytest.mark.parametrize("monster", LIBRARY["monsters"])
def test_every_monster_can_be_fought_by_a_party_with_everything(monster):
    played = unpaid_fight(monster, ada=f"items = {json.dumps(list(LIBRARY['items']))}")
    assert "continue" in options(played)
    assert came_true(played) or monster == "pocket-wight"


@pytest.mark.parametrize(
    ("monster", "threats", "gear"),
    [
        ("flue-wyrm", {"map", "rope"}, ["map", "rope"]),
        ("quill-hog", {"food"}, ["rations"]),
        ("margin-worm", {"map"}, ["map"]),
        ("spore-wife", {"food"}, ["rations"]),
        ("sump-eel", {"food"}, ["rations"]),
        ("hill-giant", {"weapons"}, ["sword"]),
    ],
)
def test_only_gear_that_is_carried_is_threatened(monster, threats, gear):
    assert not threats & set(came_true(unpaid_fight(monster)))
    assert threats <= set(came_true(unpaid_fight(monster, ada=f"items = {json.dumps(gear)}")))


def test_there_are_a_dozen_monsters_that_do_different_things():
    deeds = {
        frozenset((each["id"], *each.get("do", ())) for each in monster["consequences"])
        for monster in LIBRARY["monsters"].values()
    }
    assert len(deeds) == len(LIBRARY["monsters"]) >= 12


def test_all_gear_helps_against_something():
    monsters = LIBRARY["monsters"].values()
    tags = {tag for m in monsters for each in m["consequences"] for tag in each.get("tags", ())}
    assert {tag for item in LIBRARY["items"].values() for tag in item.get("free", ())} <= {
        *tags,
        "kill",
    }


def test_random_play_of_the_salamander_gives_the_calculated_shares():
    examples, runs = ROOT / "tests" / "examples", 1_000
    table = Playtester(
        load_adventure(examples / "salamander.toml"), PlaytestPlan(runs=runs, seed=1)
    )
    table.play(range(runs))
    endings = {outcome.ending: games for outcome, games in table.tally.outcomes.items()}
    for ending, share in json.loads((examples / "expected.json").read_text())["salamander"].items():
        error = sqrt(share * (1 - share) / runs)
        assert endings[ending] / runs == pytest.approx(share, abs=3.5 * error)
