"""What a story's bonuses, advantage(), drive_off() and reactions come to under each system."""

import pytest

from tests.rules.resolve.table import character
from tests.rules.test_true_odds import MONSTER, TESTED, fight, sheet
from tests.support import doing, faults, game, named, odds, options, story, value

WAIT = '[scenes.start]\nchoices = [{ label = "Wait" }]\n'
GUN = '[items.gun]\nname = "Gun"\nskill = "guns"\ncapacity = 3'


def reaction(on, do, keys=""):
    return f'[triggers.{on}]\non = "{on}"\ndo = "{do}"\n{keys}\n'


@pytest.mark.parametrize("system", TESTED)
def test_the_option_and_the_roll_give_each_reason(system):
    reasons = """{ by = 2, why = "a lamp" }, { by = -1, why = "rain" },
    { if = "false", by = 1, why = "luck" }"""
    body = f"""[[scenes.start.choices]]
    id = "try"
    label = "Try"
    check = {{ {TESTED[system][0].format(1)}, bonus = [{reasons}] }}"""
    played = game(body, rules=system, ada=sheet(system))
    shown = played.question["options"][0]["roll"]
    for text in (shown, named(played.answer("try"), "dice_rolled")[0]["why"]):
        assert "a lamp" in text and "rain" in text and "luck" not in text


def test_only_the_first_shot_of_a_volley_has_the_advantage():
    played = fight("horrorcraft", MONSTER["horrorcraft"], 'items = ["gun"]', GUN, advantage=2)
    assert odds(played, "fire gun 2") == 1 - 0.5**8
    shots = named(played.answer("fire gun 2"), "dice_rolled")
    assert ["+2 advantage" in shot["why"] for shot in shots] == [True, False]


@pytest.mark.parametrize("action", ["attack", "flee"])
@pytest.mark.parametrize("system", ["horrorcraft", "resolve"])
def test_an_attack_or_an_escape_spends_it(system, action):
    ada = character(intelligence=1, skills=["read"]) if system == "resolve" else ""
    played = fight(system, MONSTER[system], ada, advantage=-30)
    assert "advantage" in named(played.answer(action), "dice_rolled")[0]["why"]
    assert played.play.state.fight.advantage == {}


@pytest.mark.parametrize(
    ("system", "harm"),
    [("horrorcraft", "madden(1)"), ("horrorcraft", "injure(1)"), ("resolve", "stress(1)")],
)
def test_resistance_and_initiative_have_none(system, harm):
    ada = character(resolve=5) if system == "resolve" else ""
    played = fight(system, MONSTER[system], ada, reaction("round_began", harm), advantage=20)
    thrown = named(played.events, "dice_rolled")
    assert thrown and not [roll for roll in thrown if "advantage" in roll.get("why", "")]


def test_a_monster_that_is_driven_off_lets_go():
    body = f"""{reaction("round_began", "grapple(9)")}{reaction("check_made", "drive_off('rat')")}
    [monsters.rat]
    name = "Rat"
    {MONSTER["horrorcraft"]}
    [scenes.start.encounter]
    monsters = ["rat", "rat"]
    victory.goto = "start"
    """
    played = game(body, dice="1 1 1 6")
    played.answer("break-free")
    assert options(played) == ["attack"]
    assert value(played, "health('rat')") == 50


def test_a_monster_that_is_driven_off_has_no_last_throes():
    monster = f'{MONSTER["resolve"]}\nspecial = {{ name = "Burst", on = "death", text = "Bang." }}'
    for deed, told in (("drive_off('rat')", []), ("wound(50)", ["Bang."])):
        played = fight("resolve", monster, character(), reaction("round_began", deed))
        assert story(played.events) == told
        assert named(played.events, "fight_ended")[0]["outcome"] == "victory"


def test_a_monster_that_is_driven_off_takes_its_consequences_from_the_bill():
    body = f"""{reaction("reacted", "drive_off('rat')")}
    [monsters]
    rat = {{ name = "Rat", consequences = [{{ id = "bite", text = "A bite", cost = 1 }}] }}
    bat = {{ name = "Bat", reaction = "hostile" }}
    [scenes.start.encounter]
    monsters = ["rat", "bat"]
    victory.goto = "start"
    """
    played = game(body, rules="fathach")
    assert named(played.events, "fight_priced")[0]["prices"] == ["Kill Bat: 1"]
    assert (value(played, "health('rat')"), value(played, "health('bat')")) == (0, 1)


@pytest.mark.parametrize(
    ("rules", "deed", "on", "field", "heard"),
    [
        ("resolve", "injure(1)", "hit_points_lost", "amount", "1"),
        ("resolve", "injure(3)", "bloodied", "who", "ada"),
        ("resolve", "stress(2)", "resolve_lost", "left", "3"),
        ("resolve", "stress(2)", "panicked", "who", "ada"),
        ("fathach", "scare()", "member_scared", "who", "ada"),
        ("horrorcraft injury-deck", "injure(1, resist=false)", "cards_drawn", "hp", "5"),
        ("horrorcraft blood-loss", "injure(2, resist=false)", "stamina_lost", "stamina", "18"),
        ("horrorcraft blood-loss", "injure(0, bleed=2)", "bleed_gained", "bleed", "2"),
    ],
)
def test_a_story_hears_the_rules(rules, deed, on, field, heard):
    ada = character(hp=5, resolve=5) if rules == "resolve" else ""
    more = reaction(on, f"say('{{event.{field}}}')")
    assert story(doing(deed, more=more, rules=rules.split(), ada=ada, dice="1").events) == [heard]


def test_a_wound_in_the_middle_of_a_draw_has_a_hand_of_its_own():
    more = reaction("cards_drawn", "injure(1, resist=false)")
    played = doing("injure(1, resist=false)", more=more, rules=["horrorcraft", "injury-deck"])
    outer, inner = named(played.events, "cards_drawn")
    for drawn in (inner, outer):
        assert set(options(played)) == set(drawn["cards"])
        played.answer(1)
    body = played.play.actor.sheets["injury-deck"]
    assert (body.hand, len(body.kept), sum(body.discards.values())) == ([], 2, 8)


@pytest.mark.parametrize(
    ("rules", "on", "test", "words"),
    [
        ("fathach", "round_began", "true", "no event 'round_began'"),
        ("fathach", "monster_attack", "true", "no event 'monster_attack'"),
        ("resolve blood-loss", "bloodied", "true", "no event 'bloodied'"),
        ("horrorcraft", "cards_drawn", "true", "no event 'cards_drawn'"),
        ("horrorcraft", "tick_gained", "event.gauge == 'madnes'", "madness"),
        ("horrorcraft", "threshold_roll", "event.severity == 'sever'", "severe"),
        ("horrorcraft", "condition_gained", "event.severity == 'fatal'", "'minor' or 'severe'"),
        ("horrorcraft", "member_out", "event.fate == 'insan'", "insane"),
        ("horrorcraft", "fear_attack", "event.target == 'adda'", "'ada'"),
        ("horrorcraft injury-deck", "card_kept", "event.card == 'lucy'", "lucky"),
        ("fathach", "reacted", "event.reaction == 'weary'", "wary"),
        ("fathach", "consequence_came_true", "event.consequence == 'x'", "no consequence 'x'"),
    ],
)
def test_what_can_never_come_is_an_error_at_load(rules, on, test, words):
    ada = character(hp=None) if "resolve" in rules else ""
    body = WAIT + reaction(on, "say('So.')", f'if = "{test}"')
    (fault,) = faults(body, rules=rules.split(), ada=ada)
    assert words in fault.message
