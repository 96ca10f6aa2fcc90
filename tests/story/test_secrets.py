"""Secrets: dealing, reading, guessing and ruling out."""

from collections import Counter

import pytest

from engine import WrongCall, resume_game, start_game
from tests.support import (
    adventure,
    faults,
    horrorcraft,
    json_events,
    named,
    rolls,
    source,
    story,
    value,
)

HOST = """
[secrets.host]
question = "Who let it in?"
values = { vicar = "Mr Lowe", nurse = "Sister Agnes", miller = "Tom Garth" }
"""
CURE = """
[secrets.cure]
question = "What ends it?"
values = { salt = "Salt", fire = "Fire" }
"""
MYSTERY = f"""{HOST}{CURE}
[clues.hem]
name = "A wet hem"
description = "River mud."
rules_out = {{ host = ["miller"] }}
[clues.alibi]
name = "An alibi"
rules_out = {{ host = ["nurse", "miller"], cure = "fire" }}
[clues.hymn]
name = "A hymn"
description = "It is marked in red."
rules_out = {{ host = "vicar" }}
[scenes.start]
[[scenes.start.choices]]
id = "look"
label = "Look"
do = [{{ if = "host != 'miller'", do = ["discover('hem')"] }}]
[[scenes.start.choices]]
id = "ask"
label = "Ask"
do = [
  {{ if = "host == 'vicar' and cure == 'salt'", do = ["discover('alibi')"] }},
  {{ if = "host != 'vicar'", do = ["discover('hymn')"] }},
]
[[scenes.start.choices]]
id = "accuse"
label = "Accuse"
guess = {{ host = "vicar", cure = "salt" }}
success.goto = "won"
failure.goto = "lost"
[scenes.won]
ending = "victory"
[scenes.lost]
ending = "defeat"
"""
CASE = {"host": "vicar", "cure": "salt"}
WAIT = '[scenes.start]\nchoices = [{ id = "wait", label = "Wait" }]\n'


def case(body, seed, **keys):
    return start_game(body, seed=seed, **keys).play.state.secrets


def test_the_seed_deals_every_case_about_evenly():
    mystery = adventure(MYSTERY)
    dealt = Counter(tuple(case(mystery, seed).values()) for seed in range(600))
    assert len(dealt) == 6
    assert all(70 < times < 130 for times in dealt.values())


def test_a_secret_shifts_no_dice_and_no_other_secret():
    rolling = "[vars]\nn = 0\n" + WAIT + "do = [\"n = roll('9d6')\"]\n"
    plain, one, two = (adventure(rolling + more) for more in ("", HOST, CURE + HOST))
    for seed in range(20):
        assert case(one, seed)["host"] == case(two, seed)["host"]
        assert case(two, seed, secrets={"cure": "fire"})["host"] == case(one, seed)["host"]
        first, second = (start_game(each, seed=seed).events for each in (plain, two))
        assert rolls(first) == rolls(second) != []


def test_possible_counts_what_no_known_clue_rules_out():
    game = start_game(adventure(MYSTERY), secrets=CASE)
    counts = []
    for answer in ("look", "ask", "look"):
        counts.append((value(game, "possible('host')"), value(game, "possible('cure')")))
        game.answer(answer)
    assert counts == [(3, 2), (2, 2), (1, 1)]


@pytest.mark.parametrize(
    ("change", "ending"), [({}, "won"), ({"cure": "fire"}, "lost"), ({"host": "nurse"}, "lost")]
)
def test_a_guess_succeeds_only_if_every_part_is_true_and_shows_nothing(change, ending):
    game = start_game(adventure(MYSTERY), secrets=CASE | change)
    assert not any(option.get("odds") for option in game.question["options"])
    events = game.answer("accuse")
    assert game.ending == ending
    assert not named(events, "check_made") and not rolls(events)


def test_a_scene_and_an_outcome_can_guess():
    body = f"""{HOST}{WAIT}guess = {{ host = "nurse" }}
    success.text = "Nurse."
    failure = {{ guess = {{ host = "vicar" }}, success.text = "Vicar.", failure.text = "Miller." }}
    """
    for host in ("vicar", "nurse", "miller"):
        game = start_game(adventure(body), secrets={"host": host})
        assert story(game.events) == [f"{host.title()}."]


def test_undo_and_a_save_keep_the_case(tmp_path):
    game = start_game(adventure(MYSTERY), seed=5, secrets={"cure": "salt"})
    dealt = dict(game.play.state.secrets)
    game.answer("look")
    game.answer("ask")
    game.undo()
    game.save(tmp_path / "save.toml")
    assert resume_game(tmp_path / "save.toml").play.state.secrets == dealt
    assert horrorcraft("replay", tmp_path / "save.toml", "--verify").returncode == 0


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("text = { if = \"host == 'vicr'\", text = 'x' }", "unknown-value", "'vicar'"),
        ("text = { if = \"host == vicar\", text = 'x' }", "unknown-name", "needs quotes"),
        ("text = \"{possible('hots')}\"", "unknown-secret", "'host'"),
        ("do = [\"host = 'vicar'\"]", "expression", "read-only"),
        ('guess = { host = "vicr" }', "unknown-value", "'vicar'"),
        ('guess = { host = "" }', "unknown-value", "name one"),
        ('guess = { hots = "vicar" }', "unknown-secret", "'host'"),
        ("guess = {}", "invalid", "names no secret"),
        ('guess = "vicar"', "type", "table"),
        ('guess = { host = "vicar" }\ninput.text = "?"', "conflict", "keep one"),
        ('[clues.a]\nname = "A"\nrules_out.host = ["vicr"]', "unknown-value", "'vicar'"),
        ('[clues.a]\nname = "A"\nrules_out.host = []', "unknown-value", "name one"),
        ('[clues.a]\nname = "A"\nrules_out.host = [3]', "type", ""),
        (
            '[clues.a]\nname = "A"\nrules_out.host = ["vicar", "nurse", "miller"]',
            "false-clue",
            "every value",
        ),
        ('[tests.a]\nroute = ["wait"]\nsecrets.host = "vicr"', "unknown-value", "'vicar'"),
        ("[vars]\nhost = 1", "duplicate", "host"),
        ('[derived]\nhost = "1"', "duplicate", "host"),
        ('[secrets.a]\nquestion = "?"\nvalues = { b = "B" }', "invalid", "two values"),
        ('[secrets.a]\nquestion = "?"\nvalues = ["b", "c"]', "type", "table"),
        ('[secrets.a]\nquestion = "?"\nvalues = { "b c" = "B", d = "D" }', "bad-id", "b-c"),
        ('[secrets.a]\nquestion = "?"', "missing-key", "values"),
    ],
)
def test_mistakes_are_refused_at_load(body, code, words):
    [fault] = faults(HOST + WAIT + body)
    assert fault.code == code
    assert words in fault.message


def test_a_secret_can_be_fixed_from_the_shell(tmp_path):
    (path := tmp_path / "a.toml").write_text(source(MYSTERY))
    fixed = ["--secret", "host=vicar", "--secret", "cure=salt"]
    played = horrorcraft("play", path, "--json", "--no-save", *fixed, answers=["accuse"])
    assert json_events(played)[-1]["ending"] == "won"
    for command, flag, words in (
        ("play", "host=vicr", "did you mean 'vicar'"),
        ("playtest", "hots=vicar", "did you mean 'host'"),
        ("play", "host", "host=vicar"),
    ):
        refused = horrorcraft(command, path, "--secret", flag)
        assert refused.returncode == 2
        assert words in refused.stderr
    with pytest.raises(WrongCall, match="no secrets"):
        start_game(adventure(WAIT), secrets=CASE)
