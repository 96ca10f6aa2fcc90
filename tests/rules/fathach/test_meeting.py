import pytest

from tests.rules.fathach.delving import (
    CURIOUS,
    GOBLIN,
    HOSTILE,
    WARY,
    answer,
    came_true,
    detail,
    meeting,
    priced,
)
from tests.support import named, options, rolls, story, value

APPROACHES = ["body", "brain", "bag"]
SCARE_ADA = 'do = ["scare()"]'
SCARE_ALL = """do = ["scare(who='all')"]"""
HOUND = '[monsters.hound]\nname = "Hound"\nreaction = "{}"'


@pytest.mark.parametrize(
    ("dice", "reaction"),
    [
        ("1 1", "hostile"),
        ("1 3", "hostile"),
        ("1 4", "wary"),
        ("3 4", "wary"),
        ("4 4", "curious"),
        ("4 6", "curious"),
        ("5 6", "friendly"),
        ("6 6", "friendly"),
    ],
)
def test_the_reaction_table_and_what_each_result_allows(dice, reaction):
    played = meeting(dice)
    assert value(played, "reaction") == reaction
    peaceful = ["talk", "avoid", "surprise", "fight"]
    assert options(played) == (APPROACHES if reaction == "hostile" else peaceful)


def test_a_given_reaction_replaces_the_roll():
    played = meeting(HOSTILE, monsters='["hound"]', more=HOUND.format("friendly"))
    assert (rolls(played.events), value(played, "reaction")) == ([], "friendly")


@pytest.mark.parametrize(
    ("hound", "reaction", "rolled"),
    [("friendly", "curious", ["4 4"]), ("wary", "wary", ["4 4"]), ("hostile", "hostile", [])],
)
def test_a_group_rolls_once_and_is_as_bad_as_its_worst(hound, reaction, rolled):
    played = meeting(CURIOUS, monsters='["goblin", "goblin", "hound"]', more=HOUND.format(hound))
    assert (value(played, "reaction"), rolls(played.events)) == (reaction, rolled)


def test_an_ambush_is_hostile_without_a_roll():
    played = meeting("6 6", encounter="ambush = true")
    assert (rolls(played.events), options(played)) == ([], APPROACHES)


def test_talk_and_avoid_are_offered_only_if_written():
    assert options(meeting(CURIOUS, encounter="")) == ["surprise", "fight"]


@pytest.mark.parametrize(("action", "ending"), [("talk", "talked"), ("avoid", "slipped")])
def test_talking_and_avoiding_cost_nothing(action, ending):
    played = meeting(CURIOUS)
    answer(played, action, "continue")
    assert (played.ending, came_true(played), rolls(played.events)) == (ending, [], ["4 4"])


def test_the_story_can_ask_about_the_reaction_afterwards():
    talk = """talk.goto = [{ if = "reaction == 'wary'", to = "lost" }, { to = "talked" }]"""
    played = meeting(WARY, encounter=talk)
    answer(played, "talk", "continue")
    assert played.ending == "lost"


@pytest.mark.parametrize(
    ("reaction", "action", "dice"),
    [
        (CURIOUS, "fight", 4),
        (CURIOUS, "surprise", 5),
        ("6 6", "surprise", 5),
        (WARY, "surprise", 4),
    ],
)
def test_surprise_adds_a_die_unless_the_creature_is_wary(reaction, action, dice):
    played = meeting(reaction)
    assert detail(played, action).startswith(f"{dice} dice")
    (roll,) = named(answer(played, action, "body", "bag"), "dice_rolled")
    assert len(roll["faces"]) == dice


def test_each_member_adds_the_dice_of_their_approach_to_one_roll():
    played = meeting(HOSTILE, party='["ada", "bo", "cy"]', ada="body = 4\nbrain = 1")
    (roll,) = named(answer(played, "brain", "body", "bag"), "dice_rolled")
    assert len(roll["faces"]) == 1 + 2 + 2


def test_the_chances_before_a_fight_are_exact():
    played = meeting(CURIOUS)
    forecast = priced(played)
    assert (forecast["kill"], forecast["everything"]) == pytest.approx((65 / 81, 1 / 81))
    assert detail(played, "fight") == "4 dice in all: kill 80%, everything 1%"
    assert detail(played, "surprise") == "5 dice in all: kill 87%, everything 5%"


def test_the_chances_follow_the_approaches_picked():
    goblin = GOBLIN.replace("cost = 2", """cost = "2 * using('body')" """)
    played = meeting(HOSTILE, ada="body = 3", goblin=goblin)
    assert detail(played, "body") == "5 dice in all: kill 87%, everything 0%"
    played.answer("bag")
    assert detail(played, "body") == "4 dice in all: kill 80%, everything 1%"
    assert detail(played, "brain") == "4 dice in all: kill 80%, everything 41%"


def test_a_scared_character_adds_no_dice_but_stays():
    played = meeting(CURIOUS, start=SCARE_ADA)
    (roll,) = named(answer(played, "fight", "body"), "dice_rolled")
    assert (len(roll["faces"]), value(played, "able('ada')")) == (2, True)


def test_a_party_that_is_all_scared_can_start_a_fight_but_rolls_nothing():
    played = meeting(CURIOUS, start=SCARE_ALL)
    assert rolls(played.answer("fight")) == []
    assert options(played) == ["done"]


def test_a_forced_fight_routs_the_scared_and_their_gear_with_them():
    lamp = '[items.lamp]\nname = "Lamp"\nfree = { light = 1 }'
    played = meeting(HOSTILE, start=SCARE_ADA, more=lamp, ada='items = ["lamp"]')
    assert [(e["who"], e["fate"]) for e in named(played.events, "member_out")] == [
        ("ada", "routed")
    ]
    assert (priced(played)["dice"], priced(played)["total"]) == (2, 4)
    events = answer(played, "body", "done")
    assert named(events, "cost_counted")[0]["text"] == "The cost: 2 consequences; Ada routed."


@pytest.mark.parametrize(
    ("keys", "ending"),
    [
        ({}, "fate:routed"),
        ({"encounter": 'defeat.goto = "lost"'}, "lost"),
        ({"about": 'fates = { routed = "lost" }'}, "lost"),
    ],
)
def test_when_everyone_is_routed(keys, ending):
    assert meeting(HOSTILE, start=SCARE_ALL, **keys).ending == ending


def test_revive_brings_a_character_back_steady():
    defeat = """defeat = { do = ["calm(who='all')", "revive(who='bo')"], goto = "start" }"""
    played = meeting(HOSTILE, start=SCARE_ALL, encounter=defeat)
    assert (value(played, "name"), value(played, "scared_count")) == ("Bo", 0)
    assert named(played.events, "member_calmed") == []


def test_calm_lets_a_character_fight_again():
    played = meeting(HOSTILE, start="""do = ["scare(who='all')", "calm(who='all')"]""")
    assert priced(played)["dice"] == 4


OWN_CHOICE = """
choices = [{ id = "brace", label = "Brace", do = ["ready = true"] }]
prepared = [{ if = "ready", consequence = "hurt", by = 2 }]
"""


def test_an_encounters_own_choice_takes_the_place_of_an_approach():
    played = meeting(HOSTILE, encounter=OWN_CHOICE)
    played.answer("brace")
    assert (priced(played)["dice"], priced(played)["total"]) == (2, 2)
    assert len(named(played.answer("body"), "dice_rolled")[0]["faces"]) == 2


def test_before_a_fight_an_own_choice_costs_no_dice():
    played = meeting(CURIOUS, encounter=OWN_CHOICE)
    played.answer("brace")
    assert (priced(played)["dice"], priced(played)["total"]) == (4, 2)
    assert options(played) == ["surprise", "fight", "brace"]


def test_an_own_choice_can_leave_or_win_without_a_roll():
    choices = """choices = [
      { id = "run", label = "Run", goto = "slipped" },
      { id = "drop", label = "Drop the rock", do = ["wound(1)"] },
    ]"""
    for choice, ending in (("run", "slipped"), ("drop", "won")):
        played = meeting(HOSTILE, encounter=choices)
        answer(played, "body", choice, "continue")
        assert (played.ending, came_true(played)) == (ending, [])


def test_an_item_can_steady_someone_in_time_to_pick_an_approach():
    drum = """
    [items.drum]
    name = "Drum"
    use = { usable = ["encounter"], do = ["calm(who='all')"] }
    """
    played = meeting(CURIOUS, start=SCARE_ADA, more=drum, ada='items = ["drum"]')
    answer(played, "fight", "use drum")
    assert played.question["text"] == "How does Ada fight?"


def test_the_prompt_comes_before_each_question():
    played = meeting(CURIOUS, start='prompt = "Drip."')
    answer(played, "fight", "body", "body")
    assert story(played.events) == ["Drip."] * 4


def test_a_monster_killed_outright_takes_its_consequences_with_it():
    rock = """choices = [{ id = "drop", label = "Drop", do = ["wound(1, 'goblin')"] }]"""
    hound = HOUND.format("wary")
    played = meeting(CURIOUS, monsters='["goblin", "hound"]', more=hound, encounter=rock)
    played.answer("drop")
    assert priced(played)["prices"] == ["Kill Hound: 1"]


FRIENDLY = "6 6 "


def test_a_friendly_creature_has_no_price_until_it_is_attacked():
    played = meeting(FRIENDLY, encounter='choices = [{ label = "Wave" }]')
    played.answer("wave")
    assert not named(played.events, "fight_priced")
    assert [event["dice"] for event in named(played.answer("surprise"), "fight_priced")] == [5]


@pytest.mark.parametrize("dice", [HOSTILE, WARY, CURIOUS])
def test_any_other_creature_is_priced_once(dice):
    played = meeting(dice)
    played.answer(options(played)[-1])
    assert len(named(played.events, "fight_priced")) == 1


@pytest.mark.parametrize("way", ["talk", "avoid"])
def test_a_meeting_that_ends_in_peace_is_not_summed_up(way):
    events = meeting(FRIENDLY).answer(way)
    ends = named(events, "fight_ended") + named(events, "cost_counted")
    assert [event["text"] for event in ends] == ["", ""]


def test_what_talk_costs_is_still_told():
    talk = """talk = { do = "lose('coin')", goto = "talked" }"""
    played = meeting(
        FRIENDLY, encounter=talk, more='[items.coin]\nname = "Coin"', ada='items = ["coin"]'
    )
    assert named(played.answer("talk"), "cost_counted")[0]["text"] == "The cost: used Coin."


def test_the_chances_suppose_the_character_who_will_be_acting_at_the_roll():
    goblin = GOBLIN.replace("cost = 2", """cost = "9 if actor == 'bo' else 2\"""")
    played = meeting(HOSTILE + "5 5 5 5", goblin=goblin)
    played.answer("body")
    assert detail(played, "body").endswith("everything 1%")
    played.answer("body")
    assert detail(played, "hurt") == "costs 2"
