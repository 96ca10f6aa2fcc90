"""On generated adventures, the deep check finds just what playing every game finds."""

from collections import Counter

import pytest

from engine.authoring.deep.verdict import deep_check
from tests.authoring.brute_force import BruteForce, TooBig
from tests.authoring.generated import Author, CruelAuthor
from tests.support import PAIRINGS, adventure

# Stories in which play gets somewhere, and that stay small.
SEEDS = (1, 4, 8, 11)


def compare(seed, most=150):
    """Gives the kinds of thing that the two agreed on."""
    story = adventure(Author(seed).body(), ada="skills = { luck = 1 }")
    try:
        truth = BruteForce(story, most)
    except TooBig:
        return []
    searched = deep_check(story.sources, story.rules, games=2)
    assert searched.shortfall == ""
    found = {code: [] for code in ("dead-end", "trap", "unreachable")}
    for finding in searched.findings:
        found[finding.fault.code].append(finding)

    unreachable = {finding.fault.message.split("'")[1] for finding in found["unreachable"]}
    offered = {name for name, choice in story.choices.items() if choice.path[1] in truth.scenes}
    assert unreachable == (set(story.scenes) - truth.scenes) | (offered - truth.choices)

    assert {finding.scene for finding in found["dead-end"]} == set(truth.dead_ends.values())
    for finding in found["dead-end"]:
        stuck = {key for key, scene in truth.dead_ends.items() if scene == finding.scene}
        assert truth.after(finding.route) & stuck
        assert len(finding.route) == min(truth.distances[key] for key in stuck)

    assert bool(found["trap"]) == bool(truth.doomed)
    for finding in found["trap"]:
        assert truth.after(finding.route) & truth.doomed
    if truth.doomed:
        nearest = min(truth.distances[key] for key in truth.doomed)
        assert min(len(finding.route) for finding in found["trap"]) == nearest

    for finding in found["dead-end"] + found["trap"]:
        # With no guess, every fall of the dice along the route leads to the fault.
        ends = truth.after(finding.route) - {truth.key(truth.first)}
        assert finding.guesses or ends <= truth.doomed | set(truth.dead_ends)
    return ["adventure", *(code for code, findings in found.items() if findings)]


def test_the_deep_check_agrees_with_brute_force_play():
    agreed = Counter()
    for seed in range(100):
        try:
            agreed.update(compare(seed))
        except AssertionError as error:
            error.add_note(f"seed {seed}:\n{Author(seed).body()}")
            raise
    assert agreed["adventure"] >= 70
    assert min(agreed[code] for code in ("dead-end", "trap", "unreachable")) >= 10


@pytest.mark.parametrize("rules", PAIRINGS, ids="+".join)
def test_real_games_with_fights_and_falls_stay_within_the_states_searched(rules):
    for seed in SEEDS:
        story = CruelAuthor(seed, rules).adventure()
        searched = deep_check(story.sources, story.rules, games=10)
        assert searched.shortfall == "", seed
