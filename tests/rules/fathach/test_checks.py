import pytest

from engine import start_game
from engine.controller.commands import views
from engine.story.contract.requests import CarryOver
from tests.support import adventure, faults, game, named, odds, options, rolls


def scene(check, do="[]"):
    return f"""
    [scenes.start]
    do = {do}
    [[scenes.start.choices]]
    id = "try"
    label = "Try"
    check = {{ {check} }}
    success.goto = "yes"
    failure.goto = "no"
    [scenes.yes]
    ending = "victory"
    [scenes.no]
    ending = "defeat"
    """


@pytest.mark.parametrize(
    ("dice", "target", "ending"),
    [("4 4", 1, "no"), ("5 1", 1, "yes"), ("6 1", 1, "yes"), ("6 4", 2, "no"), ("5 6", 2, "yes")],
)
def test_a_five_or_a_six_is_one_success(dice, target, ending):
    played = game(scene(f'approach = "body", target = {target}'), dice, rules="fathach")
    assert rolls(played.answer("try")) == [dice]
    assert played.ending == ending


@pytest.mark.parametrize(
    ("check", "chance"),
    [
        ('approach = "body", target = 1', 5 / 9),
        ('approach = "bag", target = 2', 1 / 9),
        ('approach = "brain", target = 2', 7 / 27),
        ('approach = "body", target = 1, bonus = "1 + 1"', 65 / 81),
        ('approach = "body", target = 3', 0),
        ('approach = "body", target = 0', 1),
    ],
)
def test_the_odds_are_exact(check, chance):
    assert odds(game(scene(check), rules="fathach", ada="brain = 3"), "try") == pytest.approx(
        chance
    )


def test_a_pool_of_no_dice_is_not_rolled():
    played = game(scene('approach = "body", target = 1, bonus = -3'), rules="fathach")
    assert odds(played, "try") == 0
    assert rolls(played.answer("try")) == []
    assert played.ending == "no"


def test_a_scared_character_still_makes_checks():
    played = game(scene('approach = "bag", target = 1', '["scare()"]'), "5 1", rules="fathach")
    assert rolls(played.answer("try")) == ["5 1"]


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ('approach = "bran", target = 1', "did you mean 'brain'"),
        ('approach = "bag"', "needs 'target'"),
        ('approach = "bag", target = 1, mythos = true', "belongs to the 'horrorcraft' rules"),
    ],
)
def test_a_bad_check_is_refused(check, message):
    assert message in faults(scene(check), rules="fathach")[0].message


def test_the_sheet_and_the_gear_are_described():
    more = '[items.cloak]\nname = "Cloak"\nfree = { fire = 2, kill = 1 }\n'
    body = more + scene('approach = "bag", target = 1', '["scare()"]')
    played = game(body, rules="fathach", ada='body = 3\nitems = ["cloak"]')
    rows = dict(views.sheet(played)[0]["rows"])
    assert (rows["Nerve"], rows["Body"][:6], rows["Bag"][:6]) == ("Scared", "3 dice", "2 dice")
    notes = "2 free successes against fire; 1 free success towards the kill"
    assert notes in views.inventory(played)[0]["text"]


@pytest.mark.parametrize(
    ("answers", "dice"), [(["even"], (2, 2, 2)), (["brain", "body"], (1, 3, 2))]
)
def test_a_built_character_has_six_dice_and_takes_them_away(answers, dice):
    body = scene('approach = "bag", target = 1')
    played = start_game(adventure(body, rules="fathach", party=""), seed=1)
    for each in ("build new", "Nuala", "Drover", *answers):
        events = played.answer(each)
    assert named(events, "member_joined") and options(played) == ["try"]
    leaving = CarryOver(played.play.actor, {})
    played.play.emit(leaving)
    assert leaving.table == dict(zip(("body", "brain", "bag"), dice, strict=True))
