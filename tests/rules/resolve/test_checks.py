import pytest

from tests.rules.resolve.table import companion, faults, fight, game, said, trial
from tests.support import named, odds, options, value

LATE = {"skills": ["melee"]}


def passes(check, face, first=(), **ada):
    played = game(trial(check, first), dice=str(face), ada=ada)
    played.answer("try")
    return played.ending == "won"


@pytest.mark.parametrize(
    ("check", "least"),
    [
        ('attribute = "willpower", target = 10', 6),
        ('skill = "read", target = 10', 7),
        ('skill = "lie", target = 10', 10),
        ('skill = "Read", target = "standard"', 7),
        ('skill = "read", target = "difficult"', 12),
        ('skill = "read", target = "very-difficult"', 17),
        ('skill = "read", target = "impossible", bonus = 2', 20),
        ('skill = "read", target = "8 + strength", bonus = "-dexterity"', 10),
    ],
)
def test_meeting_the_target_passes_and_the_odds_count_those_faces(check, least):
    assert passes(check, least)
    assert not passes(check, least - 1)
    assert odds(game(trial(check)), "try") == (21 - least) / 20


def test_a_natural_20_or_1_is_nothing_special():
    hopeless, certain = 'skill = "read", target = 25', 'skill = "read", target = 4'
    assert not passes(hopeless, 20)
    assert passes(certain, 1)
    assert [odds(game(trial(check)), "try") for check in (hopeless, certain)] == [0, 1]


@pytest.mark.parametrize(("skills", "least"), [(["stealth"], 4), (["lie", "read", "aide"], 7)])
def test_a_knave_has_3_stealth_on_top_of_the_skill(skills, least):
    check = 'skill = "stealth", target = 10'
    assert passes(check, least, calling="knave", skills=skills)
    assert not passes(check, least - 1, calling="knave", skills=skills)


@pytest.mark.parametrize(("hp", "lost", "least"), [(12, 5, 6), (12, 6, 7), (11, 5, 6), (11, 6, 7)])
def test_at_half_hit_points_or_fewer_a_character_has_1_less(hp, lost, least):
    check, first = 'attribute = "willpower", target = 10', [f"injure({lost})"]
    assert passes(check, least, first, hp=hp)
    assert not passes(check, least - 1, first, hp=hp)


def test_each_language_is_a_pick_of_its_own():
    linguist = {"skills": ["Language: Latin", "language:welsh", "read"]}
    assert passes('skill = "language:latin", target = 10', 7, **linguist)
    assert passes('skill = "language", target = 10', 7, **linguist)
    assert not passes('skill = "language:greek", target = 10', 7, **linguist)


def test_a_bonus_is_worked_out_for_whoever_tries():
    body = trial(
        'skill = "read", target = 10, bonus = "-armour"', more=companion("bo", armour="platemail")
    )
    played = game(body, party='["ada", "bo"]')
    played.answer("try")
    assert (odds(played, "ada"), odds(played, "bo")) == (0.7, 0.45)


def test_a_skill_is_picked_after_the_die_and_the_account_goes_into_the_journal():
    played = game(trial('skill = "lie", target = 10'), dice="7", ada=LATE)
    events = played.answer("try")
    assert named(events, "dice_rolled") and not named(events, "check_made")
    assert options(played) == ["learn", "no"]
    played.answer("learn")
    assert options(played) == []
    played.answer("At court, {name} *said*")
    (learned,) = named(played.events, "skill_learned")
    assert (learned["skill"], learned["account"]) == ("lie", "At court, {name} *said*")
    assert played.ending == "won"
    assert value(played, "skilled('lie')")


def test_saying_no_keeps_the_pick_and_the_roll():
    played = game(trial('skill = "lie", target = 10'), dice="7", ada=LATE)
    played.answer("try")
    played.answer("no")
    assert played.ending == "away"
    assert not value(played, "skilled('lie')")


def test_the_odds_leave_out_a_late_pick_and_say_what_it_would_give():
    (option,) = game(trial('skill = "lie", target = 10'), ada=LATE).question["options"]
    assert option["odds"] == 0.55
    assert option["roll"] == "Lie, d20+0, needs 10; 70% with a late skill"


def test_a_pick_turned_down_in_a_fight_is_offered_again_only_when_it_would_decide():
    played = fight("20 1 | 2 1 | 2 1 | 10", ada={"skills": []})
    played.answer("attack")
    played.answer("no")
    played.answer("attack")
    assert options(played) == ["attack"]
    played.answer("attack")
    assert options(played) == ["learn", "no"]


def test_a_skill_can_be_picked_between_rolls_until_the_picks_run_out():
    played = game(trial('skill = "language:manx", target = 10'), ada={"skills": ["melee", "lie"]})
    for answer in ("learn", "language", "Manx", "From my nurse"):
        played.answer(answer)
    assert "Ada turns out to know Language (Manx): From my nurse" in said(played)
    assert odds(played, "try") == 0.7
    assert "commands" not in played.question


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ('skill = "stelth", target = 10', "did you mean 'stealth'?"),
        ('skill = "strength", target = 10', 'write attribute = "strength"'),
        ('skill = "language-latin", target = 10', "write a language as 'language:latin'"),
        ('skill = "lie", target = "dificult"', "did you mean 'difficult'?"),
        ('skill = "lie", attribute = "strength", target = 10', "and not both"),
        ("target = 10", "needs a 'skill' or an 'attribute'"),
        ('skill = "lie", target = 10, mythos = true', "belongs to the 'horrorcraft' rules"),
    ],
)
def test_a_bad_check_is_refused_with_the_cure(check, message):
    (fault,) = faults(trial(check))
    assert message in fault
