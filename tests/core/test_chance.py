from collections import Counter

from engine.core.dice.chance import Stream


def test_the_generator_is_splitmix64():
    stream = Stream(key=0)
    assert [stream.below(2**64) for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_dice_that_share_a_draw_are_fair_and_independent():
    stream = Stream.of(1, "dice")
    throws = [stream.faces(13, 6) for _ in range(7200)]
    for first in (0, 5, 11):
        pairs = Counter((throw[first], throw[first + 1]) for throw in throws)
        assert len(pairs) == 36
        # Chi-squared with 35 degrees of freedom passes 75 once in 10,000 times.
        assert sum((count - 200) ** 2 / 200 for count in pairs.values()) < 75


def test_each_seed_and_name_has_its_own_stream():
    firsts = {
        Stream.of(seed, name).below(2**64) for seed in range(500) for name in ("dice", "picks")
    }
    assert len(firsts) == 1000
