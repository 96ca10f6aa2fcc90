"""Triggers that hear the bus."""

import pytest

from engine import FileFault
from tests.support import doing, faults, game, named, odds, options, rolls, story, value

THINGS = """
[items.amulet]
name = "Amulet"
[monsters.dog]
name = "Dog"
health = 6
attack = 2
[scenes.away]
text = "Away."
choices = [{ label = "Stay" }]
[scenes.aside]
text = "Aside."
return = true
[characters.bo]
name = "Bo"
"""
FIGHT = """
[scenes.start.encounter]
monsters = ["dog"]
choices = [{ label = "Stone", do = "wound(3)" }, { label = "Wait" }]
victory.goto = "away"
"""


def reaction(event, keys, name="t"):
    return f'\n[triggers.{name}]\non = "{event}"\n{keys}\n'


def test_an_amulet_cancels_one_strong_fear_attack():
    keys = """if = "has('amulet') and event.dice > 2"
text = "It cracks."
do = ["cancel()", "lose('amulet')"]"""
    second = reaction("fear_attack", 'if = "event.dice == 3"\ntext = "Too late."', "u")
    more = THINGS + reaction("fear_attack", keys) + second
    played = doing("give('amulet')", "fear(1)", "fear(3)", "fear(4)", more=more, dice="1 1 1 1 1")
    assert (rolls(played.events), story(played.events)) == (["1", "1 1 1 1"], ["It cracks."])


def test_a_reaction_runs_before_the_rules_with_the_events_character_acting():
    more = THINGS + reaction("tick_gained", 'text = "{name} at {madness}"')
    lines = "join('bo')", "madden(1, resist=false, who='bo')", "say(name)"
    assert story(doing(*lines, more=more, dice="1 1").events) == ["Bo at 1", "Ada"]


def test_a_check_in_a_reaction_falls_to_the_events_character():
    more = THINGS + reaction("item_gained", 'check = { skill = "luck", target = 1 }')
    played = doing("join('bo')", "give('amulet', who='bo')", more=more)
    assert [event["who"] for event in named(played.events, "check_made")] == ["bo"]


@pytest.mark.parametrize(
    ("way", "last"),
    [
        ('goto = [{ if = "event.count == 2", to = "away" }]', "Away."),
        ('call = "aside"', "Aside."),
    ],
)
def test_its_way_on_waits_until_the_action_is_over(way, last):
    more = THINGS + reaction("item_gained", f'text = "At once."\n{way}')
    played = doing("give('amulet', 2)", "say('The rest.')", more=more)
    assert story(played.events) == ["At once.", "The rest.", last]


def test_a_reaction_to_the_last_fall_leads_on_before_the_fate():
    more = THINGS + reaction("member_out", 'goto = "ward"') + '[scenes.ward]\nending = "survival"'
    assert doing("injure(9, resist=false)", more=more, dice="6 6 6 6 6 6 6 6 6").ending == "ward"


def test_a_reaction_does_not_set_itself_off():
    more = THINGS + reaction("item_gained", "once = false\ndo = \"give('amulet')\"")
    assert value(doing("give('amulet')", more=more), "count('amulet')") == 2
    more = THINGS + reaction("scene_entered", 'once = false\ngoto = "away"')
    assert story(doing(more=more).events) == ["Away."]


def test_reactions_that_set_each_other_off_are_stopped_and_named():
    ping = reaction("item_gained", "once = false\ndo = \"lose('amulet')\"", "ping")
    pong = reaction("item_lost", "once = false\ndo = \"give('amulet')\"", "pong")
    with pytest.raises(FileFault, match=r"set each other off without end: p.ng -> p.ng -> p.ng"):
        doing("give('amulet')", more=THINGS + ping + pong)


def test_a_monster_flees_at_half_health():
    flees = reaction("foe_wounded", "if = \"health('dog') <= 3\"\ndo = \"drive_off('dog')\"")
    played = game(FIGHT + THINGS + flees)
    events = played.answer("stone")
    assert (named(events, "fight_ended")[0]["outcome"], named(events, "foe_slain")) == (
        "victory",
        [],
    )


@pytest.mark.parametrize("line", ["cancel()", "drive_off(event.monster)"])
def test_a_monsters_attack_can_be_stopped(line):
    events = game(FIGHT + THINGS + reaction("monster_attack", f'do = "{line}"')).answer("wait")
    [attack] = named(events, "monster_attack")
    assert (attack["monster"], attack["target"], rolls(events)) == ("dog", "ada", [])


def test_a_goto_from_a_reaction_ends_a_fight():
    played = game(
        FIGHT + THINGS + reaction("round_began", 'if = "event.round == 2"\ngoto = "away"')
    )
    assert named(played.answer("wait"), "fight_ended")[0]["outcome"] == "left"
    assert story(played.answer("continue")) == ["Away."]


def test_a_reaction_that_changes_a_roll_changes_the_odds():
    body = """
[vars]
luck = 0
[[scenes.start.choices]]
label = "Try"
do = "give('amulet')"
check = { skill = "luck", target = 1, bonus = "luck" }
"""
    played = game(body + THINGS + reaction("item_gained", 'do = "luck -= 2"'))
    assert odds(played, "try") == 0.5
    assert len(rolls(played.answer("try"))[0]) == 1


def test_a_reactions_choices_are_asked_after_the_action_and_know_the_event():
    more = THINGS + reaction("item_gained", 'choices = [{ label = "Drop {event.item}", id = "x" }]')
    played = doing("give('amulet')", "say('The rest.')", more=more)
    assert (story(played.events), played.question["options"][0]["text"]) == (
        ["The rest."],
        "Drop amulet",
    )
    played.answer("x")
    assert options(played) == ["wait"]


@pytest.mark.parametrize(
    ("trigger", "message"),
    [
        (reaction("fear_atack", 'text = "{event.dice}"'), "did you mean 'fear_attack'?"),
        (reaction("thunder", ""), "the events are check_made, "),
        (reaction("fear_attack", 'if = "event.dise > 1"'), "no field 'dise'; did you mean 'dice'?"),
        (reaction("fear_attack", "if = \"event.dice == 'x'\""), "a number is needed"),
        (reaction("item_lost", "if = \"event.item == 'amulit'\""), "did you mean 'amulet'?"),
        (reaction("check_made", "if = \"event.outcome == 'fail'\""), "did you mean 'failure'?"),
        (reaction("item_lost", 'do = "cancel()"'), "'item_lost' has already happened"),
        (reaction("fear_attack", 'choices = [{ label = "A", do = "cancel()" }]'), "too late"),
        (reaction("stat_changed", ""), "only for a var with a 'name'"),
        ('[triggers.t]\nif = "true"\ndo = "cancel()"', "nothing to cancel here"),
        ('[triggers.t]\nif = "event.dice > 1"', "only in a trigger that has an 'on'"),
        ('[triggers.t]\ntext = "x"', "needs 'if', or an event"),
    ],
)
def test_a_misuse_is_one_error_with_the_cure(trigger, message):
    [fault] = faults(FIGHT + THINGS + trigger)
    assert message in fault.message


@pytest.mark.parametrize(
    ("way", "ending"), [('goto = "caught"', "caught"), ('call = "aside"', "out")]
)
def test_it_leads_on_before_the_actions_own_goto(way, ending):
    body = """
[scenes.start]
choices = [{ label = "Take", do = "give('amulet')", goto = "out" }]
[scenes.out]
text = "Out."
ending = "victory"
[scenes.caught]
ending = "defeat"
"""
    played = game(body + THINGS + reaction("item_gained", way))
    assert story(played.answer("take")) == ["Aside.", "Out."] * (ending == "out")
    assert played.ending == ending


def test_a_goto_on_the_killing_blow_keeps_the_victory_and_the_aftermath():
    fight = FIGHT.replace("wound(3)", "wound(6)") + 'victory.text = "Won."'
    more = reaction("foe_slain", 'if = "event.monster == \'dog\'"\ngoto = "end"')
    played = game(fight + THINGS + more + '[scenes.end]\nending = "victory"')
    assert (story(played.answer("stone")), options(played)) == (["Won."], ["continue"])
    assert (story(played.answer("continue")), played.ending) == ([], "end")


def test_a_reactions_check_leaves_the_interrupted_roll_to_be_read():
    body = """
[[scenes.start.choices]]
label = "Try"
check = { skill = "luck", target = 1 }
success.text = "{successes}"
"""
    more = reaction("check_made", 'check = { skill = "luck", target = 1 }')
    assert story(game(body + more, dice="4 4 4 1 1 1").answer("try")) == ["3"]
