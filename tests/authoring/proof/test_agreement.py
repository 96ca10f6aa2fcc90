"""The deep check agrees with brute-force play. agreement.py runs as many seeds as you like."""

from collections import Counter

import pytest

from tests.authoring.proof.agreement import compare


@pytest.mark.slow
@pytest.mark.parametrize("first", range(100, 160, 20))
def test_it_agrees_with_brute_force_on_generated_adventures(first):
    kinds = (compare(seed, most=600, seconds=10) for seed in range(first, first + 20))
    tally = Counter(kind for each in kinds for kind in each)
    assert tally["compared"] - tally["ran out of time"] >= 10 and tally["found trap"]
