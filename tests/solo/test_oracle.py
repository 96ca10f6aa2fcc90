import re
from collections import Counter

import pytest

from engine.core.dice.chance import Stream
from engine.solo.oracle import consult, split_likelihood
from tests.support import ROOT

DRAWS = 6000


def near(count, chance):
    """Within four standard deviations."""
    return abs(count - DRAWS * chance) <= 4 * (DRAWS * chance * (1 - chance)) ** 0.5


def readings(likelihood, tension):
    stream = Stream.of(1, likelihood, tension)
    return [consult(stream, "Is it?", likelihood, tension) for _ in range(DRAWS)]


@pytest.mark.parametrize("likelihood", ["certain", "likely", "even", "unlikely", "remote"])
def test_answers_come_as_often_as_the_manual_says(likelihood):
    page = (ROOT / "docs/freeplay.md").read_text("utf-8")
    [row] = re.findall(rf"^\| `{likelihood}` \|.*", page, re.MULTILINE)
    yes, *each = (float(share) / 100 for share in re.findall(r"([\d.]+)%", row))
    counts = Counter(reading.told.answer for reading in readings(likelihood, 3))
    answers = ["Yes, and…", "Yes.", "Yes, but…", "No, but…", "No.", "No, and…"]
    assert set(counts) == set(answers)
    assert near(sum(counts[answer] for answer in answers[:3]), yes)
    for answer, share in zip(answers, each, strict=True):
        assert near(counts[answer], share), answer


@pytest.mark.parametrize("tension", range(7))
def test_tension_is_the_chance_in_twelve_of_a_twist_and_leaves_the_answer_alone(tension):
    drawn = readings("even", tension)
    assert near(sum(reading.twist for reading in drawn), tension / 12)
    assert near(sum(r.twist and r.told.answer.startswith("Yes") for r in drawn), tension / 24)


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("likely Is it locked?", ("likely", "Is it locked?")),
        ("remote: is it locked?", ("remote", "is it locked?")),
        ("Unlikely Is it locked?", ("unlikely", "Is it locked?")),
        ("Is it likely?", ("", "Is it likely?")),
        ("Certain people know, don't they?", ("", "Certain people know, don't they?")),
    ],
)
def test_a_likelihood_may_start_the_line(line, parts):
    assert split_likelihood(line) == parts
