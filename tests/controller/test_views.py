import tomllib

import pytest

from tests.support import controlling, game

HOUSE = """
[clues.soot]
name = "Soot"
description = "The chimney was used."
[scenes.start]
title = "Hall"
text = "Three doors."
choices = [
  { id = "up", label = "Go up", goto = "landing" },
  { id = "down", label = "Go down", goto = "cellar" },
  { id = "dig", label = "Dig", check = { skill = "digging", target = 5, bonus = 1 } },
  { id = "home", label = "Go home", goto = "home" },
  { id = "help", label = "Help 花子を助ける" },
]
[scenes.landing]
title = "Landing"
goto = "attic"
[scenes.attic]
title = "Attic"
do = ["discover('soot')"]
choices = [{ label = "Back", goto = "start" }]
[scenes.cellar]
title = "Cellar"
text = "It drips."
choices = [{ label = "Stay", goto = "stay" }]
[scenes.home]
title = "Home"
ending = "survival"
[scenes.stay]
title = "Stayed"
ending = "defeat"
"""


def told(*lines, dice=""):
    """What the last line gets, without the question."""
    controller = controlling(game(HOUSE, dice=dice))
    *_, last = map(controller.respond, lines)
    return [event["text"] for event in last[:-1]]


def test_why_explains_the_pool_each_face_and_the_verdict():
    assert told("why") == ["No dice have been rolled yet."]
    roll, rule = told("dig", "up", "why", dice="1 6 4 2")
    assert roll.splitlines() == [
        "Ada's Digging",
        "Dice: 4d6: untrained 3, +1 circumstances",
        "Rolled: 6 (critical); 4 (success, on 4 or more); 2 1 (nothing)",
        "Result: 4 successes",
        "Then: Failure: needed 5, got 4.",
    ]
    assert "A 6 is a critical" in rule


MOVING = """
[characters.bo]
name = "Bo"
[monsters.dog]
name = "The dog"
description = "All ribs."
health = 9
attack = 1
immune = true
[[monsters.dog.moves]]
id = "lunge"
tell = "He crouches."
text = "He springs."
counters = [{ id = "gate", label = "Swing the gate", do = ["cancel()", "wound(2)"] }]
[scenes.start]
encounter = { monsters = ["dog"], victory.goto = "end" }
[scenes.end]
ending = "survival"
"""


def test_look_repeats_a_coming_tell_and_keeps_back_an_immune_monsters_health():
    controller = controlling(game(MOVING, party='["ada", "bo"]'))

    def looked():
        return [event["text"] for event in controller.respond("look")[:-1] if event["text"]]

    assert looked() == ["The dog: All ribs.", "He crouches."]
    controller.respond("gate")
    assert looked() == ["The dog: 7 of 9 left. All ribs."]


def test_the_map_has_only_the_places_seen_and_forgets_what_was_undone():
    assert told("up", "back", "down", "map") == [
        "Places seen\nFrom Hall: Landing, then Attic\nCellar\nYou are at: Cellar"
    ]
    assert told("down", "undo", "map") == ["Places seen\nYou are at: Hall"]


STROLL = """[scenes.start]
title = "Yard"
choices = [{ id = "a", label = "Find Aníbal", draw = "night" }, { id = "b", label = '"Who?"' }]
[scenes.gull]
title = "A gull"
storylet = { pool = "night" }
return = true"""


def test_a_drawn_storylet_is_no_place_and_accents_need_not_be_typed():
    controller = controlling(game(STROLL))
    controller.by_words = True
    assert controller.respond("anibal")[0]["id"] == "a"
    assert controller.respond("map")[0]["text"] == "Places seen\nYou are at: Yard"


def test_the_recap_adds_no_stop_after_a_quoted_question():
    controller = controlling(game(STROLL))
    controller.respond("b")
    assert controller.respond("recap")[0]["text"].endswith('Yard: "Who?"')


def test_the_recap_has_the_choices_and_finds_and_then_the_last_passage():
    assert told("dig", "up", "note Smoke?", "back", "down", "recap", dice="1 1 1 1") == [
        "Test: the story so far, with Ada\nHall: Dig. It went badly. Go up.\n"
        "Attic: Learned: Soot. Note: Smoke? Back.\nHall: Go down.",
        "Cellar",
        "It drips.",
    ]


@pytest.mark.parametrize(
    ("typed", "person", "program"),
    [
        ("go up", "up", None),
        ("花子", "help", None),
        ("go", None, None),
        ("go hom", None, None),
        ("/down", None, None),
    ],
)
def test_a_person_may_use_words_but_a_program_must_be_exact(typed, person, program):
    for by_words, expected in ((True, person), (False, program)):
        controller = controlling(game(HOUSE))
        controller.by_words = by_words
        first = controller.respond(typed)[0]
        assert (first["event"], first.get("id")) == ("answer" if expected else "refused", expected)


def test_endings_found_add_to_a_format_1_file_and_the_rest_are_not_named(seat):
    path, adventure = seat.install("endings-1.toml", "endings.toml"), seat.adventure(HOUSE)
    said = seat.run("play", adventure, answers=["endings"])
    assert "Endings found: 1 of 2\nHome: survival\nDead: defeat\n\n" in said
    seat.run("play", adventure, "--no-save", answers=["down", "stay"])
    assert "stay" not in path.read_text("utf-8")
    said = seat.run("play", adventure, answers=["down", "stay", "endings"])
    assert "Endings found: 2 of 2" in said
    kept = tomllib.loads(path.read_text("utf-8"))["found"].values()
    assert {name for finds in kept for name in finds} == {"home", "fate:dead", "stay"}


def test_a_damaged_list_of_endings_is_reported_and_left_alone(seat):
    path = seat.install("endings-1.toml", "endings.toml")
    path.write_text("found = 3")
    said = seat.run("play", seat.adventure(HOUSE), answers=["home"])
    assert "endings.toml:1:1: this is not a list of endings" in said
    assert "The end: Home" in said
    assert path.read_text() == "found = 3"


@pytest.mark.parametrize(
    ("answers", "seen"), [([], ["A hall.", "Well?"]), (["talk"], ["A hall.", "He nods."])]
)
def test_look_gives_the_prompt_at_the_scenes_own_question(answers, seen):
    hall = """[scenes.start]
text = "A hall."
prompt = { cycle = ["Well?", "And now?"] }
[[scenes.start.choices]]
label = "Talk"
text = "He nods."
choices = [{ label = "Yes" }, { label = "No" }]"""
    controller = controlling(game(hall))
    *_, last = map(controller.respond, [*answers, "look", "look"])
    assert [event["text"] for event in last if event["event"] == "narration"] == seen
