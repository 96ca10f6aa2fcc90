import re
from collections import Counter
from itertools import combinations, product
from math import sqrt

import pytest

from engine.cli.main import main
from engine.rules.horrorcraft.odds import fire, severities
from engine.rules.injury_deck.odds import in_hand, mildest, usual_deck
from engine.story.director import play_out
from engine.story.play import Play
from engine.story.setup import Setup
from tests.support import ROOT, adventure

WORTH = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 3}


@pytest.fixture
def odds(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def odds(call, status=0):
        try:
            assert main(["odds", *call.split()]) == status
        except SystemExit as stop:
            assert stop.code == status
        said = capsys.readouterr()
        return said.err if status else said.out

    return odds


@pytest.mark.parametrize(
    ("call", "row"),
    [
        ("pool 3", "Mean 2.50."),
        ("pool 3", "9 0.46% 0.46%"),
        ("pool 3 3", f"Pass {99 / 216:.2%}"),
        ("pool 3 3", f"Critical pass {1 - (5 / 6) ** 3:.2%}"),
        ("pool 0 1", "Fail 100.00%"),
        ("pool 100 1", "Pass >99.99%"),
        ("opposed 1 1", f"Tie {14 / 36:.2%}"),
        ("opposed 1 1", f"-3 {3 / 36:.2%} 100.00%"),
        ("opposed 1 1", "Win, with ties settled 50.00%"),
        ("threshold", f"2 {25 / 36:.2%} {10 / 36:.2%} {1 / 36:.2%} 0.00% 0.00% 0.00%"),
        ("threshold 2 --minor 2 --severe 2", f"Incapacitated {11 / 36:.2%}"),
        ("d20 3 difficult", "difficult 15 45.00%"),
        ("d20 -1", "very-difficult 20 0.00%"),
        ("fathach 2 1", f"Pass {5 / 9:.2%}"),
        ("fathach 2", f"2 {1 / 9:.2%} {1 / 9:.2%}"),
        ("cards", "1 30.00% 15.00% 15.00% 40.00%"),
        ("cards miss=1 hit=2 --drawn 9", "3 100.00% 0.00%"),
        ("volley 1", f"One aimed shot 2.50 1.00 2.50 {7 / 8:.2%}"),
    ],
)
def test_a_row_worked_out_by_counting(odds, call, row):
    assert row in [" ".join(line.rstrip("#").split()) for line in odds(call).splitlines()]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("pool 101", "from 0 to 100"),
        ("pool three", "'three' is not a whole number"),
        ("d20 1 hard", "give a number, standard"),
        ("cards hit", "such as hit=8"),
        ("cards hit=0", "no cards"),
        ("cards hit=1 hit=2", "named twice"),
    ],
)
def test_a_wrong_call_says_why(odds, call, words):
    assert words in odds(call, status=2)


def test_the_manual_shows_what_the_command_prints(odds):
    page = (ROOT / "docs/odds.md").read_text("utf-8")
    examples = re.findall(r"```console\n\$ horrorcraft odds (.*?)\n(.*?)```", page, re.DOTALL)
    assert examples
    for call, shown in examples:
        assert shown.removeprefix("...\n") in odds(call)


def test_thresholds_agree_with_every_throw():
    throws = product(WORTH.values(), repeat=5)
    counts = Counter(min(sum(throw) // 3, 4) for throw in throws)
    assert severities(5, []) == [counts[severity] / 6**5 for severity in range(5)]


def test_a_draw_agrees_with_every_hand():
    deck = usual_deck()
    hands = list(combinations(Counter(deck).elements(), 3))
    assert mildest(deck, 3) == [sum(hand[0] == c for hand in hands) / len(hands) for c in deck]
    assert in_hand(deck, 3) == [sum(c in hand for hand in hands) / len(hands) for c in deck]


def test_a_critical_hit_adds_a_die_to_the_next_shot():
    # The first die averages 5/6. After a 6 the second shot has two dice.
    damage, _ = fire(shots=2, dice=1, damage=0, guard=0, wounds=0, health=None)
    assert sum(n * chance for n, chance in enumerate(damage)) == pytest.approx(5 / 6 * (2 + 1 / 6))
    assert damage[9] == pytest.approx(1 / 6**3)


class OneAction:
    wants_odds = False

    def __init__(self, action):
        self.actions = iter([action])

    def checkpoint(self, state):
        pass

    def choose(self, question):
        action = next(self.actions)
        return next(option for option in question.options if option.id == action)


@pytest.mark.slow
@pytest.mark.parametrize(("action", "shots"), [("aim gun", 1), ("fire gun 3", 3)])
def test_gunfire_agrees_with_the_real_engine(action, shots):
    body = """
    [items]
    gun = { name = "Gun", skill = "guns", damage = 2, capacity = 6, ammo = "shell" }
    shell.name = "Shell"
    [monsters]
    bear = { name = "Bear", health = 12, attack = 0, defense = 1, toughness = 1 }
    [scenes.start]
    encounter = { monsters = ["bear"], victory.goto = "start" }
    """
    story, runs = adventure(body, ada='items = ["gun"]\nskills = { guns = 2 }'), 4000
    damage, rounds = Counter(), 0
    for seed in range(runs):
        setup = Setup(seed=seed)
        state = setup.first_state(story)
        with pytest.raises(StopIteration):
            play_out(Play(story, state, OneAction(action)), setup)
        damage[12 - state.fight.foes[0].health] += 1
        rounds += state.cast["ada"].sheets["horrorcraft"].fired["gun"]
    exactly, mean_rounds = fire(shots, dice=2, damage=2, guard=2, wounds=0, health=12)
    for dealt, chance in enumerate(exactly):
        assert abs(damage[dealt] / runs - chance) <= 3.5 * sqrt(chance * (1 - chance) / runs)
    assert rounds / runs == pytest.approx(mean_rounds, abs=0.01)
