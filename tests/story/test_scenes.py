import pytest

from engine import FileFault, Refused
from engine.controller.debugger import Debugger
from engine.core.dice.pools import at_least
from engine.rules.horrorcraft.pools import SCORES
from engine.session.folder_store import FolderStore
from tests.support import doing, game, named, odds, options, rolls, story, value

END = '[scenes.end]\nending = "victory"'


def test_a_step_runs_text_do_check_call_and_goto_in_that_order():
    played = game(
        f"""
[scenes.start]
text = "text"
do = "say('do')"
check = {{ skill = "a", target = 0 }}
success = {{ text = "outcome", call = "inner", goto = "end" }}
call = "outer"
goto = "start"
[scenes.inner]
text = "inner"
return = true
[scenes.outer]
text = "outer"
return = true
{END}"""
    )
    assert story(played.events) == ["text", "do", "outcome", "inner", "outer"]
    assert played.ending == "end"


def test_the_first_matching_route_is_taken_and_no_match_goes_nowhere():
    played = game(
        f"""
[vars]
n = 0
[scenes.start]
text = "Here."
[[scenes.start.choices]]
label = "Go"
do = "n += 1"
goto = [{{ if = "n > 1", to = "end" }}, {{ if = "n > 1", to = "start" }}]
{END}"""
    )
    assert story(played.answer("go")) == []
    assert value(played, "visited('start')") == 1
    played.answer("go")
    assert played.ending == "end"


def test_hidden_locked_once_and_fallback_choices():
    played = game(
        """
        [scenes.start]
        prompt = "Well?"
        choices = [
          { label = "Hidden", if = "false" },
          { label = "Vault", requires = "chosen('start.key')", locked = "No key.", once = true },
          { label = "Key", once = true },
          { label = "Leave", fallback = true },
        ]
        """
    )
    assert options(played) == ["key"]
    assert played.question["locked"] == [{"text": "Vault", "reason": "No key."}]
    with pytest.raises(Refused, match="locked: No key"):
        played.answer("vault")
    assert story(played.answer("key")) == ["Well?"]
    assert options(played) == ["vault"]
    played.answer(1)
    assert options(played) == ["leave"]


def test_generated_ids_are_unique_slugs_and_never_all_digits():
    labels = ["Open the door!", "Open the door", "1920", "…", "Don't, {name}", "Öffne die Tür"]
    choices = "".join(f'{{ label = "{label}" }}, ' for label in labels)
    played = game(f'[scenes.start]\nchoices = [{choices}{{ id = "choice", label = "X" }}]')
    expected = ["open-the-door", "open-the-door-2", "choice-1920", "choice-2", "dont-name"]
    assert options(played) == [*expected, "öffne-die-tür", "choice"]


def test_a_call_can_ask_and_fight_and_then_comes_back_to_the_same_question():
    played = game(
        """
        [monsters.rat]
        name = "Rat"
        health = 1
        attack = 0
        [scenes.start]
        text = "Hall."
        choices = [{ label = "Down", call = "stairs" }]
        [scenes.stairs]
        choices = [{ label = "On", goto = "cellar" }]
        [scenes.cellar.encounter]
        monsters = "rat"
        victory.return = true
        """,
        dice="4 1 1",
    )
    for answer in ("down", "on", "attack", "continue"):
        played.answer(answer)
    assert (options(played), value(played, "here")) == (["down"], "start")
    assert story(played.events) == ["Hall."]


def test_triggers_strike_in_file_order_before_any_exploration_question():
    played = game(
        f"""
[vars]
hour = 0
[triggers.z]
if = "hour >= 1"
text = "Once."
[triggers.a]
if = "hour >= 1"
once = false
text = "Always."
[triggers.midnight]
if = "hour == 3"
goto = "end"
[scenes.start]
choices = [{{ label = "Wait", do = "hour += 1" }}]
{END}"""
    )
    assert [story(played.answer("wait")) for _ in range(3)] == [
        ["Once.", "Always."],
        ["Always."],
        ["Always."],
    ]
    assert played.ending == "end"


def test_a_repeating_trigger_that_moves_the_party_strikes_once_for_each_question():
    played = doing(more='[triggers.t]\nif = "true"\nonce = false\ngoto = "start"')
    assert value(played, "visited('start')") == 2


def test_clues_are_told_once():
    played = doing("discover('mud')", "discover('mud')", more='[clues.mud]\nname = "Mud"')
    assert len(named(played.events, "clue_discovered")) == 1
    assert value(played, "knows('mud')")


def test_an_item_is_offered_while_carried_and_used_up_if_consumed():
    tea = '[items.tea]\nname = "Tea"\nuse = { text = "Ah.", consumed = true, if = "count(\'tea\') > 1" }'
    played = doing("give('tea', 2)", more=tea)
    assert options(played) == ["wait", "use tea"]
    assert story(played.answer("use tea")) == ["Ah."]
    assert options(played) == ["wait"]


def test_losing_more_than_there_is_leaves_none():
    played = doing("give('a', 2)", "lose('a', 5)", "give('a')", more='[items.a]\nname = "A"')
    assert value(played, "count('a')") == 1


def test_the_odds_allow_for_what_the_choice_does_first():
    played = game(
        """
        [vars]
        n = 0
        [scenes.start]
        choices = [
          { label = "Set", do = "n = 2", check = { skill = "a", target = 1, bonus = "n" } },
          { label = "Roll", do = "n = roll('1d2')", check = { skill = "a", target = 1, bonus = "n" } },
          { label = "Hurt", do = "injure(3)", check = { skill = "a", target = 1 } },
        ]
        """
    )
    assert odds(played, "set") == 31 / 32
    assert odds(played, "roll") == (15 / 16 + 31 / 32) / 2
    assert [option.get("exact", True) for option in played.question["options"]] == [
        True,
        True,
        False,
    ]
    assert (value(played, "n"), rolls(played.events)) == (0, [])


@pytest.mark.parametrize(
    ("choice", "more", "message"),
    [
        ('do = "n = 1 // n"', "", "divides by zero"),
        ('do = "n = 999999999999 * 999999999999"', "", "limit on integers"),
        ('do = "attack(5000)"', "", "limit of 1,000 in a pool"),
        ('do = "give(word)"', "", "there is no item 'cake'"),
        ('do = "n = roll(word)"', "", "not dice notation"),
        ("return = true", "", "nothing called it"),
        ('goto = "a"', '[scenes.a]\nchoices = [{ label = "X", if = "n" }]', "nothing to choose"),
        (
            'goto = "a"',
            '[scenes.a]\ngoto = "b"\n[scenes.b]\ngoto = "a"',
            "goes round (a -> b -> a|b -> a -> b)",
        ),
        (
            "do = \"word = table('t')\"",
            "[tables.t]\nrows = [\"{table('t')}\"]",
            "RollOnTable -> RollOnTable",
        ),
    ],
)
def test_a_fault_in_play_is_placed_and_leaves_the_game_as_it_was(choice, more, message):
    body = f'[vars]\nn = 0\nword = "cake"\n[scenes.start]\nchoices = [{{ label = "Go", {choice} }}]\n{more}'
    played = game(body)
    before = played.events
    with pytest.raises(FileFault, match=rf"^test\.toml:\d+:\d+: .*{message}"):
        played.answer("go")
    assert (played.events, options(played)) == (before, ["go"])


ASIDE = '[scenes.aside]\ntext = "Aside."\nchoices = [{ label = "Back", return = true }]'


def test_triggers_are_tested_in_one_pass():
    triggers = '[vars]\nn = 0\n[triggers.a]\nif = "n == 1"\ntext = "A"\n[triggers.b]\nif = "true"\ntext = "B"\ndo = "n = 1"'
    played = doing(more=triggers)
    assert (story(played.events), story(played.answer("wait"))) == (["B"], ["A"])


def test_repeating_triggers_that_call_a_question_let_the_scene_ask_its_own():
    triggers = "".join(
        f'[triggers.{name}]\nif = "true"\nonce = false\ncall = "aside"\n' for name in "ab"
    )
    played, asked = doing(more=triggers + ASIDE), []
    for _ in range(6):
        asked += options(played)
        played.answer(1)
    assert asked == ["back", "back", "wait"] * 2


def test_an_item_is_not_offered_inside_its_own_call():
    played = doing("give('map')", more=f'[items.map]\nname = "Map"\nuse.call = "aside"\n{ASIDE}')
    played.answer("use map")
    assert options(played) == ["back"]


def test_odds_that_cannot_be_exact_still_allow_for_what_comes_first():
    choice = '{ label = "Look", do = "madden(10, resist=false)", check = { skill = "a", target = 3, mythos = true } }'
    [option] = game(f"[scenes.start]\nchoices = [{choice}]").question["options"]
    assert (option["exact"], "5 dice" in option["roll"]) == (False, True)
    assert 0.5 < option["odds"] <= at_least(SCORES, 5, 3)


def test_an_id_of_digits_is_matched_after_the_numbers():
    played = game(
        '[scenes.start]\nchoices = [{ id = "2", label = "A" }, { id = "12", label = "B" }]'
    )
    assert [played.answer(typed)[0]["id"] for typed in ("1", "2", "12")] == ["2", "12", "12"]


def test_a_trigger_strikes_as_soon_as_a_gauge_is_set():
    going = doing(more='[triggers.mad]\nif = "madness >= 4"\ntext = "Mad."')
    debugger = Debugger(going, FolderStore(), lambda: going.adventure, None)
    assert story(debugger.respond("set madness 4")) == ["Mad."]


def test_random_picks_within_its_bounds_and_the_player_sees_no_roll_and_no_todo():
    body = """
[vars]
n = 0
[scenes.start]
todo = ["Say more."]
do = "n = random(4, 2)"
goto = "end"
[scenes.end]
text = "{n}"
ending = "victory"
"""
    games = [game(body, seed=seed, dice="ask") for seed in range(20)]
    assert {words for each in games for words in story(each.events)} == {"2", "3", "4"}
    assert not any(
        named(each.events, "dice_rolled") or "Say more" in str(each.events) for each in games
    )
