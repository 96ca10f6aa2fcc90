import pytest

from engine.session.journals import journal
from tests.support import controlling, doing


@pytest.fixture
def controller(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return controlling(doing())


def test_export_writes_the_journal_to_the_file_named(controller, tmp_path):
    done, question = controller.respond('export Markdown "my game.md"')
    assert (done["event"], question["event"]) == ("exported", "question")
    written = (tmp_path / "my game.md").read_text("utf-8")
    assert written == journal(controller.game.history, "markdown")


def test_with_no_file_it_is_named_after_the_game(controller, tmp_path):
    controller.respond("export html")
    assert (tmp_path / f"test-{controller.game.history.id[:6]}.html").is_file()


def test_a_file_is_replaced_only_when_asked(controller, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert "export text mine.txt!" in controller.respond("export text mine.txt")[0]["reason"]
    assert (tmp_path / "mine.txt").read_text() == "mine"
    controller.respond("export text mine.txt!")
    assert "Seed: 1" in (tmp_path / "mine.txt").read_text()


def test_a_save_is_never_replaced(controller, tmp_path):
    controller.game.save(tmp_path / "game.toml")
    assert "is a saved game" in controller.respond("export text game.toml!")[0]["reason"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [("export", "lonelog"), ("export pdf", "lonelog"), ("export text .", "not a plain file")],
)
def test_what_cannot_be_exported_is_refused(controller, line, reason):
    assert reason in controller.respond(line)[0]["reason"]
