import pytest


@pytest.fixture(autouse=True)
def homes(tmp_path, monkeypatch):
    """Each tab makes a folder in here, to stand for its worker's file system."""
    monkeypatch.setenv("WEB_HOMES", str(tmp_path))
