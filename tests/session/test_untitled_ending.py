import pytest

from tests.support import horrorcraft, source

BODY = """
[scenes.start]
choices = [{ id = "go", label = "Go", goto = "butler-did-it" }]
[scenes.butler-did-it]
ending = "victory"
"""


@pytest.mark.parametrize("journal", ["text", "markdown", "html", "lonelog"])
def test_its_id_is_not_shown(tmp_path, journal):
    story, save = tmp_path / "story.toml", tmp_path / "save.toml"
    story.write_text(source(BODY))
    shown = horrorcraft(
        "play", story, "--save", save, answers=["go", "endings", "recap", "map", "saves"]
    )
    assert "The end (victory)." in shown.stdout
    assert "An untitled ending" in shown.stdout
    written = horrorcraft("replay", save, "--format", journal)
    assert "The end" in written.stdout
    assert "butler" not in shown.stdout + written.stdout
