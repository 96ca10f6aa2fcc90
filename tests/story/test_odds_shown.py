"""What comes between showing a check's odds and rolling it."""

import pytest

from tests.support import game, named, odds

RETRY = 'check = { skill = "athletics", target = 4, bonus = "0 if chosen(\'start.force\') else 5" }'
FORCE = f'{{ id = "force", label = "Force it", {RETRY} }}'
RAT = '[monsters.rat]\nname = "Rat"\nhealth = 9\nattack = 0\n'


def shown_and_rolled(playing, option):
    shown = next(each["roll"] for each in playing.question["options"] if each["id"] == option)
    return shown.split(", ")[1].split()[0], len(
        named(playing.answer(option), "dice_rolled")[0]["faces"]
    )


@pytest.mark.parametrize(
    "scene",
    [
        f"choices = [{FORCE}]",
        f'choices = [{{ id = "force", label = "Force it", do = "rest()", {RETRY} }}]',
        f'encounter = {{ monsters = ["rat"], victory.goto = "start", choices = [{FORCE}] }}',
    ],
)
def test_a_check_tells_a_retry_from_a_first_try(scene):
    playing = game(f"{RAT}[scenes.start]\n{scene}")
    assert shown_and_rolled(playing, "force") == ("8", 8)
    assert shown_and_rolled(playing, "force") == ("3", 3)


def test_a_choice_is_chosen_in_its_own_do_and_outcomes():
    playing = game(
        """
        [vars]
        extra = 0
        [[scenes.start.choices]]
        id = "force"
        label = "Force it"
        do = "extra = 2 if chosen('start.force') else 0"
        check = { skill = "athletics", target = 0, bonus = "extra" }
        success.text = "{'Marked' if chosen('start.force') else 'Unmarked'}"
        """
    )
    assert "5 dice" in playing.question["options"][0]["roll"]
    events = playing.answer("force")
    assert len(named(events, "dice_rolled")[0]["faces"]) == 5
    assert named(events, "narration")[0]["text"] == "Marked"


def test_an_item_is_used_up_before_its_odds_are_worked_out():
    playing = game(
        """
        [items.chalk]
        name = "Chalk"
        use.consumed = true
        use.check = { skill = "lore", target = 1, bonus = "count('chalk')" }
        [scenes.start]
        choices = [{ label = "Wait" }]
        """,
        ada='items = ["chalk", "chalk"]',
    )
    assert odds(playing, "use chalk") == 1 - 0.5**4
    assert shown_and_rolled(playing, "use chalk") == ("4", 4)
    assert shown_and_rolled(playing, "use chalk") == ("3", 3)
