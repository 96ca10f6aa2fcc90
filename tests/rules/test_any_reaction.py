"""The rules survive whatever a reaction does in the middle of one.

python -m tests.rules.test_any_reaction FIRST_SEED LAST_SEED
"""

import random
import sys
from collections import Counter

import pytest

from engine import FileFault, start_game
from engine.rules.catalogue import CATALOGUE
from tests.authoring.proof.generated import SYSTEMS, toml
from tests.support import PAIRINGS, adventure, controlling, random_answer

MEDDLING = [
    *("leave('ada')", "leave('bo')", "join('ada')", "join('bo')", "revive()", "revive(who='all')"),
    *("drive_off('it')", "wound(1)", "wound(99)", "advantage(2)", "advantage(-9, who='all')"),
    *("lose('arm')", "give('arm')", "lose('shot', 9)", "discover('sign')", "oil += 1"),
]
# For each module: more lines, and the keys of the characters, of the monster and of the weapon.
OWN = {
    "horrorcraft": (
        ["injure(30, resist=false)", "madden(30, resist=false)", "fear(3)", "grapple(2)", "cure()"],
        {},
        {"health": 6, "attack": 4, "fear": 2, "greater": True, "critical": {"do": "lose('arm')"}}
        | {"special": {"name": "Hold", "do": "grapple(1)"}},
        {"capacity": 3, "ammo": "shot", "critical": {"do": "wound(1)"}},
    ),
    "resolve": (
        ["injure(30)", "stress(30)", "stress(1)", "stun()", "mend(2)"],
        {"hp": 8, "resolve": 6, "intelligence": 3},
        {"hp": 9, "attack": 5, "damage": "1d6", "stress": "1d2"},
        {"ranged": True, "armour": "leather"},
    ),
    "fathach": (
        ["scare(who='all')"],
        {},
        {"consequences": [{"id": x, "text": "Woe", "cost": 2, "do": "scare()"} for x in "ab"]},
        {"free": {"kill": 1}},
    ),
    "injury-deck": (["injure(9, draw=3)"], {"hp": 3}, {}, {"cards": {"lucky": 2}}),
    "blood-loss": (["injure(0, bleed=3)"], {"stamina": 9}, {"bleed": 1}, {}),
}


def meddlesome(seed, reactions=6):
    chance = random.Random(seed)
    rules = chance.choice(PAIRINGS)
    lines, character, arm = list(MEDDLING), {"items": ["arm", "shot", "shot"]}, {"name": "Arm"}
    monster = {"name": "It", **SYSTEMS[rules[0]]["monster"]}
    for name in rules:
        lines += OWN[name][0] + SYSTEMS[name]["lines"]
        character |= SYSTEMS[name]["character"] | OWN[name][1]
        monster, arm = monster | OWN[name][2], arm | OWN[name][3]

    def step(depth=1):
        made = {"do": chance.choices(lines, k=chance.randint(1, 2))}
        if depth and chance.random() < 0.3:
            made |= {"check": chance.choice(SYSTEMS[rules[0]]["checks"]), "push": {}}
            made |= {"success": step(0), "failure": step(0)}
        ways = [{"goto": "start"}, {"call": "aside"}, {"choices": [{"label": "So"}]}, *[{}] * 6]
        return made | chance.choice(ways if depth else [{}])

    if rules[0] == "resolve":
        cue = chance.choice(["six", "hit", "turn", "struck", "death"])
        monster["special"] = {"name": "Woe", "on": cue, **step(0)}
    events, triggers = CATALOGUE.rulebook(rules).events, {}
    for n, on in enumerate(chance.choices(list(events), k=reactions)):
        triggers[f"r{n}"] = {"on": on, "once": chance.random() < 0.6, **step()}
        triggers[f"r{n}"]["do"] += ["cancel()"] * (events[on].can_be_cancelled and n % 2)
    home = {"do": ["join('ada')", "revive(who='all')"], "goto": "start"}
    fight = {"monsters": ["it"] * chance.randint(1, 2), "ambush": chance.random() < 0.3}
    fight |= dict.fromkeys(("victory", "fled", "defeat"), home)
    choices = [{"label": "Act", **step()}, {"label": "Fight", "goto": "den"}]
    sections = {
        "vars": {"oil": {"start": 0, "max": 5, "name": "Oil"}, "lit": False},
        "items": {"arm": arm, "shot": {"name": "Shot"}},
        "clues": {"sign": {"name": "Sign"}},
        "monsters": {"it": monster},
        "characters.bo": {"name": "Bo", **character},
        "triggers": triggers,
        "scenes": {
            "start": {"choices": choices},
            "den": {"encounter": fight | {"choices": [{"label": "Act", **step()}]}},
            "aside": {"choices": [{"label": "Back", "return": True, **step(0)}]},
        },
    }

    def keys(table):
        return "\n".join(f"{key} = {toml(value)}" for key, value in table.items())

    body = "\n".join(f"[{name}]\n{keys(table)}" for name, table in sections.items())
    party = chance.choice(['["ada"]', '["ada", "bo"]'])
    return adventure(body, rules=rules, ada=keys(character), party=party)


def play(seed):
    """How the game went. Only a story that goes round for ever may be stopped."""
    story, chance, tally = meddlesome(seed), random.Random(seed), Counter()
    try:
        game = start_game(story, seed=seed)
        while game.question and tally["answers"] < 40:
            if chance.random() < 0.1:
                assert controlling(game).respond("sheet")
            game.answer(random_answer(game, chance))
            tally["answers"] += 1
        tally["reactions"] = len(game.play.state.fired)
    except FileFault as error:
        assert error.faults[0].code == "limit", (seed, error)
        tally["runaways"] += 1
    except Exception as error:
        error.add_note(f"seed {seed}:\n{story.sources.texts['test.toml']}")
        raise
    return tally


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 120, 40))
def test_random_play_under_meddlesome_reactions(first):
    tally = sum(map(play, range(first, first + 40)), Counter())
    assert tally["answers"] > 300 and tally["reactions"] > 20


if __name__ == "__main__":
    print(dict(sum(map(play, range(int(sys.argv[1]), int(sys.argv[2]) + 1)), Counter())))
