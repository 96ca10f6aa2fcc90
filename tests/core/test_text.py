import pytest

from engine.core.text import percent


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1 / 200, "under 1%"), (0.006, "1%"), (199 / 200, "over 99%"), (1, "100%")],
)
def test_a_chance_never_rounds_to_a_certainty(chance, shown):
    assert percent(chance) == shown
