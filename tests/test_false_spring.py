"""What False Spring promises a player, beyond the routes and claims in its own tests.toml."""

import pytest

from engine import load_adventure, start_game
from engine.adventure.steps import Choice
from tests.support import options, story
from tests.test_continuity import at

SPRING = load_adventure("false-spring")
ONES = [1] * 200


def entered(events):
    return [event["scene"] for event in events if event["event"] == "scene_entered"]


def test_every_clue_that_can_be_missed_opens_a_choice():
    tests = [code for each in SPRING.every(Choice) for code in (each.when, each.requires) if code]
    gates = " ".join(code.source for code in tests)
    idle = {clue for clue in SPRING.book.clues if f"knows('{clue}')" not in gates}
    assert idle == {"note", "enid", "van"}


def test_a_check_whose_failure_does_harm_shows_its_stakes():
    harms = ("injure(", "madden(", "fear(", "attack(")
    risky = [
        choice
        for choice in SPRING.every(Choice)
        if choice.check and choice.failure
        if any(line.source.startswith(harms) for line in choice.failure.statements())
    ]
    assert len(risky) > 50
    assert [choice.full_id for choice in risky if not choice.stakes] == []


def test_every_move_has_a_tell_and_a_counter_for_anyone():
    for monster in SPRING.book.monsters.values():
        assert len(monster.moves) >= 3
        for move in monster.moves:
            assert move.tell and move.text
            assert any(counter.when is None for counter in move.counters), move.id


@pytest.mark.parametrize(
    ("scene", "choice", "way"),
    [
        ("open-roof", "hold", "frost-falls"),
        ("open-roof", "jam", "frost-falls"),
        ("open-roof", "dodge", "frost-falls"),
        ("the-pulling", "row", "last-stick"),
        ("the-pulling", "steady", "last-stick"),
        ("the-pulling", "shaft", "last-stick"),
        ("fuse", "run", "shot"),
        ("fuse", "slow", "shot"),
        ("inside", "candle", "lying-down"),
        ("inside", "mother", "lying-down"),
    ],
)
def test_a_failed_second_roll_still_beats_the_stock(scene, choice, way):
    played, _ = at("false-spring", scene, faces=ONES)
    assert entered(played.answer(choice))[:2] == [way, "afterwards"]


@pytest.mark.parametrize(
    ("route", "clues", "done"),
    [
        (["ready", "cleat"], ["cold"], {"chill": 4}),
        (["now", "beside"], ["spent", "grip"], {"doubt": 4, "women": True}),
    ],
)
def test_full_preparation_needs_no_dice(route, clues, done):
    played, _ = at("false-spring", "reckoning", clues=clues, van_held=True, **done)
    events = [event for answer in route for event in played.answer(answer)]
    assert entered(events)[-1] == "morning"
    assert "check_made" not in [event["event"] for event in events]


@pytest.mark.parametrize(("chill", "rounds"), [(0, 6), (2, 7)])
def test_the_bud_opens_when_its_scales_have_fallen(chill, rounds):
    played, _ = at("false-spring", "rising", faces=ONES, chill=chill, pask_loose=False)
    for _ in range(rounds):
        assert "attack" not in options(played)
        played.answer("wait")
    assert entered(played.answer("continue")) == ["open", "outside", "the-thaw"]


@pytest.mark.parametrize(
    ("mark", "scene", "choice"),
    [("glass-annealed", "boiler", "anneal"), ("quiet-discharged", "recruit", "discharge")],
)
@pytest.mark.parametrize("has_it", [False, True])
def test_a_mark_from_another_story_opens_a_choice(mark, scene, choice, has_it):
    played = start_game(SPRING, seed=1, character="ida", marks=[mark] * has_it)

    def jump(state):
        state.faces, state.jump = list(ONES), scene

    played.meddle("Set the scene", jump)
    assert (choice in options(played)) == has_it


@pytest.mark.parametrize("has_it", [False, True])
def test_the_platform_reminds_someone_who_crossed_on_the_ferry(has_it):
    played = start_game(SPRING, seed=1, character="ida", marks=["ferry-crossed"] * has_it)
    assert ("middle of a river" in " ".join(story(played.answer("enid")))) == has_it


@pytest.mark.parametrize("ending", ["one-saved", "the-thaw", "high-summer"])
def test_a_broken_promise_is_remembered(ending):
    words = ("promised", "You did say")
    for chosen in ([], ["elsie.promise"]):
        said = at("false-spring", ending, chosen)[1]
        assert any(word in said for word in words) == bool(chosen)
