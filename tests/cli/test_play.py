import json
import subprocess
import sys

import pytest

from tests.support import COMMAND, horrorcraft, json_events, named, rolls, source

DOOR = """
[scenes.start]
text = "A *door*, {name}. 霧"
choices = [
  { id = "force", label = "Force the door", check = { skill = "athletics", target = 3 }, success.goto = "in" },
  { id = "undo", label = "Undo your coat", text = "Cold." },
  { id = "break", label = "Divide", do = "xp(1 // 0)" },
]
[scenes.in]
ending = "victory"
"""


@pytest.fixture
def door(tmp_path):
    (tmp_path / "door.toml").write_text(source(DOOR), "utf-8")
    return tmp_path / "door.toml"


def test_list_gives_the_bundled_adventures():
    entry = {"id": "night-ferry", "title": "The Night Ferry", "rules": "horrorcraft"}
    assert entry in json.loads(horrorcraft("list", "--json").stdout)
    assert "The Night Ferry" in horrorcraft("list").stdout


def test_plain_play_shows_the_odds_the_dice_and_why(door):
    finished = horrorcraft("play", door, "--dice", "6 4 1", answers=["force"])
    assert finished.returncode == 0
    for words in ("A door, Ada. 霧", "46%", "untrained 3", "6 4 1", "victory"):
        assert words in finished.stdout


def test_a_mistyped_answer_gets_a_suggestion_and_changes_nothing(door):
    straight = json_events(horrorcraft("play", door, "--json", "--seed", 4, answers=[1]))
    events = json_events(
        horrorcraft("play", door, "--json", "--seed", 4, answers=["froce", "9", "", 1])
    )
    reasons = [event["reason"] for event in named(events, "refused")]
    assert len(reasons) == 3 and "'force'" in reasons[0]
    assert named(events, "question")[:4] == named(straight, "question")[:1] * 4
    assert rolls(events) == rolls(straight)


def test_an_option_wins_over_a_command_unless_there_is_a_slash(door):
    events = json_events(horrorcraft("play", door, "--json", answers=["undo", "/undo"]))
    assert [e["event"] for e in events if e["event"] in ("answer", "undone")] == [
        "answer",
        "undone",
    ]


def test_after_an_ending_undo_goes_on_and_anything_else_stops(door):
    events = json_events(
        horrorcraft("play", door, "--json", "--dice", "6 6 6", answers=[1, "undo", 1, 1, 1])
    )
    assert len(named(events, "game_ended")) == 2
    assert events[-1]["event"] == "game_ended"


def test_json_is_flushed_at_each_question(door):
    with subprocess.Popen(
        [*COMMAND, "play", door, "--json", "--dice", "ask"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        for answer, waits_for in (
            ("1", "question"),
            ("9 9 9", "question"),
            ("6 6 6", "question"),
            ("", "game_ended"),
        ):
            assert any(json.loads(line)["event"] == waits_for for line in process.stdout)
            print(answer, file=process.stdin, flush=True)
    assert process.returncode == 0


def test_a_fault_in_the_middle_of_a_game_is_placed_and_leaves_the_save_good(door):
    finished = horrorcraft("play", door, answers=["undo", "break"])
    assert finished.returncode == 1
    assert finished.stderr.startswith(f"{door}:") and "divides by zero" in finished.stderr
    assert named(json_events(horrorcraft("resume", "--json", answers=["/undo"])), "undone")


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["nihgt-ferry"], 1, "did you mean 'night-ferry'"),
        (["night-ferry", "--character", "hestr"], 2, "did you mean 'hester'"),
        (["night-ferry", "--difficulty", "easy"], 2, "no difficulty 'easy'"),
        (["night-ferry", "--dice", "6 x"], 2, "'x' is not a face"),
        (["night-ferry", "--dice", "7"], 2, "a supplied face is 7"),
        (["night-ferry", "--seed", 2**63], 2, "under 2**63"),
    ],
)
def test_a_wrong_call_gets_a_message_and_its_status(flags, status, message):
    finished = horrorcraft("play", *flags, answers=[1, 1])
    assert (finished.returncode, message in finished.stderr) == (status, True)
    assert "Traceback" not in finished.stderr


def test_the_game_is_the_same_under_any_hash_seed():
    def played(hash_seed):
        flags = "play", "night-ferry", "--json", "--seed", 7, "--no-save"
        return horrorcraft(*flags, answers=[1] * 80, env={"PYTHONHASHSEED": hash_seed}).stdout

    first = played("1")
    assert "game_ended" in first
    assert first == played("2") == played("3")


def test_a_c_locale_and_stray_bytes_do_no_harm(door):
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    finished = horrorcraft("play", door, answers=["né\udcff"], env=bare, errors="surrogateescape")
    assert (finished.returncode, finished.stderr, "霧" in finished.stdout) == (0, "", True)


def test_a_closed_pipe_ends_quietly(door):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", door], **pipes) as process:
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_imports_none_of_the_heavy_libraries(flag):
    finished = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "engine", flag], capture_output=True, text=True
    )
    assert finished.returncode == 0 and "horrorcraft" in finished.stdout
    imported = {line.split("|")[-1].strip() for line in finished.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"attrs", "prompt_toolkit", "tomli", "tomli_w", "transitions", "wcwidth"}
