"""Reading a table from a string, and seeing what comes up."""

from collections import Counter

import pytest

from engine.core.dice.chance import Stream
from engine.core.faults import FileFault
from engine.solo.tables import parse_tables


def results(text, file, id=None, times=300):
    tables, stream = parse_tables(text, file), Stream.of(1, "test")
    return Counter(tables.roll(id, stream) for _ in range(times))


def shares(text, file, id=None):
    """How often each result comes up, to the nearest tenth."""
    return {each: round(n / 1500, 1) for each, n in results(text, file, id, 1500).items()}


def warnings(text, file):
    return [(warning.line, warning.code) for warning in parse_tables(text, file).warnings]


def refusal(text, file):
    with pytest.raises(FileFault) as caught:
        parse_tables(text, file)
    return str(caught.value)
