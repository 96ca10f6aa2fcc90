"""Other people's files, which are not ours to bundle. HORRORCRAFT_SAMPLES names their folder."""

import os
import re
from pathlib import Path

import pytest

from engine import start_game
from engine.authoring.twine import import_story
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
        ("cloak-of-darkness.twee", 14, True),
        ("references.html", 5, False),
    ],
)
def test_every_story_imports_and_plays_to_an_ending(name, scenes, has_code):
    written, warnings = import_story(read_text(Path(SAMPLES, "twine", name), []), name)
    adventure = load_texts({"story.toml": written})
    assert (len(adventure.scenes), bool(warnings)) == (scenes, has_code)
    assert play_randomly(start_game(adventure, seed=1)).ending
