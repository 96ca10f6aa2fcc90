import pytest

from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.core.dice.chance import Stream
from tests.support import adventure

ENDINGS = """
[scenes.won]
ending = "victory"
[scenes.away]
ending = "survival"
"""


def games(body, runs=100, policy="careful", **keys):
    table = Playtester(
        adventure(body + ENDINGS, **keys), PlaytestPlan(runs=runs, seed=1, policy=policy)
    )
    return [table.answers(run) for run in range(runs)]


def part(games, answer):
    return sum(answer in answers for answers in games) / len(games)


def offering(*choices, first=""):
    listed = ", ".join(f"{{ {choice} }}" for choice in choices)
    return f"[scenes.start]\n{first}\nchoices = [{listed}]\n"


def fight(health, attack):
    return f"""
[monsters.bear]
name = "Bear"
health = {health}
attack = {attack}
[items]
axe = {{ name = "Axe", damage = 2 }}
gun = {{ name = "Gun", damage = 9, skill = "guns", capacity = 1, ammo = "shell" }}
shell = {{ name = "Shell" }}
[scenes.start]
encounter = {{ monsters = ["bear"], victory.goto = "won", fled.goto = "away" }}
"""


def test_it_takes_good_odds():
    body = offering(
        'label = "Leap", check = { skill = "athletics", target = 5 }, goto = "won"',
        'label = "Climb", check = { skill = "athletics", target = 1 }, goto = "won"',
    )
    assert part(games(body), "climb") > 0.95


def test_it_tries_what_it_has_not_seen():
    body = offering(
        *(f'label = "{place}"' for place in "abcd"),
        '''label = "Go", goto = "won", if = "chosen('start.a') and chosen('start.b')"''',
    )
    careful, random = (
        sum(len(answers) - len(set(answers)) for answers in games(body, policy=policy))
        for policy in ("careful", "random")
    )
    assert careful < random / 5


def test_it_favours_what_a_find_has_opened_but_not_what_the_lack_of_one_has():
    body = offering(
        '''label = "Unlock", if = "has('key')", goto = "won"''',
        '''label = "Shove", if = "not has('bar')", goto = "won"''',
    )
    items = '[items]\nkey.name = "Key"\nbar.name = "Bar"\n'
    assert part(games(items + body, ada='items = ["key"]'), "unlock") == pytest.approx(0.8, abs=0.1)


def test_it_does_not_know_where_a_choice_leads():
    body = offering('label = "Left", goto = "won"', 'label = "Right", goto = "away"')
    assert part(games(body, runs=200), "left") == pytest.approx(0.5, abs=0.1)


def test_it_does_not_peek_at_the_dice(monkeypatch):
    check = 'check = { skill = "luck", target = 2 }, goto = "won"'
    body = offering(f'label = "One", {check}', f"""label = "Two", do = ["madden(1)"], {check}""")
    honest = games(body, runs=20)
    monkeypatch.setattr(Stream, "of", classmethod(_with_other_dice(Stream.of)))
    assert games(body, runs=20) == honest


def _with_other_dice(of):
    return lambda cls, seed, name, number=0: of(seed + (name == "dice"), name, number)


@pytest.mark.parametrize(("ticks", "chance"), [(0, 0), (4, 0.95)])
def test_it_keeps_a_remedy_until_it_is_hurt(ticks, chance):
    salve = '[items.salve]\nname = "Salve"\nuse = { do = ["heal(2)"], consumed = true }\n'
    hurt = f'do = ["injure({ticks}, resist=false)"]'
    played = games(
        salve + offering('label = "Go", goto = "won"', first=hurt), ada='items = ["salve"]'
    )
    assert part(played, "use salve") == pytest.approx(chance, abs=0.08)


def test_it_fights_what_it_can_beat_with_its_best_weapon():
    played = games(fight(health=6, attack=0), runs=20, ada='items = ["axe"]')
    assert {answer for answers in played for answer in answers} == {"attack axe", "continue"}


def test_it_reloads_in_a_long_fight_and_after_it():
    kit = "items = ['gun'" + ", 'shell'" * 20 + "]"
    for answers in games(fight(health=40, attack=0), runs=10, ada=kit):
        assert answers[:2] == ["aim gun", "reload gun"]
        assert answers[-1] == "continue"


def test_it_flees_when_losing_and_treats_its_wounds():
    played = games(fight(health=35, attack=6), runs=40)
    assert {answers[0] for answers in played} == {"attack"}
    assert part(played, "flee") > 0.7
    assert part(played, "treat") > 0.3
