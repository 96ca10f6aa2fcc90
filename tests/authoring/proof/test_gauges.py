"""The deep check knows what can move a gauge, a skill or the result of a check."""

import pytest

from tests.authoring.proof.searching import END, PIT, choice, problems, searched, unreachable

STUCK = [("dead-end", "door", "on")]
LUCK = 'check = { skill = "luck", target = 2 }'
SANE = 'if = "madness < 3", goto = "door"'


def gates(*conditions, do="[]", **keys):
    ways = (choice(f"c{at}", f'if = "{one}", goto = "end"') for at, one in enumerate(conditions))
    return searched(f"[scenes.start]\ndo = {do}\nchoices = [{', '.join(ways)}]\n{END}", **keys)


def behind(condition, keys, more="", **about):
    """The problems, where the only way on from a choice with these keys has this condition."""
    body = f"""{END}
    [scenes.start]
    choices = [{{ label = "on", {keys} }}, {{ label = "leave", goto = "end" }}]
    [scenes.door]
    choices = [{{ label = "out", if = "{condition}", goto = "end" }}]
    {more}"""
    return problems(searched(body, **about))


def test_a_gauge_that_nothing_moves_opens_no_door():
    verdict = gates("madness >= 3")
    assert problems(verdict) == [("dead-end", "start", "")]
    assert unreachable(verdict) == ["start.c0", "end"]


def test_a_gauge_that_the_dice_move_can_go_either_way():
    verdict = gates("madness >= 3", do='"fear(6)"')
    assert (problems(verdict), unreachable(verdict)) == ([("dead-end", "start", "")], [])


@pytest.mark.parametrize(
    "conditions",
    [
        ("madness >= 3", "madness < 3"),
        ("madness == 1", "madness == 2", "2 < madness"),
        ("injury_ticks", "injury_ticks == 0"),
        ("madness > injury", "injury >= madness"),
        ("madness + injury > 4", "madness + injury <= 4"),
        ("skill('Lore') - 1 > 3", "max(skill('lore'), 2) < 5"),
    ],
)
def test_conditions_that_cover_every_value_leave_no_dead_end(conditions):
    assert problems(gates(*conditions, do='["fear(3)", "injure(1)"]')) == []


def test_a_test_on_the_way_into_a_scene_holds_for_its_choices():
    verdict = searched(f"""
    [scenes.start]
    do = "fear(6)"
    goto = [{{ if = "madness < 3", to = "end" }}]
    choices = [{{ label = "rave", if = "madness >= 3", goto = "end" }}]
    {END}""")
    assert (problems(verdict), unreachable(verdict)) == ([], [])


def test_a_level_outlasts_a_choice_that_cannot_change_it():
    assert behind("madness < 3", SANE) == []


@pytest.mark.parametrize(
    ("keys", "more"),
    [
        (', do = "madden(9)"', ""),
        (', do = [{ if = "visited(\'start\')", do = "madden(9)" }]', ""),
        ("", '[triggers.t]\nif = "here == \'door\'"\ndo = "madden(9)"'),
    ],
)
def test_but_not_one_that_can(keys, more):
    assert behind("madness < 3", SANE + keys, more) == STUCK


def test_waiting_drives_nobody_mad():
    ways = choice("wait"), choice("go", 'if = "madness < 3", goto = "end"')
    verdict = searched(f"[scenes.start]\nchoices = [{', '.join(ways)}]\n{END}")
    assert (verdict.findings, verdict.shortfall) == ([], "")


@pytest.mark.parametrize(
    ("outcome", "sure", "unsure"),
    [
        ("success", "successes >= 2", "successes >= 3"),
        ("failure", "successes < 2", "successes < 1"),
        ("critical", "criticals > 0", "criticals > 1"),
    ],
)
def test_an_outcome_says_what_was_rolled(outcome, sure, unsure):
    assert behind(sure, f'{LUCK}, {outcome}.goto = "door"') == []
    assert behind(unsure, f'{LUCK}, {outcome}.goto = "door"') == STUCK


@pytest.mark.parametrize(
    ("more", "carried", "route"),
    [
        (f"[triggers.t]\nif = \"here == 'door'\"\n{LUCK}", "", "on slip"),
        (f'[items.coin]\nname = "coin"\nuse.{LUCK}', 'items = ["coin"]', "on use coin slip"),
    ],
)
def test_unless_another_check_may_come_between(more, carried, route):
    body = f"""{END}{PIT}
    [scenes.start]
    choices = [{{ label = "on", {LUCK}, success.goto = "door" }}]
    [scenes.door]
    choices = [
        {{ label = "out", goto = "end" }}, {{ label = "slip", if = "successes < 2", goto = "pit" }}
    ]
    {more}"""
    assert problems(searched(body, ada=carried)) == [("trap", "pit", route)]


@pytest.mark.parametrize(("target", "expected"), [(0, []), (1, STUCK)])
def test_a_check_that_needs_no_successes_cannot_fail(target, expected):
    keys = f'check = {{ skill = "luck", target = {target} }}, failure.goto = "door"'
    assert behind("false", keys) == expected


def test_a_skill_is_what_the_sheet_says():
    assert gates("skill('lore') >= 5", ada="skills.lore = 5").findings == []
    short = gates("skill('lore') >= 6", ada="skills.lore = 5")
    assert problems(short) == [("dead-end", "start", "")]


@pytest.mark.parametrize(("party", "expected"), [('["ada", "bo"]', []), ('["bo", "ada"]', STUCK)])
def test_the_skill_in_a_choices_condition_is_the_leaders(party, expected):
    by_bo = 'check = { skill = "luck", target = 1, who = "bo" }, goto = "door"'
    keys = {"more": '[characters.bo]\nname = "Bo"', "party": party, "ada": "skills.lore = 5"}
    assert behind("skill('lore') >= 5", by_bo, **keys) == expected
