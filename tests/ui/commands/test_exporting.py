import pytest

from engine.session.journals import journal
from engine.ui.sitting import Sitting
from tests.support import doing


@pytest.fixture
def sitting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Sitting(doing(), None)


def test_export_writes_the_journal_to_the_file_named(sitting, tmp_path):
    done, question = sitting.respond('export Markdown "my game.md"')
    assert (done["event"], question["event"]) == ("exported", "question")
    written = (tmp_path / "my game.md").read_text("utf-8")
    assert written == journal(sitting.game.history, "markdown")


def test_with_no_file_it_is_named_after_the_game(sitting, tmp_path):
    sitting.respond("export html")
    assert (tmp_path / f"test-{sitting.game.history.id[:6]}.html").is_file()


def test_a_file_is_replaced_only_when_asked(sitting, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert "export text mine.txt!" in sitting.respond("export text mine.txt")[0]["reason"]
    assert (tmp_path / "mine.txt").read_text() == "mine"
    sitting.respond("export text mine.txt!")
    assert "Seed: 1" in (tmp_path / "mine.txt").read_text()


def test_a_save_is_never_replaced(sitting, tmp_path):
    sitting.game.save(tmp_path / "game.toml")
    assert "is a saved game" in sitting.respond("export text game.toml!")[0]["reason"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [("export", "lonelog"), ("export pdf", "lonelog"), ("export text .", "not a plain file")],
)
def test_what_cannot_be_exported_is_refused(sitting, line, reason):
    assert reason in sitting.respond(line)[0]["reason"]
