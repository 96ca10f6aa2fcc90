import os
import re
import subprocess
import sys
import zipfile
from base64 import b64decode
from importlib.metadata import distribution
from pathlib import Path

import html5lib
import pytest

from engine import load_adventure
from engine.publishing.imports import imported
from engine.publishing.stories import edition_of
from engine.session.shelf import bundled, load_texts
from tests.publishing.unpacking import edition, extracted, files, parts
from tests.support import ROOT, source

pytestmark = pytest.mark.slow

END = '[scenes.start]\nending = "survival"\n'


@pytest.fixture
def run(publish, toy):
    return lambda *arguments: publish(*arguments, "--runtime", toy)


def written(name="tale.toml", body=END, title='"Test"', **keys):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(source(body, **keys).replace('"Test"', title), "utf-8")
    return name


def markup(name):
    """Without the long runs of base64, which are slow to parse."""
    text = re.sub(r"[\w+/]{1000,}", "", Path(name).read_text("utf-8"))
    return html5lib.parse(text, namespaceHTMLElements=False)


def test_a_page_holds_its_adventure_and_the_runtime(run, toy):
    status, said = run("false-spring", "-o", "game.html")
    assert status == 0 and said.startswith("Wrote game.html")
    assert edition("game.html") == edition_of([load_adventure("false-spring")])
    [story] = edition("game.html").stories
    assert (story.name, load_texts(story.files).title) == ("false-spring", "False Spring")
    assert parts("game.html")["wasm"] == (toy / "pyodide.asm.wasm").read_bytes()


def test_all_has_each_adventure_once_and_free_play(run):
    assert run(written(), "annealing", "--all", "--title", "Box", "-o", "all.html")[0] == 0
    made = edition("all.html")
    assert sorted(story.name for story in made.stories) == sorted(["tale", *bundled()])
    assert (made.title, made.freeplay, made.stories[0].name) == ("Box", True, "tale")


def test_the_errors_of_every_adventure_are_given_and_nothing_is_written(run):
    broken = written("broken.toml", '[scenes.start]\ngoto = "nowhere"')
    failing = written("failing.toml", END + '[tests.wrong]\nroute = []\nexpect = "1 == 2"')
    status, said = run(broken, failing, "absent", "annealing", "-o", "game.html")
    assert status == 1 and not Path("game.html").exists()
    assert re.search(
        r"broken.toml:\d+.*nowhere.*\nfailing.toml:\d+.*wrong.*\nabsent: no such", said
    )


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [(["-o", "game.html"], "--all"), (["annealing", "-o", "game.pdf"], ".zip")],
)
def test_a_wrong_call(run, arguments, cure):
    status, said = run(*arguments)
    assert status == 2 and cure in said and not os.listdir()


def test_adventures_that_would_share_saves_are_refused(run):
    status, said = run(written("a/tale.toml"), written("b/tale.toml"), "-o", "game.html")
    assert status == 2 and "its own id" in said
    assert run("a/tale.toml", written("b/tale.toml", about='id = "b"'), "-o", "game.html")[0] == 0
    assert len({story.name for story in edition("game.html").stories}) == 2


@pytest.mark.parametrize("name", ["game.html", "game.zip"])
def test_it_replaces_a_page_unasked_and_nothing_else(run, name):
    Path(name).write_text("mine")
    status, said = run(written(), "-o", name)
    assert status == 1 and "--overwrite" in said and Path(name).read_text() == "mine"
    assert run("tale.toml", "-o", name, "--overwrite")[0] == 0
    first = Path(name).read_bytes()
    assert run("annealing", "-o", name)[0] == 0
    assert Path(name).read_bytes() != first


def test_a_zip_holds_the_same_page_as_its_index(run):
    run(written(), "-o", "game.html")
    run("tale.toml", "-o", "game.zip")
    with zipfile.ZipFile("game.zip") as archive:
        assert archive.namelist() == ["index.html"]
        assert archive.read("index.html") == Path("game.html").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_comment_or_path_of_the_authors_goes_in(run, encoding):
    svg = (
        '{0}<svg xmlns="http://www.w3.org/2000/svg">{0}<text><![CDATA[<!-- é -->]]></text></svg>{0}'
    )
    body = '# BUTLER\n[scenes.start] # BUTLER\ntext = [{ image = "map.svg", text = "Room #1" }]\nending = "survival"'
    written("tale/adventure.toml", body, about='include = ["more.toml"]')
    Path("tale/more.toml").write_text("[vars] # BUTLER\nn = 0")
    Path("tale/map.svg").write_text(svg.format("<!-- BUTLER -->"), encoding)
    Path("tale/notes.txt").write_text("BUTLER")
    assert run(Path("tale").resolve(), "-o", "game.html")[0] == 0
    for data in (Path("game.html").read_bytes(), *parts("game.html").values()):
        assert b"BUTLER" not in data and os.getcwdb() not in data
    [story] = edition("game.html").stories
    assert "Room #1" in story.files["adventure.toml"]
    assert story.pictures == {"map.svg": ("image/svg+xml", svg.format("").encode(encoding))}


def test_the_digest_follows_the_story_and_the_id_does_not(run):
    def story(body):
        return edition_of([load_adventure(written(body=body))]).stories[0]

    first, edited = story(END), story(END + 'text = "New."')
    assert first == story(END) and first.id == edited.id and first.digest != edited.digest


def test_an_authors_text_is_never_markup(run):
    evil = "'</title></script><b id=evil>'"
    run(written(title=evil, about=f"blurb = {evil}\nwarnings = [{evil}]"), "-o", "game.html")
    tree = markup("game.html")
    assert tree.findtext(".//title") == evil[1:-1] and tree.find(".//*[@id='evil']") is None


def test_the_policy_allows_no_host_and_modules_name_each_other_by_the_map(run):
    run(written(), "-o", "game.html")
    page = Path("game.html").read_text("utf-8")
    meta = markup("game.html").find("head/meta[@http-equiv='Content-Security-Policy']")
    rules = {name: allowed for name, *allowed in map(str.split, meta.get("content").split(";"))}
    assert rules["default-src"] == rules["form-action"] == rules["base-uri"] == ["'none'"]
    allowed = {each for rule in rules.values() for each in rule if not each.startswith("'sha256-")}
    assert allowed == {"'none'", "'wasm-unsafe-eval'", "'unsafe-inline'", "data:", "blob:"}
    modules = dict(re.findall(r'"(page/[^"]+)": "data:text/javascript;base64,([^"]*)"', page))
    wanted = {
        n for m in modules.values() for n in re.findall(r'from "(.*)";', b64decode(m).decode())
    }
    assert "page/runtime.js" in wanted and wanted <= set(modules)


def test_the_packages_in_the_page_have_their_licences_there(run):
    run(written(), "-o", "game.html")
    tops = {name.partition("/")[0] for name in files("game.html", "python")}
    assert {"attr", "attrs", "tomli", "transitions", "six.py", "re.py"} <= tops
    shown = " ".join("".join(markup("game.html").itertext()).split())
    assert " ".join((ROOT / "LICENSE").read_text("utf-8").split()) in shown
    for name in ("attrs", "tomli", "transitions", "six"):
        [licence] = (file for file in distribution(name).files if file.name == "LICENSE")
        assert " ".join(licence.read_text("utf-8").split()) in shown
    assert "Mozilla Public License" in shown and "Python Software Foundation" in shown
    assert "Emscripten" in shown


def test_only_what_is_imported_goes_in(run):
    run(written(), "-o", "game.html")
    names = files("game.html", "python")
    spare = r"engine/(cli|publishing|authoring/proof)/|(click|pytest|pdb|turtledemo)\b"
    assert [name for name in names if re.match(spare, name) or name.endswith((".so", ".pyc"))] == []


def test_what_goes_in_is_enough_for_every_module_that_it_has(run, tmp_path):
    run("--all", "-o", "game.html")
    folder = extracted("game.html", "python", tmp_path / "library")
    # It goes last, so that the toy's standard library does not hide the real one.
    script = f"""
import importlib, pathlib, sys
sys.path.append({str(folder)!r})
for path in pathlib.Path(sys.path[-1]).glob("engine/**/*.py"):
    importlib.import_module(".".join(path.relative_to(sys.path[-1]).with_suffix("").parts).removesuffix(".__init__"))
from engine.rules.catalogue import CATALOGUE
print(*(module.name for module in CATALOGUE.modules()))"""
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", script], capture_output=True, text=True
    )
    assert {"freeplay", "fathach", "injury-deck"} <= set(done.stdout.split()), done.stderr


def test_imports_are_found_however_they_are_written():
    text = (
        b"import a, b.c as d  # import e\r\nfrom . import f\nfrom ..g import (\n h,  # (i)\n j as k)\n"
        b"def l():\n    try: import m; import n\nfrom o import \\\n p\nimportant = 1\n"
    )
    assert set(imported("x/y/z.py", text)) == {
        *("a", "b.c", "x.y", "x.y.f", "x.g", "x.g.h", "x.g.j", "m", "n", "o", "o.p")
    }
