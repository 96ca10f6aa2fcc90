import json

import pytest

from engine.controller.commands import COMMANDS
from engine.session.profile.settings import read_settings
from tests.support import ROOT

MORGUE = r"""
[scenes.start]
text = [
  "The sheet is drawn back.",
  { tags = ["gore"], text = "Entrails.\n\nMore entrails.", milder = "It is bad." },
  { tags = ["body-horror"], text = "It grows.\n\nIt grows more." },
  { tags = ["spiders"], text = "A spider." },
  { hint = true, text = "Type a number." },
]
choices = [{ label = "Wait" }]
"""
VEILED = "It is bad.\n\nA passage is veiled: body-horror.\n\nA spider."


def test_format_1_settings_are_read(seat):
    seat.install("settings-1.toml", "settings.toml")
    found = read_settings()
    assert found.veil == ("gore", "Body horror")
    assert (found.plain, found.paging, found.hints) == (True, False, False)


def test_the_verbose_command_changes_only_its_own_setting(seat):
    seat.install("settings-1.toml", "settings.toml")
    assert not read_settings().verbose
    said = seat.run("play", seat.adventure(MORGUE), answers=["verbose off", "verbose", "verbose 2"])
    assert "'on' or 'off'" in said
    assert (read_settings().verbose, read_settings().veil) == (True, ("gore", "Body horror"))


def test_veils_hold_in_play_look_recap_and_resume(seat):
    seat.install("settings-1.toml", "settings.toml")
    said = seat.run("play", seat.adventure(MORGUE), answers=["look", "recap"]) + seat.run("resume")
    assert said.count(VEILED) == 4
    assert not any(words in said for words in ("ntrails", "It grows", "Type a number."))


def test_json_is_not_veiled_and_resumes_at_the_question(seat):
    seat.install("settings-1.toml", "settings.toml")
    assert "Entrails." in seat.run("play", seat.adventure(MORGUE), "--json")
    assert json.loads(seat.run("resume", "--json"))["event"] == "question"


def test_json_is_not_veiled_by_the_veil_command_either(seat):
    said = seat.run("play", seat.adventure(MORGUE), "--json", answers=["veil gore", "look"])
    assert said.count('"text": "Entrails."') == 2
    assert read_settings().veil == ("gore",)


def test_faulty_settings_leave_no_save_of_a_game_that_never_began(seat, monkeypatch):
    monkeypatch.setattr("engine.cli.launch.at_terminal", lambda: True)
    seat.home.mkdir(exist_ok=True)
    (seat.home / "settings.toml").write_text("plain = 3", "utf-8")
    assert "Saved in" not in seat.run("play", seat.adventure(MORGUE), status=1)
    assert not list(seat.home.glob("saves/*.toml"))


def test_the_veil_command_changes_the_file_and_keeps_the_rest_of_it(seat):
    path = seat.install("settings-1.toml", "settings.toml")
    answers = ["veil spidres", "veil spiders", "veil gore off", "look"]
    said = seat.run("play", seat.adventure(MORGUE), answers=answers)
    assert "did you mean 'spiders'?" in said
    assert (
        "More entrails.\n\nA passage is veiled: body-horror.\nA passage is veiled: spiders" in said
    )
    assert (read_settings().veil, read_settings().hints) == (("Body horror", "spiders"), False)
    assert "# Not before bed." in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nveils = ["gore"]', "settings.toml:2:1: there is no setting 'veils'; did you mean"),
        ("veil = [1]", "settings.toml:1:1: 'veil' is a list of tags"),
        ('hints = "no"', "settings.toml:1:1: 'hints' is true or false"),
        ("veil = gore", "settings.toml:1:8: words must be in quotes"),
    ],
)
def test_faulty_settings_stop_the_game_before_anything_is_shown(seat, text, message):
    seat.home.mkdir()
    (seat.home / "settings.toml").write_text(text)
    said = seat.run("play", seat.adventure(MORGUE), status=1)
    assert message in said
    assert "The sheet" not in said


def test_the_manual_has_every_command_and_its_examples_work(seat):
    playing, characters = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("playing.md", "characters.md")
    )
    assert [c.name for c in COMMANDS if f"`{c.name}" not in playing] == []
    settings, ada = (page.split("```toml")[1].split("```")[0] for page in (playing, characters))
    seat.home.mkdir()
    (seat.home / "settings.toml").write_text(settings)
    said = seat.run("play", seat.adventure(MORGUE), "--character", seat.write(ada))
    assert "You play Ada Marsh" in said
    assert VEILED in said
