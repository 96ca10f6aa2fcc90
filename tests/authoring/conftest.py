from functools import partial

import pytest
from engine.authoring.deep import verdict


@pytest.fixture
def few_games(monkeypatch):
    """The real games that bear a search out take far longer than searching a tiny story."""
    monkeypatch.setattr(verdict, "deep_check", partial(verdict.deep_check, games=3))
