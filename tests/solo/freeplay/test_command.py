import io
import json

import pytest

from engine import resume_game
from engine.cli.main import main
from engine.solo.freeplay.decks import bundled_tables
from tests.solo.freeplay.table import Player, told
from tests.support import ROOT, named

BEAST = '[monsters.wicker-dog]\nname = "the wicker dög"\nhealth = 3\nattack = 2\n'


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, *answers):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{a}\n" for a in answers)))
        return main(command.split()), *capsys.readouterr()

    return run


def events_in(out):
    return [json.loads(line) for line in out.splitlines()]


def test_the_save_holds_the_players_monsters_and_tables(run, tmp_path):
    (tmp_path / "beasts.toml").write_text(BEAST.replace("\n", "\r\n"), "utf-8-sig", newline="")
    (tmp_path / "smells.csv").write_text("d6;Smell\n1-2;Café\n4-6;Café\n", "cp1252")
    files = "--monsters beasts.toml --tables smells.csv"
    status, _, err = run(f"freeplay --character nora {files} --save game.toml", "It begins.")
    assert status == 0 and "smells.csv" in err and "warning" in err
    for name in ("beasts.toml", "smells.csv"):
        (tmp_path / name).unlink()
    player = Player(game=resume_game(tmp_path / "game.toml"))
    assert "smells.csv: smells" in told(player.types("table"))
    assert told(player.types("table smells")) == "Table smells: Café"
    assert named(player.types("fight wicker"), "fight_began")[0]["foes"] == ["the wicker dög"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BEAST.replace("attack", "atack"), "own.toml:4:1: unknown key 'atack'"),
        ("[monsters.x\n", "own.toml:1:"),
        ('[adventure]\ntitle = "Mine"\n', "own.toml: this is an adventure"),
    ],
)
def test_a_fault_in_the_players_file_is_placed(run, tmp_path, text, message):
    (tmp_path / "own.toml").write_text(text, "utf-8")
    status, _, err = run("freeplay --monsters own.toml")
    assert status == 1 and message in err


def test_a_wrong_call_is_told_so(run):
    assert run("freeplay --rules fathach blood-loss")[0] == 2
    assert run("freeplay --character nobody")[0] == 2
    assert run("freeplay --tables missing.csv")[0] == 1


def test_a_built_character_is_kept_and_can_lead_a_party(run):
    run("freeplay --rules fathach", "build new", "Una", "Thatcher", "even")
    _, out, _ = run("freeplay --rules fathach --character una --character fen --json --no-save")
    assert [event["who"] for event in named(events_in(out), "member_joined")] == ["una", "fen"]
    assert events_in(out)[-1]["open"] is True


def test_premise_rolls_one_on_each_line(run):
    _, out, _ = run("premise --seed 4 --times 20")
    assert len(set(out.splitlines())) == 20
    assert all(line.startswith("Summoned by ") for line in out.splitlines())
    assert not any(want in out for want in bundled_tables()["wants"])
    assert run("premise --seed 4")[1] == out.splitlines(keepends=True)[0]


def test_the_journals_tell_the_story_and_leave_out_the_menus(run):
    lines = ["scene The *cellar*", "<b>Damp</b>.", "fight", "back", "2", "Is it locked?", "likely"]
    lines += ["thread Who [knocks]?", "clock Dawn 4", "try stealth 2 to creep", "roll"]
    run("freeplay --character nora --seed 1 --save game.toml", *lines)
    for form in ("text", "markdown", "html", "lonelog"):
        _, journal, _ = run(f"replay game.toml --format {form}")
        assert journal.count("Damp") == journal.count("Is it locked") == 1
        assert "Never mind" not in journal and "What happens" not in journal
        assert form == "text" or "<b>Damp" not in journal
    assert "? Is it locked? (likely)\n-> " in journal
    assert "[Thread:Who (knocks)?|Open]\n[Clock:Dawn 0/4]\n@ Nora Quennell tries to" in journal


def test_the_recorded_game_is_its_script_typed_out(run):
    command, *lines = (ROOT / "saves/scripts/freeplay.txt").read_text("utf-8").splitlines()
    _, out, _ = run(f"{command.removeprefix('#')} --json --no-save", *lines)
    recorded = resume_game(ROOT / "saves/freeplay.toml")
    assert recorded.ending and told(events_in(out)) == told(recorded.events)
