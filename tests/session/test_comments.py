import tomllib

import pytest

from engine import load_adventure, resume_game
from engine.adventure.source.positions import without_comments
from engine.session.shelf import bundled
from tests.support import ROOT, game

STORY = """
# SECRET: the butler
[scenes.start] # SECRET "with a quote
text = ["Room #1", 'Room #2', '''it's
# three''', \"\"\"a \\" "
# four\"\"\"\"] # SECRET isn't kept
choices = [
  # SECRET
  { label = "Go", do = "n = 1 // n" },
]
[vars]
n = 0 #SECRET"""


def test_a_save_has_no_comments_and_its_faults_keep_their_place(tmp_path):
    played = game(STORY)
    played.save(tmp_path / "s.toml")
    assert "SECRET" not in (tmp_path / "s.toml").read_text("utf-8")
    resumed = resume_game(tmp_path / "s.toml")
    assert tomllib.loads(resumed.history.files["test.toml"]) == tomllib.loads(
        played.adventure.sources.texts["test.toml"]
    )
    places = []
    for each in (played, resumed):
        with pytest.raises(Exception, match=r"test.toml:\d+:\d+") as caught:
            each.answer("go")
        places.append(str(caught.value))
    assert places[0] == places[1]


@pytest.mark.parametrize("name", bundled())
def test_only_comments_are_left_out(name):
    for text in load_adventure(name).sources.texts.values():
        bare = without_comments(text)
        assert (tomllib.loads(bare), bare.count("\n")) == (tomllib.loads(text), text.count("\n"))


def test_an_old_save_loses_its_comments_when_it_is_written_again(tmp_path):
    old = (ROOT / "tests/frozen/save-1-horrorcraft.toml").read_text("utf-8")
    commented = old.replace("\n[adventure]\n", "\n[adventure] # SECRET\n")
    assert commented != old
    (tmp_path / "s.toml").write_text(commented, "utf-8")
    resume_game(tmp_path / "s.toml").save(tmp_path / "again.toml")
    assert "SECRET" not in (tmp_path / "again.toml").read_text("utf-8")
