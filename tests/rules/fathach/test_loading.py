import pytest

from engine import start_game
from engine.authoring.verdict import warnings
from tests.rules.fathach.delving import body
from tests.support import adventure, faults, named, play_randomly, story


def consequence(keys):
    return f'consequences = [{{ text = "Oh", {keys} }}]'


@pytest.mark.parametrize(
    ("encounter", "message"),
    [
        ('talk.text = "Hello"', "'talk' leads nowhere"),
        ('avoided.text = "Hush"', "'avoided' leads nowhere"),
        ('spared.text = "Go"', "'spared' leads nowhere"),
        (consequence('id = "kill", cost = 1'), "already means something on the spending screen"),
        (consequence('id = "Done", cost = 1'), "already means something on the spending screen"),
        (consequence('id = "2", cost = 1'), "already means something on the spending screen"),
        (consequence('id = "a b", cost = 1'), "cannot be an id"),
        (consequence("cost = 1"), "needs 'id'"),
        (consequence('id = "a"'), "needs 'cost'"),
        (consequence('id = "a", cost = -1'), "must be at least 0"),
        (consequence('id = "a", cost = 1, goto = "lost"'), "unknown key 'goto'"),
        (consequence('id = "a", cost = 1 }, { id = "a", text = "Ah", cost = 1'), "defined twice"),
        (consequence('''id = "a", cost = "using('bran')"'''), "did you mean 'brain'"),
        (consequence('''id = "a", cost = "suffered('lihgt')"'''), "did you mean 'light'"),
        ('prepared = [{ consequence = "hrut", by = 1 }]', "no consequence 'hrut'; did you mean"),
        ("prepared = [{ by = 1 }]", "needs 'consequence'"),
    ],
)
def test_an_encounter_that_cannot_work_is_refused_with_the_reason(encounter, message):
    (fault,) = faults(body(encounter), rules="fathach")
    assert message in fault.message


@pytest.mark.parametrize("monsters", ['["gobiln"]', '["goblin", 3]', "3", "[]"])
def test_a_bad_list_of_monsters_is_the_only_fault(monsters):
    encounter = 'prepared = [{ consequence = "light", by = 1 }]'
    assert len(faults(body(encounter, monsters=monsters), rules="fathach")) == 1


def test_fathach_takes_no_wound_module():
    (fault,) = faults(body(), rules=["fathach", "blood-loss"])
    assert "do not go together" in fault.message


def test_another_systems_monster_is_refused():
    (fault,) = faults(body(more='[monsters.ghoul]\nname = "Ghoul"\nhealth = 3'), rules="fathach")
    assert "belongs to the 'horrorcraft' rules" in fault.message


@pytest.mark.parametrize(
    ("encounter", "expected"),
    [
        ('talk.goto = "talked"', []),
        (
            'each_round.text = "Drip"',
            ["'each_round' can never run: a Fathach fight is one roll, so make it a consequence"],
        ),
        (
            'fled.goto = "lost"',
            ["'fled' can never run: nobody flees a Fathach fight; write 'avoided' or 'defeat'"],
        ),
        (
            'talk.goto = "talked"\nambush = true',
            ["'talk' can never run: this encounter is always hostile"],
        ),
        (
            'victory.check = { approach = "bag", target = 1 }\nvictory.critical.text = "Oh"',
            ["'critical' can never run: a Fathach check only passes or fails"],
        ),
    ],
)
def test_check_warns_of_outcomes_that_these_rules_never_come_to(encounter, expected):
    found = warnings(adventure(body(encounter), rules="fathach"))
    assert [fault.message for fault in found if "can never run" in fault.message] == expected


def test_each_round_and_fled_really_never_run():
    extras = 'each_round.text = "Drip"\nfled.goto = "lost"\nchoices = [{ label = "Wave" }]'
    loaded = adventure(body(extras), rules="fathach")
    games = [play_randomly(start_game(loaded, seed=seed), seed) for seed in range(30)]
    assert all(game.ending and "Drip" not in story(game.events) for game in games)
    assert {e["outcome"] for game in games for e in named(game.events, "fight_ended")} <= {
        "victory",
        "spared",
        "defeat",
    }
