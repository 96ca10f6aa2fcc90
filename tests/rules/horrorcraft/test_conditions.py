"""A condition is held once, however often it is suffered."""

from engine.controller.commands import views
from tests.support import doing, game, named, options

STIFF = """
[conditions.injury]
minor = [{ name = "Stiff", penalty = { athletics = 1 } }]
severe = [{ name = "Stiff", penalty = { athletics = 2 } }]
"""
# Each raises Injury by one level, and the dice make each threshold roll a minor one.
BLOWS = [f"injure({level}, resist=false)" for level in (1, 2, 3)]
MINOR = "6 1 | 6 1 1 | 6 1 1 1 | "


def conditions(played):
    return [text for name, text in views.sheet(played)[0]["rows"] if name == "Condition"]


def test_a_repeat_takes_no_more_dice_and_still_counts_towards_a_step_up():
    climb = '{ label = "Climb", check = { skill = "athletics", target = 1 } }'
    body = f"""
[scenes.start]
do = {BLOWS[:2]}
choices = [{climb}, {{ label = "Fall", do = "{BLOWS[2]}" }}]
{STIFF}"""
    played = game(body, MINOR)
    assert conditions(played) == ["Stiff (minor injury; 1 die off athletics; counts as 2 minor)"]
    assert "2 dice" in played.question["options"][0]["roll"]
    assert len(named(played.events, "condition_gained")) == 1
    assert len(named(played.events, "condition_renewed")) == 1
    assert named(played.answer("fall"), "condition_gained")[0]["severity"] == "severe"
    assert conditions(played) == [
        "Stiff (severe injury; 2 dice off athletics; counts as 2 minor and 1 severe)"
    ]


def test_nobody_recovers_from_what_they_still_have():
    played = doing(*BLOWS, "rest()", more=STIFF, dice=MINOR)
    assert conditions(played) == ["Stiff (severe injury; 2 dice off athletics)"]
    assert not named(played.events, "condition_lifted")


def holds(*statements):
    body = f"""
[monsters.thing]
name = "The thing"
health = 9
attack = 1
special = {{ name = "Wrapped", do = {list(statements)} }}
[scenes.start.encounter]
monsters = ["thing"]
victory.goto = "start"
"""
    # Each round Ada misses, and takes three ticks that her Toughness does not stop.
    rounds = ["6 1 | 6 1 1", "6 1 1 1"]
    played = game(body, " ".join(f"1 1 1 | 6 | 1 1 1 | {each}" for each in rounds))
    for _ in rounds:
        played.answer("attack")
    return played, [event["text"] for event in played.events if " held " in event["text"]]


def test_a_grapple_renewed_each_round_is_one_condition_and_one_hold():
    played, told = holds("grapple(3)")
    assert conditions(played) == ["Wrapped (severe injury; counts as 2 minor and 1 severe)"]
    assert told == ["Ada is held fast by the thing.", *["Ada is still held by the thing."] * 2]


def test_the_stronger_hold_stands():
    played, told = holds("grapple(2)", "grapple(4)", "grapple(1)")
    assert told[1] == "Ada is held tighter by the thing."
    assert options(played) == ["attack", "break-free"]
    assert played.question["options"][1]["roll"].endswith("against 4")
