import pytest

from engine.session.journals import SUFFIXES
from tests.support import game, horrorcraft
from tests.ui.pseudo import Terminal, needs_pty

STORY = """
[scenes.start]
text = [{ text = "GORY", tags = ["gore"], milder = "Mild" }, { text = "GORY too", tags = ["gore", "rot"] }]
choices = [{ label = "Wait", text = [{ text = "GORY again", tags = ["gore"] }] }]
"""


@pytest.fixture
def save(tmp_path, home):
    home.mkdir()
    (home / "settings.toml").write_text('format = 1\nveil = ["gore"]\nplain = true\n')
    played = game(STORY)
    played.answer("wait")
    played.save(tmp_path / "s.toml")
    return tmp_path / "s.toml"


@needs_pty
@pytest.mark.parametrize("flags", [[], *(["--format", format] for format in SUFFIXES)], ids=str)
def test_a_replay_at_a_terminal_is_veiled(save, flags):
    terminal = Terminal("replay", save, *flags)
    assert terminal.exit_status() == 0
    assert b"Mild" in terminal.output
    assert b"A passage is veiled" in terminal.output
    assert b"GORY" not in terminal.output


def test_a_piped_replay_is_veiled_but_a_journal_is_whole(save):
    assert "GORY" not in horrorcraft("replay", save).stdout
    assert "GORY" in horrorcraft("replay", save, "--format", "text").stdout


def test_nothing_that_looks_back_lifts_a_veil(save):
    shown = horrorcraft("resume", save, answers=["recap", "look", "why", "undo", "recap"]).stdout
    assert "Mild" in shown
    assert "GORY" not in shown


def test_a_difference_does_not_quote_a_tagged_passage(save):
    save.write_text(save.read_text("utf-8").replace("GORY again", "GORY still", 1), "utf-8")
    said = horrorcraft("replay", save, "--verify").stderr
    assert "a passage tagged gore" in said
    assert "GORY" not in said
