"""Other people's files, which are not ours to bundle. HORRORCRAFT_SAMPLES names their folder."""

import os
import re
from pathlib import Path

import pytest

from engine import start_game
from engine.authoring.twine import import_files, import_story
from engine.core.dice.chance import Stream
from engine.core.files import read_text
from engine.session.shelf import load_texts
from engine.solo.tables import load_tables
from tests.support import play_randomly

SAMPLES = os.environ.get("HORRORCRAFT_SAMPLES", "")
pytestmark = pytest.mark.skipif(not SAMPLES, reason="HORRORCRAFT_SAMPLES is not set")


@pytest.mark.parametrize(
    ("name", "count", "codes"),
    [
        ("delve-0.0.10.json", 48, set()),
        ("delve-0.1.0.json", 48, set()),
        ("NPC Dice Tables.md", 19, {"overlap", "reference"}),
    ],
)
def test_every_table_loads_and_rolls(name, count, codes):
    tables, stream = load_tables(Path(SAMPLES, "tables", name)), Stream(1)
    assert (len(tables.ids), {warning.code for warning in tables.warnings}) == (count, codes)
    for result in {tables.roll(id, stream) for id in tables.ids for _ in range(200)}:
        assert result
        assert not re.search(r"\{\{|\]\(|\[\[|dice:", result)


@pytest.mark.parametrize(
    ("name", "scenes", "has_code"),
    [
        ("learning-path.twee", 9, False),
        ("cloak-of-darkness.twee", 16, True),
        ("references.html", 5, False),
    ],
)
def test_every_story_imports_and_plays_to_an_ending(name, scenes, has_code):
    imported = import_story(read_text(Path(SAMPLES, "twine", name), []), name)
    adventure = load_texts({"story.toml": imported.toml})
    assert (len(adventure.scenes), bool(imported.warnings)) == (scenes, has_code)
    assert play_randomly(start_game(adventure, seed=1)).ending


def test_cellar_crawl_is_won_with_no_editing():
    files = sorted(Path(SAMPLES, "twine", "cellar-crawl").glob("*.twee"))
    imported = import_files({file.name: read_text(file, []) for file in files}, "cellar-crawl")
    game = start_game(load_texts({"story.toml": imported.toml}), seed=1)
    route = (
        "door > inventory > Return > door > There is a hammer resting on the table. > bricks > "
        "dark passage > lantern > Follow it. > Continue. > Open the door. > Take the Heartstone > "
        "Flee > Escape > Escape > Escape > door > Escape"
    )
    for label in route.split(" > "):
        game.answer([option["text"] for option in game.question["options"]].index(label) + 1)
    assert game.ending == "escape"
