"""The odds beside an option, against the share of all throws with which it really comes off."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.plain_data import clone
from engine.story.contract.events import CheckMade, FoeWounded, MemberFled
from engine.story.machine import MACHINE
from engine.story.play import Play
from tests.rules.resolve.table import character
from tests.support import PAIRINGS, game, named, odds, options

pytestmark = pytest.mark.slow

# Faces that a system's pools cannot tell apart are tried once, and weighed by their number.
ALIKE = {"horrorcraft": {1: 3, 4: 2, 6: 1}, "fathach": {1: 4, 5: 2}}


class Decided(Exception):
    pass


class EveryThrow(Play):
    """Plays an option for real, with its dice and picks falling as `path` says."""

    __slots__ = ("alike", "path", "weights", "widths")
    wants_odds = False

    def fall(self, ways):
        if len(self.path) == len(self.widths):
            self.path.append(0)
        value, weight = ways[self.path[len(self.widths)]]
        self.widths.append(len(ways))
        self.weights.append(Fraction(weight, sum(each for _, each in ways)))
        return value

    def throw(self, count, sides, purpose):
        alike = self.alike if sides == 6 and self.alike else dict.fromkeys(range(1, sides + 1), 1)
        throws = Counter()
        for faces in product(alike, repeat=count):
            throws[tuple(sorted(faces))] += prod(alike[face] for face in faces)
        return list(self.fall(list(throws.items())))

    def pick(self, among):
        return self.fall([(each, 1) for each in among])

    def choose(self, question):
        """The odds are those of turning down a late skill."""
        if question.kind == "spend":
            raise Decided("kill" in [option.id for option in question.options])
        assert question.kind in ("skill", "push")
        return next(option for option in question.options if option.id in ("no", "push"))


def share(played, system, option, verdict):
    """`verdict` gives True or False for the event that settles it, and None for any other."""

    def watch(event):
        if (passed := verdict(event)) is not None:
            raise Decided(passed)

    path, total = [], Fraction(0)
    while True:
        play = EveryThrow(played.adventure, clone(played.play.state), EveryThrow, watch)
        play.alike, play.path, play.widths, play.weights = ALIKE.get(system), path, [], []
        offered = MACHINE.states[play.state.phase].question(play).options
        try:
            next(each for each in offered if each.id == option).act(play)
        except Decided as decided:
            total += prod(play.weights) * decided.args[0]
        while path and path[-1] + 1 == play.widths[len(path) - 1]:
            path.pop()
        if not path:
            return pytest.approx(float(total))
        path[-1] += 1


def passes(event):
    return event.outcome in ("success", "critical") if isinstance(event, CheckMade) else None


def passes_in_the_end(event):
    """A failure may yet be pushed."""
    return passes(event) or None


def happens(kind):
    return lambda event: isinstance(event, kind) or None


# Each is from 0 to 2, and reads something that taking the option may change.
AMOUNTS = st.sampled_from(
    [
        "0",
        "1",
        "(0 if chosen('start.try') else 2)",
        "(1 if chosen('start.try') else 0)",
        "min(count('chalk'), 2)",
        "(0 if has('chalk') else 1)",
        "min(luck, 2)",
        "min(round, 2)",
        "(1 if actor == 'ada' else 0)",
    ]
)
DEEDS = st.lists(
    st.sampled_from(
        [
            "luck += 1",
            "luck = roll('1d3') - 1",
            "lose('chalk')",
            "give('chalk')",
            "advantage(1)",
            "luck = 2 if chosen('start.try') else 0",
        ]
    ),
    max_size=2,
)
ADVANTAGE = st.sampled_from([1, 0, -1])
TESTED = {
    "horrorcraft": ['skill = "athletics", target = "1 + {}"', 'skill = "axes", against = "{}"'],
    "resolve": ['skill = "read", target = "9 + {}"', 'skill = "lie", target = "14 - {}"'],
    "fathach": ['approach = "bag", target = "{}"', 'approach = "body", target = "1 + {}"'],
}
MONSTER = {
    "horrorcraft": "health = 50\nattack = 0",
    "resolve": 'hp = 50\nac = 10\nattack = -99\ndamage = "1d2"',
    "fathach": 'reaction = "curious"',
}


def sheet(system):
    return character() if system == "resolve" else ""


@pytest.mark.parametrize("system", TESTED)
@settings(max_examples=60)
@given(st.data())
def test_a_checks_odds_are_those_of_the_roll_that_is_made(system, data):
    tested = data.draw(st.sampled_from(TESTED[system])).format(data.draw(AMOUNTS))
    amount = data.draw(AMOUNTS)
    reasons = f"""[{{ by = "{amount}" }}, {{ if = "luck < 2", by = -1, why = "no luck" }}]"""
    bonus = data.draw(st.sampled_from([f'"{amount} - 1"', reasons]))
    step = f"""
do = {json.dumps(data.draw(DEEDS))}
check = {{ {tested}, bonus = {bonus} }}
{'tie.text = "A tie."' if "against" in tested and data.draw(st.booleans()) else ""}"""
    is_fight = data.draw(st.booleans())
    encounter = '[scenes.start.encounter]\nmonsters = ["rat"]\nvictory.goto = "start"'
    body = f"""
[vars]
luck = 0
[triggers.dust]
on = "item_lost"
once = false
do = {json.dumps([deed for deed in data.draw(DEEDS) if "chalk" not in deed])}
[monsters.rat]
name = "Rat"
{MONSTER[system]}
[items.chalk]
name = "Chalk"
[items.chalk.use]
consumed = {json.dumps(data.draw(st.booleans()))}
usable = ["exploration", "encounter"]
{step}
{encounter if is_fight else ""}
[[scenes.start.{"encounter." * is_fight}choices]]
id = "try"
label = "Try"
{step}"""
    played = game(body, rules=system, ada=f'{sheet(system)}items = ["chalk", "chalk"]')
    for option in data.draw(
        st.lists(st.sampled_from(["try", "use chalk"]), min_size=1, max_size=3)
    ):
        if option in options(played):
            assert odds(played, option) == share(played, system, option, passes)
            played.answer(option)
            if played.question["kind"] == "skill":
                played.answer("no")


def fight(rules, monster, ada, more="", advantage=0):
    body = f"""
[triggers.edge]
on = "phase_changed"
if = "event.phase == 'encounter'"
do = "advantage({advantage})"
{more}
[monsters.rat]
name = "Rat"
{monster}
[scenes.start.encounter]
monsters = ["rat"]
victory.goto = "start"
fled.goto = "start"
"""
    return game(body, rules=rules, ada=ada)


@pytest.mark.parametrize("rules", [each for each in PAIRINGS if each[0] == "horrorcraft"])
@settings(max_examples=6)
@given(st.integers(1, 2), st.integers(0, 1), st.integers(0, 1), st.integers(0, 3), ADVANTAGE)
def test_horrorcraft_attacks_and_flight(rules, skill, defense, toughness, speed, advantage):
    stats = f"defense = {defense}\ntoughness = {toughness}\nspeed = {speed}"
    gun = '[items.gun]\nname = "Gun"\nskill = "guns"\ncapacity = 2'
    ada = f'skills = {{ guns = {skill} }}\nitems = ["gun"]'
    played = fight(rules, f"{MONSTER['horrorcraft']}\n{stats}", ada, gun, advantage)
    for attack in ("attack", "aim gun", "fire gun 2"):
        assert odds(played, attack) == share(played, rules[0], attack, happens(FoeWounded))
    assert odds(played, "flee") == share(played, rules[0], "flee", happens(MemberFled))


@pytest.mark.parametrize("rules", [each for each in PAIRINGS if each[0] == "resolve"])
@settings(max_examples=8)
@given(
    st.sampled_from(["knight", "knave", "vicar"]),
    st.integers(1, 6),
    st.integers(2, 26),
    st.integers(0, 10),
    ADVANTAGE,
)
def test_resolve_attacks_and_flight(rules, calling, strength, ac, armour, advantage):
    monster = f'hp = 50\nac = {ac}\narmour = {armour}\nattack = -99\ndamage = "1d2"'
    ada = character(calling, strength=strength, hp=5 if len(rules) == 1 else None)
    played = fight(rules, monster, ada, advantage=advantage)
    assert odds(played, "attack") == share(played, rules[0], "attack", happens(FoeWounded))
    assert odds(played, "flee") == share(played, rules[0], "flee", happens(MemberFled))


def test_the_easiest_target_is_the_likeliest_to_be_hurt():
    body = f"""
[monsters.rat]
name = "Rat"
{MONSTER["resolve"]}
[monsters.statue]
name = "Statue"
{MONSTER["resolve"].replace("ac = 10", "ac = 5")}
armour = 50
[scenes.start.encounter]
monsters = ["statue", "rat"]
victory.goto = "start"
"""
    played = game(body, rules="resolve", ada=character())
    assert odds(played, "attack") == 0.7
    played.answer("attack")
    assert (odds(played, "statue"), odds(played, "rat")) == (0, 0.7)


@pytest.mark.parametrize("advantage", [-1, 0, 2])
def test_breaking_free(advantage):
    hold = '[triggers.hold]\non = "round_began"\ndo = "grapple(2)"'
    played = fight("horrorcraft", MONSTER["horrorcraft"], "", hold, advantage)
    assert odds(played, "break-free") == share(played, "horrorcraft", "break-free", passes)


@pytest.mark.parametrize(("advantage", "dice"), [(-5, 0), (-1, 1), (0, 2), (2, 4)])
def test_a_fathach_fight(advantage, dice):
    played = fight("fathach", 'reaction = "hostile"', "", advantage=advantage)
    (priced,) = named(played.events, "fight_priced")
    assert priced["dice"] == dice
    assert priced["kill"] == share(played, "fathach", "body", lambda event: None)


@pytest.mark.parametrize("system", TESTED)
@pytest.mark.parametrize("deed", ["luck = 1", "advantage(2)", "luck = 0"])
def test_a_push_has_the_odds_that_a_reaction_to_the_failure_leaves(system, deed):
    tested = TESTED[system][0].format(1)
    body = f"""
[vars]
luck = 0
[triggers.spite]
on = "check_made"
do = "{deed}"
[monsters.rat]
name = "Rat"
{MONSTER[system]}
[scenes.start.encounter]
monsters = ["rat"]
victory.goto = "start"
[[scenes.start.encounter.choices]]
id = "try"
label = "Try"
check = {{ {tested}, bonus = [{{ by = "luck", why = "spite" }}] }}
push = {{}}"""
    ada = character(intelligence=1, skills=["melee"]) if system == "resolve" else ""
    played = game(body, rules=system, ada=ada, dice="20 1 1" if ada else "1 1 1")
    first, either = odds(played, "try"), share(played, system, "try", passes_in_the_end)
    played.answer("try")
    assert first + (1 - first) * odds(played, "push") == either
    assert (odds(played, "push") > first) == (deed != "luck = 0")
