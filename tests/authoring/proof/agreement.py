"""Holds the deep check to brute-force play, on generated adventures.

python -m tests.authoring.proof.agreement FIRST_SEED LAST_SEED
"""

import sys
from collections import Counter
from unittest.mock import patch

from engine import FileFault, Refused, WrongCall, start_game
from engine.authoring.proof import detail
from engine.authoring.proof.budget import Budget
from engine.authoring.proof.prove import prove
from engine.story.phases import encounter
from engine.story.secrets import denied
from tests.authoring.proof.brute_force import BruteForce, TooBig
from tests.authoring.proof.generated import Author


def replayed(story, finding, answers=None, padding=0):
    """The game after the finding's route and dice, as a player would have it, or the fault."""
    try:
        game = start_game(
            story,
            seed=finding.seed,
            dice=[*finding.dice, *[1] * padding],
            marks=finding.marks,
            secrets=finding.secrets,
        )
        for answer in finding.route if answers is None else answers:
            game.answer(answer)
    except FileFault as error:
        return error.faults[0]
    except (Refused, WrongCall):
        return None
    return game


def _is_minimal(story, finding, fault):
    route = finding.route
    shorter = (route[:at] + route[at + 1 :] for at in range(len(route)))
    ends = (replayed(story, finding, answers, padding=50) for answers in shorter)
    return fault not in ends


def compare(seed, most=3000, seconds=60):
    """Asserts that nothing is wrong, and gives what kind of case this was."""
    author = Author(seed)
    try:
        story = author.adventure()
        # So that a stalemate is a few states away, and not a hundred rounds.
        short = patch.object(encounter, "IDLE_ROUNDS", 2)
        # No story here is large enough to have its claims tried alone, so half are made to.
        with short, patch.object(detail, "WORTH_HIDING", 0 if seed % 2 else detail.WORTH_HIDING):
            truth = BruteForce(story, most)
            return [*author.features, *_compare(story, truth, prove(story, Budget(seconds)))]
    except (FileFault, TooBig):
        return ["skipped"]
    except Exception as error:
        error.add_note(f"seed {seed}:\n{story.sources.texts['test.toml']}")
        raise


def _compare(story, truth, proof):
    played = [f for f in proof.findings if not f.guesses]
    found = Counter(finding.fault.code for finding in played)
    guessed = {finding.fault.code for finding in proof.findings if finding.guesses}
    assert all(f.fault.severity == "warning" for f in proof.findings if f.guesses)

    stops = set()
    for finding in played:
        code, end = finding.fault.code, finding.route is not None and replayed(story, finding)
        assert finding.route is None or finding.secrets.keys() == story.book.secrets.keys()
        if code == "false-clue":
            clue = finding.fault.message.split("'")[1]
            assert clue in truth.lies, finding
            assert denied(story, clue, finding.secrets), finding
            assert hasattr(end, "message") or clue in end.play.state.clues, finding
        elif hasattr(end, "message"):
            assert code in (end.code, "trap", "claim"), finding
            stops.add((end.code, finding.scene))
            assert code in ("trap", "claim") or _is_minimal(story, finding, end), finding
        elif code in ("trap", "doomed") and end.play.floor is None:
            assert truth.key(end.play.state) in (truth.trapped if code == "trap" else truth.lost)
        else:
            assert code in ("claim", "unreachable", "trap", "doomed"), finding
    assert found["claim"] <= len(truth.broken)
    unreachable = {f.fault.message.split("'")[1] for f in played if f.fault.code == "unreachable"}
    owners = truth.scenes | {
        name for name in truth.choices if story.choices[name].path[0] == "scenes"
    }
    offered = {name for name in story.choices if name.rpartition(".")[0] in owners}
    assert not unreachable & (truth.scenes | truth.choices)

    if " seconds while " in proof.shortfall:
        return ["compared", "ran out of time"]
    if proof.shortfall:
        assert "rests on" in proof.shortfall or "neither" in proof.shortfall, proof.shortfall
        return ["compared", "incomplete"]
    # A complete search misses nothing. At worst it could not play its way there.
    faults = {fault for fault in truth.faults if fault[0] != "limit"}
    assert {code for code, _ in faults - stops} <= guessed, (faults, stops)
    assert not truth.trapped or found["trap"] or "trap" in guessed
    assert not truth.broken or found["claim"] or "claim" in guessed
    assert found["false-clue"] == len(truth.lies)
    is_exact = unreachable == (set(story.scenes) - truth.scenes) | (offered - truth.choices)
    return [
        "compared",
        *(f"found {code}" for code in found),
        *["guessed"] * bool(guessed),
        *["missed an unreachable"] * (not is_exact),
        *["missed a doomed"] * bool(truth.doomed and not found["doomed"] + found["trap"]),
    ]


if __name__ == "__main__":
    tally = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        tally.update(compare(seed))
    print(*(f"{count:6} {kind}" for kind, count in sorted(tally.items())), sep="\n")
