"""Whether the party's fall is a way out: to the author's ending, a built-in one, or none."""

import pytest

from tests.authoring.proof.searching import END, GHOUL, problems, searched, unreachable

SHOUT = 'choices = [{ label = "shout" }]\n'
CLIMB = 'check = { skill = "athletics", target = 2 }, failure.do = "injure(1)"'
HURTING = [
    'choices = [{ label = "climb", do = "injure(3)" }]',
    f'choices = [{{ label = "climb", {CLIMB} }}]',
    'choices = [{ label = "climb", do = [{ if = "visited(\'pit\')", do = "injure(3)" }] }]',
    'choices = [{ label = "drink", do = "poison(2, 2)" }]',
    f'{SHOUT}[triggers.cold]\nif = "here == \'pit\'"\nonce = false\ndo = "injure(1)"',
    f'do = "give(\'pin\')"\n{SHOUT}[items.pin]\nname = "pin"\nuse.do = "injure(1)"',
    f'encounter = {{ monsters = "it", victory.goto = "pit" }}\n{GHOUL}',
]


def in_the_pit(pit, on_the_way="[]", **keys):
    body = f"""{END}
    [scenes.start]
    choices = [
        {{ label = "jump", do = {on_the_way}, goto = "pit" }}, {{ label = "leave", goto = "end" }}
    ]
    [scenes.pit]
    {pit}"""
    return problems(searched(body, **keys))


@pytest.mark.parametrize("pit", HURTING)
def test_a_place_that_only_hurts_is_doomed(pit):
    assert in_the_pit(pit) == [("doomed", "pit", "jump")]


@pytest.mark.parametrize("pit", HURTING)
def test_a_fall_to_the_authors_ending_is_a_way_out(pit):
    assert in_the_pit(pit, about='fates.dying = "end"') == []


def test_so_is_a_fall_that_leads_to_an_ending_through_other_scenes():
    ward = '\n[scenes.ward]\ndo = "revive()"\nchoices = [{ label = "rise", goto = "end" }]'
    assert in_the_pit(HURTING[0] + ward, about='fates.dying = "ward"') == []


@pytest.mark.parametrize(
    ("defeat", "expected"),
    [
        ('goto = "end"', []),
        ('text = "It wins."', [("doomed", "pit", "jump")]),
        ('do = "revive()", goto = "pit"', [("trap", "pit", "jump")]),
    ],
)
def test_a_lost_fight_leads_where_its_defeat_does(defeat, expected):
    fight = f'encounter = {{ monsters = "it", victory.goto = "pit", defeat = {{ {defeat} }} }}'
    assert in_the_pit(f"{fight}\n{GHOUL}") == expected


@pytest.mark.parametrize("fates", ["", 'fates.dying = "end"'])
@pytest.mark.parametrize("harm", ['"injure(3)"', '"poison(1, 1)"'])
def test_a_death_on_the_way_does_not_hide_a_trap(fates, harm):
    assert in_the_pit(SHOUT, harm, about=fates) == [("trap", "pit", "jump")]


def test_nor_does_harm_that_cannot_happen_there():
    cold = '[triggers.cold]\nif = "here == \'start\'"\nonce = false\ndo = "injure(1)"'
    assert in_the_pit(SHOUT + cold) == [("trap", "pit", "jump")]


@pytest.mark.parametrize(("harm", "route"), [(1, "jump"), (3, "jump climb")])
def test_harm_that_runs_out_leaves_a_trap_and_no_second_finding(harm, route):
    """The trap closes at once if the harm is too slight to kill."""
    climb = f'{{ label = "climb", once = true, do = "injure({harm})" }}'
    assert in_the_pit(f'choices = [{{ label = "shout" }}, {climb}]') == [("trap", "pit", route)]


def test_a_collapse_is_followed_to_its_fate():
    body = f"""
    [scenes.start]
    choices = [{{ label = "walk", goto = "ledge" }}]
    [scenes.ledge]
    choices = [{{ label = "jump", do = "injure(3)", goto = "end" }}]
    [scenes.ward]
    do = "revive()"
    choices = [{{ label = "ring", once = true }}]
    {END}"""
    verdict = searched(body, about='fates.dying = "ward"')
    assert problems(verdict) == [("dead-end", "ward", "walk jump ring")]
    harmless = searched(body.replace('do = "injure(3)",', ""), about='fates.dying = "ward"')
    assert (problems(harmless), unreachable(harmless)) == ([], ["ward"])
