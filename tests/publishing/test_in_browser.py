import re
import subprocess
import sys
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest

from engine import resume_game
from engine.session.shelf import bundled, cover
from tests.publishing.playing import OPTIONS, autosave, begin, play_on, settle
from tests.publishing.unpacking import serving
from tests.support import ROOT, horrorcraft

# The size of each piece of bytecode that is kept. With `spoil`, each is first overwritten.
KEPT = """spoil => new Promise(done => {
  indexedDB.open("horrorcraft-compiled").onsuccess = ({ target: { result: database } }) => {
    const store = database.transaction("bytecode", "readwrite").objectStore("bytecode");
    const found = [];
    store.openCursor().onsuccess = ({ target: { result: cursor } }) => {
      if (!cursor) return done(found);
      const { bytecode, at } = cursor.value;
      if (spoil) cursor.update({ bytecode: bytecode.slice(9), at: 0 });
      found.push({ at, size: bytecode.byteLength });
      cursor.continue();
    };
  };
})"""


@pytest.fixture
def site(tmp_path):
    """A folder, its address on loopback, and the paths that have been asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with serving(partial(Handler, directory=tmp_path)) as address:
        yield tmp_path, address, asked


def test_everything_bundled_is_under_ten_megabytes(published):
    assert published("--all").stat().st_size < 10_000_000


@pytest.mark.parametrize("name", bundled())
def test_the_same_seed_and_answers_give_the_terminals_events(published, visit, tmp_path, name):
    page = visit(published("--all"))
    begin(page, cover(bundled()[name])["title"], seed=7)
    played = play_on(page, most=80)
    answers, setup = [turn.answer for turn in played.turns[1:]], played.setup
    flags = [f"--character={who}" for who in setup.characters]
    flags += [f"--difficulty={setup.difficulty}", "--seed=7", "--save", tmp_path / "game.toml"]
    finished = horrorcraft("play", name, "--json", *flags, answers=answers)
    assert finished.returncode == 0 and len(answers) > 5, finished.stderr
    assert list(played.events()) == list(resume_game(tmp_path / "game.toml").history.events())


_PASTE = """(line, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  line.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_free_play_has_what_it_needs(published, visit):
    page = visit(published("--all"))
    begin(page, "free play")
    page.fill("#line", "/roll 2d6")
    page.press("#line", "Enter")
    settle(page)
    assert "2d6" in page.inner_text("#story")
    while page.locator(OPTIONS).count() and page.get_attribute("#typing", "class") != "open":
        page.locator(OPTIONS).first.click()
        settle(page)
    page.eval_on_selector("#line", _PASTE, "The gate is open.\n\nNobody has\ncome in.")
    page.press("#line", "Enter")
    settle(page)
    answers = [turn.answer for turn in autosave(page).turns]
    assert answers[-1] == "The gate is open.\n\nNobody has come in."


def test_an_unpacked_zip_plays_from_a_server_and_can_ask_it_nothing(published, chromium, site):
    folder, address, asked = site
    with zipfile.ZipFile(published("night-ferry", name="game.zip")) as archive:
        archive.extractall(folder)
    with chromium.new_context() as context:
        context.set_default_timeout(120_000)
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.goto(address)
        begin(page)
        assert len(play_on(page, most=5).turns) == 6
        assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [address]
        refused = page.evaluate(
            """async address => {
              const loaded = (tag, keys) => new Promise((onload, onerror) =>
                document.body.append(Object.assign(document.createElement(tag), keys, { onload, onerror })));
              const tries = [fetch(address), import(address), loaded("img", { src: address }),
                loaded("link", { rel: "stylesheet", href: address }), new FontFace("a", `url(${address})`).load()];
              return (await Promise.allSettled(tries)).map(each => each.status);
            }""",
            f"{address}index.html",
        )
    assert set(refused) == {"rejected"} and asked == ["/"]


@pytest.mark.parametrize("allowed", ["allow-scripts", "allow-scripts allow-same-origin"])
def test_it_plays_in_a_sandboxed_frame(published, visit, site, allowed):
    folder, address, _ = site
    (folder / "game.html").write_bytes(published("night-ferry").read_bytes())
    frame = f'<iframe sandbox="{allowed}" src="game.html" width="900" height="600"></iframe>'
    (folder / "index.html").write_text(f'<!DOCTYPE html><link rel="icon" href="data:,">{frame}')
    game = visit(address).frames[1]
    begin(game)
    before = game.inner_text("#story")
    game.locator("#question button.option").first.click()
    settle(game)
    assert len(game.inner_text("#story")) > len(before)
    assert bool(game.inner_text("#unsaved")) == ("same-origin" not in allowed)


def test_bytecode_is_kept_used_and_made_again_if_damaged(published, visit):
    page = visit(published("night-ferry"))

    def kept(since=0):
        for _ in range(600):
            if (found := page.evaluate(KEPT, False)) and found[0]["at"] > since:
                return found
            page.wait_for_timeout(200)
        raise AssertionError("no bytecode was kept")

    settle(page)
    [first] = kept()
    # A start that did not use it would compile it all again, and keep that.
    page.reload()
    settle(page)
    page.wait_for_timeout(3000)
    assert kept() == [first]
    page.evaluate(KEPT, True)
    page.reload()
    settle(page)
    assert kept()[0]["size"] == first["size"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (partial(re.sub, r'(data-part="wasm">.{99}).{8}', r"\1"), "could not start"),
        (partial(re.sub, r'(data-part="python">.{99}).{8}', r"\1"), "could not start"),
    ],
)
def test_a_damaged_file_says_so(published, chromium, tmp_path, damage, message):
    path = tmp_path / "damaged.html"
    path.write_text(damage(published("night-ferry").read_text("utf-8")), "utf-8")
    with chromium.new_page() as page:
        page.goto(path.as_uri())
        assert message in page.inner_text("#starting .alert", timeout=120_000)


def test_the_wheel_publishes_a_page_that_plays(runtime, visit, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    command = ["publish", "annealing", "-o", "game.html", "--runtime", runtime]
    finished = horrorcraft(*command, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path / "site")})
    assert finished.returncode == 0, finished.stderr
    page = visit(tmp_path / "game.html")
    assert "Permission is hereby granted" in page.locator(".licence").first.text_content()
    begin(page)
    assert len(play_on(page, most=3).turns) == 4
