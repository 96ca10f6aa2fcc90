"""All of a rule system is in its own folder."""

import re
import subprocess
import sys

from engine.rules.catalogue import CATALOGUE, DEFAULT_RULES
from tests.support import ROOT

ENGINE = ROOT / "engine"
FOLDERS = [path.parent for path in ENGINE.glob("rules/*/__init__.py")]


def test_nothing_outside_a_folder_names_its_rules():
    names = {folder.name for folder in FOLDERS} - {DEFAULT_RULES}
    # "resolve" is a plain verb too, so it counts only as a name: in quotes, or with a capital.
    spellings = [name.replace("_", "[-_ ]") for name in names - {"resolve"}]
    naming = re.compile(rf"(?i:{'|'.join(spellings)})|['\"]resolve['\"]|\bResolve\b")
    files = [path for kind in ("py", "toml", "in") for path in ENGINE.rglob(f"*.{kind}")]
    outside = [path for path in files if path.parent not in FOLDERS]
    assert outside and [path for path in outside if naming.search(path.read_text("utf-8"))] == []


def test_every_folder_is_found_under_its_own_name():
    found = {module.name for module in CATALOGUE.modules()}
    assert found >= {folder.name.replace("_", "-") for folder in FOLDERS}


def test_playing_imports_no_odds_and_no_starter():
    script = (
        "import sys; from engine.cli.main import main; from engine.rules.catalogue import CATALOGUE;"
        "CATALOGUE.modules(); main(['freeplay', '--no-save', '--json']); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, text=True)
    imported = done.stdout.splitlines()[-1].split()
    assert "engine.rules.fathach.freeplay" in imported
    unwanted = re.compile(r"engine\.(rules\.\w+|authoring)\.(odds|starter)")
    assert [name for name in imported if unwanted.match(name)] == []
