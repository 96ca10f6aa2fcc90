import json

import pytest

from engine import resume_game
from tests.support import named, options, story

HOUSE = """
[vars]
nought = 0
[scenes.start]
choices = [{ id = "search", label = "Look under the mat", text = "A key.", goto = "door" }]
[scenes.door]
choices = [
  { id = "unlock", label = "Turn the key", check = { skill = "a", target = 1 }, goto = "hall" },
]
[scenes.hall]
choices = [{ id = "back", label = "Go back", text = "It gives.", do = "nought = 1 // nought" }]
"""


def events(seat, *flags, answers=()):
    said = seat.run("play", seat.adventure(HOUSE), "--json", "--seed", 1, *flags, answers=answers)
    return [json.loads(line) for line in said.splitlines()]


@pytest.mark.parametrize("flags", [[], ["--debug"], ["--dice", "6 6 6"]])
def test_a_route_is_as_if_its_answers_were_given_and_is_saved(seat, flags):
    routed = events(seat, *flags, "--route", "search > unlock", "--save", seat.folder / "s.toml")
    assert routed == events(seat, *flags, answers=["search", "unlock"])
    assert options(resume_game(seat.folder / "s.toml")) == ["back"]


def test_a_refused_answer_is_named_and_the_player_is_left_at_its_question(seat):
    told = events(seat, "--route", "search > key > back", answers=["unlock"])
    [refusal] = named(told, "refused")
    assert refusal["text"].startswith("The route stops at answer 2, 'key'. 'key' is not an option")
    assert [answer["id"] for answer in named(told, "answer")] == ["search", "unlock"]


def test_a_fault_is_shown_and_the_author_is_left_just_before_it(seat):
    told = events(seat, "--debug", "--route", "search > unlock > back", answers=["show here"])
    fault, stop = named(told, "fault")
    assert "adventure.toml:" in fault["text"] and "answer 3, 'back'" in stop["text"]
    assert story(told) == ["A key.", "It gives."]
    assert told[-2]["text"] == "here: 'hall'"


def test_a_person_must_be_exact_on_the_route_and_may_be_loose_after_it(seat, monkeypatch):
    monkeypatch.setattr("engine.cli.launch.at_terminal", lambda: True)
    flags = "--plain", "--route", "search > key"
    said = seat.run("play", seat.adventure(HOUSE), *flags, answers=["key"])
    assert "A key." in said and "stops at answer 2" in said and "1. Go back" in said
    assert "1. Look under the mat" not in said
