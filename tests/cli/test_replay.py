import json

import pytest

from engine.cli.main import main
from tests.support import game, horrorcraft, json_events, source

STORY = """
[vars]
n = 0
[scenes.start]
text = "Żółć 霧"
[[scenes.start.choices]]
id = "try"
label = "Try"
check = { skill = "athletics", target = 1 }
"""


@pytest.fixture
def playing():
    playing = game(STORY)
    playing.answer("try")
    playing.answer("try")
    return playing


@pytest.fixture
def replay(playing, tmp_path, capsys):
    def run(*flags):
        if not (tmp_path / "s.toml").exists():
            playing.save(tmp_path / "s.toml")
        return main(["replay", str(tmp_path / "s.toml"), *flags]), *capsys.readouterr()

    return run


def test_json_is_what_play_wrote_without_what_was_undone(tmp_path, replay):
    (tmp_path / "a.toml").write_text(source(STORY), "utf-8")
    answers = ["try", "note Hm.", "try", "undo"]
    flags = ["--json", "--save", tmp_path / "s.toml"]
    events = json_events(horrorcraft("play", tmp_path / "a.toml", *flags, answers=answers))
    note = [event["event"] for event in events].index("note")
    assert [*map(json.loads, replay("--format", "json")[1].splitlines())] == events[: note + 1]


def test_off_a_terminal_it_writes_text_and_always_in_utf_8(playing, tmp_path):
    playing.save(tmp_path / "s.toml")
    done = horrorcraft("replay", tmp_path / "s.toml", env={"PYTHONIOENCODING": "cp1252"})
    assert "Seed: 1\n" in done.stdout
    assert "Żółć 霧" in done.stdout


def test_a_true_save_verifies(replay):
    assert replay("--verify") == (0, "Verified: the game is the same after 2 answers.\n", "")
    status, out, err = replay("--verify", "--format", "markdown")
    assert (status, out[:6], err[:8]) == (0, "# Test", "Verified")


def test_verify_names_the_first_difference_but_a_journal_shows_what_was_recorded(playing, replay):
    playing.turns[2].events[1] |= {"faces": [6, 6, 6], "text": "Three sixes."}
    status, out, err = replay("--verify")
    assert (status, out) == (1, "")
    assert "at answer 2 ('try'): the save has dice_rolled with faces = [6, 6, 6]" in err
    assert "Three sixes." in replay()[1]


@pytest.mark.parametrize(("more", "said"), [(0, "Nothing could be"), (1, "only the last 1 answer")])
def test_verify_says_when_an_edit_hides_the_earlier_answers(playing, replay, more, said):
    playing.meddle("n = 5", lambda state: state.vars.update(n=5))
    for _ in range(more):
        playing.answer("try")
    assert said in replay("--verify")[1]


@pytest.mark.parametrize(
    "event",
    [
        {"event": "notice", "tone": "story", "spans": 0},
        {"event": "info", "rows": [1]},
        {"event": "side_roll", "faces": ["<b>"]},
    ],
)
def test_an_event_that_could_not_be_shown_is_a_damaged_save(playing, replay, event):
    playing.aside({**event, "text": "x"})
    status, _, err = replay()
    assert (status, "this save is damaged" in err) == (1, True)


def test_a_damaged_save_is_left_alone_and_the_previous_copy_offered(playing, replay, tmp_path):
    for _ in range(2):
        playing.save(tmp_path / "s.toml")
    cut = (tmp_path / "s.toml").read_bytes()[:-40]
    (tmp_path / "s.toml").write_bytes(cut)
    status, _, err = replay()
    assert status == 1
    assert "cut short" in err
    assert "previous good copy has 2 answers" in err
    assert (tmp_path / "s.toml").read_bytes() == cut
