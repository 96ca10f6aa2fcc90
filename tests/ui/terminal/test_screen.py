import re
import signal

import pytest

from engine import resume_game
from tests.controller.test_views import MOVING
from tests.support import ROOT, source
from tests.ui.pseudo import DOWN, ENTER, UP, Terminal, needs_pty

pytestmark = [needs_pty, pytest.mark.slow]

STORY = f"""
[scenes.start]
title = "The yard"
text = "Snow has drifted against the door of the ice house, and *nobody* has come to clear it away."
choices = [
  {{ id = "wait", label = "Wait a while", text = "Nothing stirs." }},
  {{ id = "force", label = "Force the door", check = {{ skill = "athletics", target = 3 }} }},
  {{ id = "boy", label = "Save the boy", do = ["madden(2, resist=false)"] }},
  {{ id = "in", label = "Climb the stairs", goto = "stairs" }},
  {{ id = "home", label = "Go home", goto = "home" }},
  {{ id = "bad", label = "Divide", do = ["xp(1 // (injury - 1))"] }},
]
[scenes.stairs]
text = {[f"Stair {n}." for n in range(1, 21)]}
choices = [{{ id = "home", label = "Go home", goto = "home" }}]
[scenes.home]
title = "Home"
ending = "survival"
"""
BAR = "Ada  Injury 1 ○  Madness 1 ○"


@pytest.fixture
def play(tmp_path):
    path = tmp_path / "yard.toml"
    path.write_text(source(STORY), "utf-8")
    return lambda *flags, **keys: Terminal("play", path, "--seed", 1, *flags, **keys)


def saved_answers(home):
    [save] = (home / "saves").glob("*.toml")
    return [turn.answer for turn in resume_game(save).turns[1:]]


def test_an_answer_is_a_number_the_arrow_keys_or_a_few_words(play, home):
    terminal = play("--dice", "6 4 1 1 1").shows("2. Force the door  46%", BAR)
    terminal.type("1", "› Wait a while", "Nothing stirs.", BAR)
    terminal.press(DOWN * 3 + UP, "› 2. Force the door")
    terminal.press(ENTER, "Ada's Athletics [6! 4 1] 4. Critical success: needed 3, got 4.", BAR)
    terminal.press("save boy", "› 3. Save the boy")
    terminal.press(ENTER, "Madness 2 ●○")
    assert terminal.exit_status("quit\r") == 0
    assert saved_answers(home) == ["wait", "force", "boy"]
    # The options are rubbed out once answered, and the screen is never taken over.
    assert "Climb the stairs" not in terminal.text
    assert b"\x1b[?1049h" not in terminal.output


def test_verbose_brings_back_every_line_and_is_remembered(play):
    every_line = ("Ada's Athletics [6!][4][1] 4 successes (untrained 3)\n", "Critical success")
    terminal = play("--dice", "6 4 1").shows(BAR).type("verbose", "every line", BAR)
    assert terminal.type("force", *every_line).exit_status("quit\r") == 0
    terminal = play("--dice", "6 4 1 6 4 1").shows(BAR).type("force", *every_line, BAR)
    terminal.type("verbose off", "in brief", BAR).type("force", "[6! 4 1] 4. Critical")


def test_a_slip_changes_nothing_and_tab_and_the_history_save_typing(play, home):
    terminal = play().shows(BAR)
    terminal.type("froce", "Did you mean 'force'")
    terminal.press("inv\t", "> inventory")
    terminal.press(ENTER, "Ada carries", BAR, gone="Did you mean")
    terminal.press(UP, "Ada carries", "> inventory")
    terminal.press(UP, "> froce")
    terminal.press("\x15rules fle\t", "> rules fleeing")
    terminal.press("\x15cli\t", "› 4. Climb", "> Climb the stairs")
    assert terminal.exit_status("\x15\x04") == 0
    assert saved_answers(home) == []


def test_a_long_passage_waits_to_be_read_and_typing_skips_the_wait(play):
    terminal = play().shows(BAR).type("4", "Stair 1.", "More")
    assert "Stair 20." not in terminal.text
    terminal.press(" ", "Stair 12.", "More").press(ENTER, "Stair 20.", "1. Go home")
    terminal.type("undo", "Taken back", "Climb the stairs", BAR).type("4", "Stair 1.", "More")
    terminal.type("1", "The end: Home")


def test_the_story_is_wrapped_again_after_a_resize_and_the_typing_is_kept(play):
    terminal = play(columns=200).shows("to clear it\naway.", BAR).press("wai", "> wai")
    terminal.resize(40, 24).shows("against the door of\nthe ice house", "> wai", BAR)
    assert terminal.text.count("Wait a while") == 1
    terminal.type("t", "Nothing stirs.")


def test_in_a_tiny_window_the_options_scroll(play):
    play(columns=20, rows=4).shows("More").press("divide", "› 6. Divide", "> divide")


def test_an_authors_fault_is_shown_and_the_game_goes_on(play, home):
    terminal = play(columns=200).shows(BAR).type("divide", "yard.toml:", "as it was before", BAR)
    terminal.type("1", "Nothing stirs.", BAR)
    assert saved_answers(home) == ["wait"]


def test_an_ending_has_a_summary_and_a_way_back_out_and_round_again(
    play, home, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    terminal = play(rows=40, PYTHONPATH=str(ROOT)).shows(BAR)
    terminal.type("5", "The end: Home", "1 choice, 2 of 3 scenes", "1 of 1", "What now?")
    terminal.type("undo", "Taken back: Go home", "Snow has drifted", "6. Divide", gone="What now?")
    terminal.type("5", "What now?").type("export", "In what form?").press(ENTER, "The journal is")
    [journal] = tmp_path.glob("*.md")
    assert "Go home" in journal.read_text("utf-8")
    terminal.type("again", "Which difficulty?").type("action", "› Action", "TEST", "6. Divide")
    assert terminal.exit_status("quit\r") == 0
    games = [resume_game(save) for save in (home / "saves").glob("*.toml")]
    assert {(g.ending, g.history.setup.difficulty) for g in games} == {
        ("home", ""),
        (None, "action"),
    }


@pytest.mark.parametrize("how", ["\x03", "\x04", "SIGTERM", "closed"])
def test_however_the_player_leaves_nothing_is_lost(play, home, how):
    terminal = play(columns=200).shows(BAR).type("1", "Nothing stirs.", BAR)
    if how == "closed":
        terminal.child.ptyproc.fileobj.close()
        assert terminal.child.wait() in (0, 128 + signal.SIGHUP)
    else:
        if how == "SIGTERM":
            terminal.child.kill(signal.SIGTERM)
        assert terminal.exit_status(how * (len(how) == 1)) == (143 if how == "SIGTERM" else 0)
        [save] = (home / "saves").glob("*.toml")
        assert f"Saved in {save}\nTo go on: horrorcraft resume {save.stem}" in terminal.text
    assert saved_answers(home) == ["wait"]


@pytest.mark.parametrize(("flags", "env"), [(["--plain"], {}), ([], {"TERM": "dumb"})])
def test_plain_mode_draws_nothing_and_echoes_nothing(play, flags, env):
    terminal = play(*flags, **env).shows("6. Divide").type("a while", "Nothing stirs.", "6. Divide")
    assert terminal.exit_status("\x04") == 0
    assert "has come to\nclear it away." in terminal.output.decode().replace("\r", "")
    assert terminal.output.isascii()
    assert b"\x1b" not in terminal.output
    assert terminal.output.count(b"Wait a while") == terminal.output.count(b"1. Wait a while") == 2


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_takes_the_colour_and_leaves_the_emphasis(play, no_color):
    terminal = play(NO_COLOR=no_color).shows(BAR)
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert any(cell.fg != "default" for cell in cells) is not bool(no_color)
    assert all(cell.bg == "default" for cell in cells)
    assert "".join(cell.data for cell in cells if cell.italics) == "nobody"


def test_the_menu_starts_a_game_and_then_continues_it(home):
    terminal = Terminal().shows("› 1. The Night Ferry", "Horrorcraft, about", "warnings:", "Quit")
    terminal.press(ENTER, "Content warnings: deep water", "Who will you play?")
    terminal.type("yusuf", "Which difficulty?").press(DOWN + ENTER, "Cockle Hard", "Injury 1")
    assert terminal.exit_status("\x03") == 0
    [save] = (home / "saves").glob("*.toml")
    setup = resume_game(save).history.setup
    assert (setup.characters, setup.difficulty) == (["yusuf"], "action")
    terminal = Terminal().shows("›  1. Continue  The Night Ferry; Yusuf Warsame; Cockle Hard")
    terminal.press(ENTER, "the story so far", "Jump for it", "Yusuf Warsame  Injury 1")
    assert not re.search("Traceback|WARNING", terminal.output.decode())


def test_a_tell_stays_in_sight_until_its_move_is_made(tmp_path):
    path = tmp_path / "dog.toml"
    path.write_text(source(MOVING), "utf-8")
    terminal = Terminal("play", path, "--seed", 1).shows("Facing: The dog.", BAR)
    assert terminal.text.count("He crouches.") == 1
    terminal.type("help", "More").press("\x1b", "He crouches.", "Facing", BAR, gone="More")
    assert terminal.text.count("He crouches.") == 1
    assert "Stop playing\n\nHe crouches.\n\nAda's turn" in terminal.text


def test_a_pasted_passage_keeps_its_paragraphs_and_is_shown_once(home):
    terminal = Terminal("freeplay", "--character", "nora", "--seed", 1).shows("What happens?")
    terminal.press("\x1b[200~The door\rgives.\r\rIt is dark.\x1b[201~", "It is dark.")
    terminal.press(ENTER, "It is dark.", gone="For a start")
    assert terminal.exit_status("quit\r") == 0
    assert saved_answers(home) == ["The door gives.\n\nIt is dark."]
    assert terminal.text.count("It is dark.") == 1
