import shutil
import sys
from pathlib import Path

import pytest

from engine.rules import catalogue
from tests.publishing.playing import begin, play_on
from tests.publishing.unpacking import files
from tests.support import ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "docs" / "example-rules"
GOOSE = EXAMPLE / "goose.toml"


def record(site, name, *files, more=""):
    """What an installer leaves beside a package."""
    info = site / f"{name}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\nLicense: Terms of {name}\n{more}")
    (info / "RECORD").write_text("".join(f"{file},,\n" for file in files))
    return info


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder on the path, with the example rules installed in it."""
    site = tmp_path / "site"
    shutil.copytree(EXAMPLE / "tuppence", site / "tuppence")
    info = record(site, "tuppence", "tuppence/__init__.py")
    (info / "entry_points.txt").write_text("[horrorcraft.rules]\ntuppence = tuppence:RULES\n")
    monkeypatch.syspath_prepend(site)
    yield site
    for name in [name for name in sys.modules if name.startswith("tuppence")]:
        del sys.modules[name]
    for cached in (catalogue._names, catalogue._module, catalogue._rulebook):
        cached.cache_clear()


def test_they_go_in_with_what_they_need_and_their_licences(site, publish, toy):
    (site / "tuppence" / "late.py").write_text("def later():\n    import helper, pdb")
    (site / "tuppence" / ".env").write_text("private")
    (site / "helper.py").write_text("import needed\ndef extra():\n    import optional")
    for name in ("needed", "optional"):
        (site / f"{name}.py").write_text("")
        record(site, name, f"{name}.py")
    requires = "Requires-Dist: needed>=1\nRequires-Dist: optional; extra == 'x'"
    record(site, "helper", "helper.py", more=requires)
    assert publish(GOOSE, "-o", "game.html", "--runtime", toy)[0] == 0
    held = set(files("game.html", "python"))
    assert {"tuppence/library.toml", "engine/kit.py", "helper.py", "needed.py", "pdb.py"} <= held
    assert not {"optional.py", "tuppence/.env"} & held
    page = Path("game.html").read_text("utf-8")
    assert all(f"Terms of {name}" in page for name in ("tuppence", "helper", "needed"))


def test_rules_that_no_adventure_uses_stay_out(site, publish, toy):
    assert publish("annealing", "-o", "game.html", "--runtime", toy)[0] == 0
    assert not [name for name in files("game.html", "python") if "tuppence" in name]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def later():\n    import oxidd", "oxidd"),
        ("open(__path__[0] + '/../beside.txt').close()", "beside.txt"),
    ],
)
def test_rules_that_would_not_run_there_are_refused(site, publish, toy, code, cause):
    (site / "beside.txt").write_text("")
    with (site / "tuppence" / "__init__.py").open("a") as file:
        file.write(f"\n{code}\n")
    status, said = publish(GOOSE, "-o", "game.html", "--runtime", toy)
    assert status == 1 and "'tuppence' cannot go in a page" in said and cause in said
    assert not Path("game.html").exists()


def test_they_play_in_the_browser(site, published, visit):
    page = visit(published(GOOSE))
    begin(page)
    assert list(play_on(page).events())[-1]["event"] == "game_ended"
