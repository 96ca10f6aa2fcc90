"""The page in Chromium. A start is slow, so each test goes a long way in one visit."""

import json

import pytest

from engine import resume_game
from engine.session.saves.reader import read_save
from tests.publishing.playing import OPTIONS, autosave, begin, play_on, settle
from tests.support import ROOT, source
from tests.ui.web.tabs import CELLAR

PHONE = {"width": 360, "height": 740}
TOPICS = ("sheet", "inventory", "clues", "map", "why", "rules", "journal", "saves", "settings")
HOSTILE = "</script><img src=x onerror=alert(1)><b id=planted>&amp;"


@pytest.fixture(scope="session")
def cellar(published, tmp_path_factory):
    path = tmp_path_factory.mktemp("cellar") / "cellar.toml"
    path.write_text(source(CELLAR, about='id = "cellar"'))
    return published(path)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def key(page, *keys):
    for each in keys:
        page.keyboard.press(each)
        settle(page)


def enter(page, line):
    page.fill("#line", line)
    page.press("#line", "Enter")
    settle(page)


def panel(page, topic):
    """Even on a phone, where most of the buttons are in the drawer."""
    if not page.is_visible("#drawer"):
        press(page, "Sheet")
    page.click(f"#tabs [data-topic={topic}]")
    settle(page)


def downloaded(page, name, path):
    with page.expect_download() as caught:
        press(page, name)
    caught.value.save_as(path)
    return path


def upload(page, path):
    with page.expect_file_chooser() as caught:
        press(page, "Upload")
    caught.value.set_files(path)


def answers(history):
    return [turn.answer for turn in history.turns[1:]]


def flaws(page):
    """What axe-core finds, and whether the page is wider than the window."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0")
    found = page.evaluate("axe.run().then(({ violations }) => violations)")
    spills = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(v["id"], node["html"]) for v in found for node in v["nodes"]] + ["spills"] * spills


@pytest.mark.parametrize(
    "looks", [{"viewport": PHONE, "color_scheme": "dark"}, {"color_scheme": "light"}]
)
def test_a_whole_game_has_nothing_for_axe_to_find(published, visit, tmp_path, looks):
    page = visit(published("night-ferry"), reduced_motion="reduce", **looks)
    assert "deep water" in page.inner_text("main")
    settle(page)
    assert not flaws(page)
    begin(page, seed=3)
    assert not flaws(page)
    for _ in range(30):
        if not page.locator(".foes").count():
            page.locator(OPTIONS).first.click()
            settle(page)
    assert page.locator(".foes").count() and not flaws(page)
    assert play_on(page).state["ending"] and page.is_visible(".ending")
    assert not flaws(page)
    for topic in TOPICS:
        panel(page, topic)
        assert page.inner_text("#panel") and not flaws(page), topic
    panel(page, "journal")
    assert "Cockle Hard" in downloaded(page, "Web page", tmp_path / "j.html").read_text("utf-8")


def test_the_keyboard_alone_plays_and_a_reload_in_a_fight_carries_on(cellar, visit):
    page = visit(cellar)
    settle(page)
    key(page, "Tab", "Enter", "1", "2")
    assert page.evaluate("document.activeElement.id") == "line"
    key(page, "7", "Enter", "/", "Escape", "3")
    assert "It says 7" in page.get_by_role("log").inner_text()
    assert page.evaluate("document.activeElement.id") == "question"
    key(page, "Tab", "Enter")
    before = [page.inner_text(part) for part in ("#question", "#standing")]
    assert "Rat" in before[1] and len(answers(autosave(page))) == 4
    page.reload()
    page.wait_for_selector(OPTIONS)
    settle(page)
    assert [page.inner_text(part) for part in ("#question", "#standing")] == before
    assert "It says 7" in page.inner_text("main")
    assert "It says 7" not in page.get_by_role("log").inner_text()
    press(page, "Undo")
    assert answers(autosave(page)) == ["speak", "7", "down"]


def test_a_save_goes_to_the_terminal_and_comes_back_as_a_replay(cellar, visit, tmp_path):
    page = visit(cellar, viewport=PHONE, reduced_motion="reduce")
    begin(page)
    press(page, "Climb")
    panel(page, "saves")
    path = downloaded(page, "Download this game", tmp_path / "game.toml")
    game = resume_game(path)
    game.answer("speak")
    game.answer("owl")
    game.save(path)
    (tmp_path / "half.toml").write_bytes(path.read_bytes()[:900])
    upload(page, tmp_path / "half.toml")
    page.get_by_text("half.toml").filter(has_text="cut short").wait_for()
    upload(page, path)
    page.get_by_text("Answer 3 of 3").wait_for()
    assert "It says owl" in page.inner_text("main") and not flaws(page)
    key(page, "ArrowLeft")
    press(page, "Take over")
    enter(page, "bat")
    assert answers(autosave(page)) == ["climb", "speak", "bat"]
    panel(page, "saves")
    kept = page.get_by_role("group", name="Test: game")
    kept.get_by_role("button", name="Delete").click()
    press(page, "Delete for good?")
    assert not kept.count() and page.get_by_role("button", name="Replay").count() == 1


def test_two_tabs_do_not_overwrite_each_other(cellar, visit):
    page = visit(cellar)
    begin(page)
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "Continue")
    press(page, "Climb")
    press(other, "Leave")
    assert "Another tab" in other.inner_text("main")
    assert (answers(autosave(page)), answers(autosave(other))) == (["climb"], ["leave"])
    # Two writes in the same instant, with no request between them to learn of the other.
    kept = page.evaluate("""async () => {
      const { Storage } = await import("page/storage.js");
      await Promise.all(["a", "b"].map(text => new Storage().write({ name: "saves/x", text })));
      const all = await new Storage().changes();
      return all.filter(({ name }) => name.startsWith("saves/x")).map(({ text }) => text);
    }""")
    assert sorted(kept) == ["a", "b"]


def test_where_nothing_is_stored_the_page_says_so_and_offers_the_download(cellar, visit, tmp_path):
    (tmp_path / "game.html").write_bytes(cellar.read_bytes())
    (tmp_path / "host.html").write_text(
        '<iframe src="game.html" sandbox="allow-scripts allow-downloads" width=900 height=650>'
    )
    page = visit(tmp_path / "host.html")
    frame = page.frames[1]
    frame.get_by_text("This browser is not storing").wait_for()
    press(frame, "Begin")
    press(frame, "Balanced")
    press(frame, "Speak")
    enter(frame, "owl")
    with page.expect_download() as caught:
        press(frame, "Download the game")
    assert answers(read_save(caught.value.path())) == ["speak", "owl"]


def test_a_full_disk_is_told_and_the_game_is_stored_once_there_is_room(cellar, visit):
    page = visit(cellar)
    begin(page)
    page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    press(page, "Climb")
    assert "not storing" in page.inner_text("#unsaved") and answers(autosave(page)) == []
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    press(page, "Leave")
    assert not page.inner_text("#unsaved") and answers(autosave(page)) == ["climb", "leave"]


def test_nobodys_text_is_markup(published, visit, tmp_path):
    text = json.dumps(HOSTILE)
    story = source(CELLAR, about=f"blurb = {text}\nauthor = {text}\nwarnings = [{text}]")
    for words in ("Test", "Ada", "The hall", "It is *dark*.", "Climb", "Lamp oil", "Daylight"):
        story = story.replace(f'"{words}"', text)
    (tmp_path / "hostile.toml").write_text(story)
    page = visit(published(tmp_path / "hostile.toml"))

    def is_text(where):
        return HOSTILE in page.text_content(where) and not page.locator("img, #planted").count()

    assert is_text("#cover") and page.title() == HOSTILE
    begin(page)
    assert is_text("#story") and is_text("#question") and is_text("#standing")
    press(page, "Speak")
    enter(page, f"owl {HOSTILE}")
    enter(page, f"note {HOSTILE}")
    assert page.inner_text("#story").count(f"owl {HOSTILE}") == 2
    for topic in ("sheet", "map", "journal"):
        panel(page, topic)
        assert is_text("#panel")
    panel(page, "saves")
    upload(page, downloaded(page, "Download this game", tmp_path / "<b id=planted>.toml"))
    page.get_by_text("Answer 2 of 2").wait_for()
    assert is_text("#story") and is_text("#question")
