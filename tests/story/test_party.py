import pytest

from engine import WrongCall, start_game
from tests.support import adventure, doing, game, named, odds, options, story, value

BOB = """
[items.key]
name = "Key"
[characters.bob]
name = "Bob"
items = ["key"]
skills = { lore = 5 }
"""
BOTH = '["ada", "bob"]'
FELL = "injure(3, resist=false)"
FATAL = "1 1 | 6 6 6"
ROOM = '[scenes.start]\nchoices = [{ label = "Wait" }]'


def test_with_no_party_the_player_picks():
    hidden = '[characters.cy]\nname = "Cy"\nplayable = false'
    played = game(f"{BOB}\n{hidden}\n{ROOM}", party="", about="party_size = 2")
    assert options(played) == ["ada", "bob"]
    played.answer("bob")
    played.answer("ada")
    assert played.play.state.party == ["bob", "ada"]


def test_a_character_named_at_the_start_is_not_asked_for():
    loaded = adventure(BOB + ROOM, party="")
    assert value(start_game(loaded, character="bob"), "name") == "Bob"
    with pytest.raises(WrongCall, match="did you mean 'bob'"):
        start_game(loaded, character="bbo")


def test_a_check_asks_who_tries_it_and_they_act_until_the_next_question():
    played = game(
        BOB
        + """
[scenes.start]
prompt = "{name}"
choices = [
  { label = "Read", check = { skill = "lore", target = 1 }, success.text = "{name} reads." },
  { label = "Lift", check = { skill = "lore", target = 1, who = "ada" } },
]""",
        dice="4 1 1 1 1",
        party=BOTH,
    )
    assert (odds(played, "read"), odds(played, "lift")) == (31 / 32, 7 / 8)
    played.answer("read")
    assert (odds(played, "ada"), odds(played, "bob")) == (7 / 8, 31 / 32)
    assert story(played.answer("bob")) == ["Bob reads.", "Ada"]
    assert named(played.answer("lift"), "check_made")[0]["who"] == "ada"


def test_a_verb_takes_who():
    played = doing("xp(1, who='all')", "xp(2, who='bob')", "xp(3)", more=BOB, party=BOTH)
    gains = [(event["who"], event["xp"]) for event in named(played.events, "xp_gained")]
    assert gains == [("ada", 1), ("bob", 1), ("bob", 2), ("ada", 3)]


def test_who_leaves_takes_their_things_and_comes_back_as_they_were():
    seen = "say(\"{has('key')} {in_party('bob')}\")"
    played = doing(
        seen,
        "join('bob')",
        seen,
        "leave('bob')",
        seen,
        "join('bob')",
        "lose('key')",
        seen,
        more=BOB,
    )
    assert story(played.events) == ["false false", "true true", "false false", "false true"]


def test_one_who_is_out_takes_nothing_more_and_the_rest_go_on():
    played = doing(FELL, FELL, "say('on')", more=BOB, party=BOTH, dice=FATAL)
    assert len(named(played.events, "tick_gained")) == 1
    assert (story(played.events), value(played, "actor"), value(played, "able('ada')")) == (
        ["on"],
        "bob",
        False,
    )


@pytest.mark.parametrize(("do", "ending"), [('"revive()"', None), ("", "fate:dying")])
def test_a_fate_scene_plays_but_a_question_needs_someone_revived(do, ending):
    ward = f'[scenes.ward]\ntext = "A ward."\ndo = [{do}]\nchoices = [{{ label = "Up" }}]'
    played = doing(
        FELL, "say('dropped')", more=ward, about='fates = { dying = "ward" }', dice=FATAL
    )
    assert story(played.events)[0] == "A ward."
    assert played.ending == ending


def test_the_last_one_leaving_ends_the_game():
    assert doing("leave('ada')").ending == "fate:departed"


def test_each_candidates_odds_use_their_own_gauges():
    check = 'check = { skill = "a", target = "injury" }'
    body = f"""{BOB}\n[scenes.start]\ndo = "injure(1, resist=false, who='bob')"\nchoices = [{{ label = "Go", {check} }}]"""
    played = game(body, dice="1 1", party=BOTH)
    played.answer("go")
    assert (odds(played, "ada"), odds(played, "bob")) == (7 / 8, 5 / 8)


def test_a_check_for_someone_who_is_away_fails_without_a_roll():
    choice = (
        '{ label = "Pick", check = { skill = "a", target = 0, who = "bob" }, failure.text = "No." }'
    )
    played = game(f"{BOB}\n[scenes.start]\nchoices = [{choice}]")
    assert odds(played, "pick") == 0
    events = played.answer("pick")
    assert (story(events), named(events, "dice_rolled")) == (["No."], [])


def test_a_character_who_takes_anothers_place_makes_their_checks():
    choice = '{ label = "Pick", check = { skill = "lore", target = 1, who = "ada" } }'
    played = start_game(adventure(f"{BOB}\n[scenes.start]\nchoices = [{choice}]"), character="bob")
    assert odds(played, "pick") == 31 / 32
