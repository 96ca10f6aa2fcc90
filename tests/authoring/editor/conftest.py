import shutil

import pytest

from benchmarks.editor_client import Editor
from tests.authoring.editor.desks import HOUSE


@pytest.fixture
def house(tmp_path):
    return shutil.copytree(HOUSE, tmp_path / "thé house")


@pytest.fixture(scope="session")
def running():
    editor = Editor()
    yield editor
    assert (editor.quit(), editor.complaints) == ("", [])


@pytest.fixture
def editor(running):
    """One server does for all the tests, each of which has files of its own."""
    yield running
    for path in [*running.texts]:
        running.close(path)
