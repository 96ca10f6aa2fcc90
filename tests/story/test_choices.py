"""Inner choices, `then`, stakes, pushed rolls and typed answers."""

import pytest

from engine import Refused
from tests.support import adventure, faults, game, named, odds, options, story, value

WON = '\n[scenes.won]\nending = "victory"\n'
TALK = """
[scenes.start]
text = "The hall."
[[scenes.start.choices]]
id = "ask"
label = "Ask"
text = "She turns."
[[scenes.start.choices.choices]]
id = "who"
label = "Who?"
once = true
choices = [{ id = "press", label = "Press", text = "Him." }, { id = "go", label = "Go", goto = "won" }]
[[scenes.start.choices.choices]]
id = "why"
label = "Why?"
once = true
[[scenes.start.choices]]
id = "wait"
label = "Wait"
"""


def after(played, *answers):
    for answer in answers:
        played.answer(answer)
    return played


def test_inner_choices_are_asked_next_and_then_the_scenes_again():
    played = after(game(TALK + WON), "ask")
    assert options(played) == ["who", "why"]
    assert options(after(played, "who")) == ["press", "go"]
    assert options(after(played, "press")) == ["ask", "wait"]
    assert story(played.events) == ["The hall.", "She turns.", "Him."]
    assert value(played, "chosen('start.ask.who.press') and not chosen('start.ask.why')")


def test_with_no_inner_choice_left_nothing_is_asked():
    played = after(game(TALK + WON), "ask", "why", "ask", "who", "press", "ask")
    assert options(played) == ["ask", "wait"]


def test_an_inner_question_can_be_undone():
    played = after(game(TALK + WON), "ask", "who", "go")
    played.undo()
    assert options(played) == ["press", "go"]


def test_replies_gather_at_the_outer_goto_unless_they_have_their_own():
    body = (
        TALK.replace('text = "She turns."', 'goto = "out"')
        + WON
        + '[scenes.out]\nending = "defeat"'
    )
    assert after(game(body), "ask", "who", "press").ending == "out"
    assert after(game(body), "ask", "who", "go").ending == "won"


@pytest.mark.parametrize(
    ("answers", "ending"), [("wait", "on"), ("ask why", "on"), ("ask who go", "won")]
)
def test_then_takes_every_choice_that_goes_nowhere(answers, ending):
    body = (
        TALK.replace('text = "The hall."', 'then = "on"') + WON + '[scenes.on]\nending = "defeat"'
    )
    assert after(game(body), *answers.split()).ending == ending


def test_an_outcome_has_choices_under_its_choices_name():
    body = """
    [[scenes.start.choices]]
    id = "try"
    label = "Try"
    check = { skill = "luck", target = 1 }
    failure.choices = [{ label = "Weep" }]
    """
    played = after(game(body, dice="1 1 1"), "try", "weep")
    assert value(played, "chosen('start.try.weep')")


def test_inner_choices_work_in_a_fight_and_in_a_repeating_trigger():
    body = """
    [monsters.rat]
    name = "Rat"
    health = 2
    attack = 0
    [triggers.knock]
    if = "true"
    once = false
    choices = [{ label = "Ignore" }]
    [scenes.start]
    choices = [{ label = "Fight", goto = "pit" }]
    [scenes.pit.encounter]
    monsters = ["rat"]
    choices = [{ label = "Throw", choices = [{ label = "Brick", do = "wound(2)" }] }]
    victory.choices = [{ label = "Cheer", goto = "won" }]
    """
    route = "ignore", "fight", "throw", "brick", "continue", "cheer"
    assert after(game(body + WON), *route).ending == "won"


PUSH = """
[[scenes.start.choices]]
id = "climb"
label = "Climb"
stakes = "A fall would be bad, {name}."
check = { skill = "luck", target = 1, bonus = [
  { if = "true", by = 2, why = "a rope" }, { if = "false", by = 9, why = "wings" }, { by = -3, why = "ice" },
] }
push = { label = "Jump", stakes = "Worse.", failure.text = "You fall." }
success.text = "Up."
failure.text = "You slip."
"""


def test_an_option_gives_its_stakes_and_each_reason():
    played = game(PUSH, dice="6 6")
    [option] = played.question["options"]
    assert option["stakes"] == "A fall would be bad, Ada."
    assert option["roll"] == "Luck, 2 dice (untrained 3, +2 a rope, -3 ice), needs 1"
    assert (
        named(played.answer("climb"), "dice_rolled")[0]["why"] == "untrained 3, +2 a rope, -3 ice"
    )


@pytest.mark.parametrize(
    ("answer", "dice", "told"),
    [("accept", "", "You slip."), ("push", "4 1", "Up."), ("push", "1 1", "You fall.")],
)
def test_a_failure_can_be_pushed_once(answer, dice, told):
    played = after(game(PUSH, dice=f"1 1 {dice}"), "climb")
    assert (options(played), odds(played, "push")) == (["push", "accept"], 0.75)
    assert story(played.answer(answer)) == [told]
    assert options(played) == ["climb"]


def asking(keys, var='word = ""'):
    return game(f"""
    [vars]
    {var}
    [[scenes.start.choices]]
    label = "Speak"
    input = {{ text = "What is the word?", {keys} }}
    success.text = "Yes: {{word}}"
    failure.text = "No: {{word}}"
    """)


@pytest.mark.parametrize("typed", ["an echo", "  AN   Écho!? ", '"An echo."', "anecho。"])
def test_an_answer_matches_whatever_its_case_accents_spacing_and_closing_punctuation(typed):
    played = after(asking('answers = ["an echo"], into = "word"'), "speak")
    assert (played.question["options"], "echo" in str(played.question)) == ([], False)
    assert story(played.answer(typed))[0].startswith("Yes")


def test_typed_text_is_never_expanded():
    played = after(asking('answers = ["echo"], into = "word"'), "speak")
    [told] = named(played.answer("{name} *x* \x1b[2J"), "narration")
    assert (told["text"], "spans" in told) == ("No: {name} *x* [2J", False)


def test_a_number_is_asked_for_again_and_then_held_within_its_bounds():
    played = after(asking('into = "word"', "word = { start = 0, max = 9 }"), "speak")
    with pytest.raises(Refused, match="whole number"):
        played.answer("seven")
    assert story(played.answer("12")) == ["Yes: 9"]


def test_listed_values_are_not_shown_where_one_is_the_answer():
    var = 'word = { start = "oak", values = ["oak", "Elm"] }'
    played = after(asking('answers = "elm", into = "word"', var), "speak")
    with pytest.raises(Refused, match=r"^Try another answer\.$"):
        played.answer("ash")
    assert story(played.answer("ELM.")) == ["Yes: Elm"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('push = { label = "Again" }', "this step has no 'check'"),
        ('input.text = "?"\ncheck = { skill = "a", target = 1 }', "takes the place of 'check'"),
        ('input = { text = "?", into = "wrod" }', "did you mean 'word'?"),
        ('input = { text = "?", into = "word", answers = ["x"] }', "cannot hold 'x'"),
        ('input = { text = "?", answers = [] }', "leave 'answers' out"),
        ('input.text = "?"\ncritical.text = "!"', "'critical' is the outcome of a check"),
        ('choices = [{ id = "a", label = "A" }, { id = "a", label = "B" }]', "defined twice"),
    ],
)
def test_a_misuse_is_an_error(keys, message):
    [fault] = faults(f'[vars]\nword = 0\n[[scenes.start.choices]]\nlabel = "Go"\n{keys}')
    assert message in fault.message


def test_an_inner_steps_address_has_ids_and_no_positions():
    assert "scenes.start.choices.ask.choices.who.choices.go" in adventure(TALK + WON).steps
