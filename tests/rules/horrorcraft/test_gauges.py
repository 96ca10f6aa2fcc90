import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rules.horrorcraft.conditions import BUILT_IN
from engine.rules.horrorcraft.gauges import ticks_to_rise
from engine.rules.horrorcraft.sheet import sheet_of
from engine.rules.horrorcraft.thresholds import stepped_up
from tests.support import doing, game, named, odds, rolls, story, value

HARMLESS = "1 " * 200


def injury(played):
    return value(played, "injury"), value(played, "injury_ticks")


def conditions(played):
    return [(c.gauge, c.severity) for c in sheet_of(played.play.actor).conditions]


def test_both_gauges_start_at_level_one_with_no_ticks():
    played = doing()
    assert injury(played) == (value(played, "madness"), value(played, "madness_ticks")) == (1, 0)


def test_level_two_and_three_ticks_is_level_three_with_one_and_two_more_is_level_four():
    to_level_two, three = "injure(1, resist=false)", "injure(3, resist=false)"
    assert injury(doing(to_level_two, three, dice=HARMLESS)) == (3, 1)
    assert injury(doing(to_level_two, three, "injure(2, resist=false)", dice=HARMLESS)) == (4, 0)


def test_had_toughness_scored_two_only_one_tick_would_land():
    played = doing("injure(1, resist=false)", "injure(3)", dice="1 1 | 4 5 1")
    assert injury(played) == (2, 1)
    assert [event["ticks"] for event in named(played.events, "tick_gained")] == [1, 1]


def test_sanity_resists_madness_and_toughness_injury():
    played = doing(
        "madden(1)", "injure(1)", dice="4 " * 10, ada="skills = { sanity = 4, toughness = 6 }"
    )
    assert rolls(played.events) == ["4 4 4 4", "4 4 4 4 4 4"]
    assert not named(played.events, "tick_gained")


def test_with_no_ticks_to_cancel_there_is_no_roll():
    played = doing("injure(0)", "madden(-2)", "attack(2)", "fear(1)", "fear(0)", dice="1 2 | 3")
    assert rolls(played.events) == ["1 2", "3"]


@pytest.mark.parametrize(
    ("difficulty", "for_injury", "for_madness"),
    [("balanced", 4, 4), ("action", 4, 6), ("psychological", 6, 4)],
)
def test_an_eased_gauge_needs_six_ticks_from_four_to_five(difficulty, for_injury, for_madness):
    for verb, name, needed in (
        ("injure", "injury", for_injury),
        ("madden", "madness", for_madness),
    ):
        to_four = 6 if needed == 4 else 12
        for extra, level in ((needed - 1, 4), (needed, 5)):
            played = doing(
                f"{verb}({to_four + extra}, resist=false)", dice=HARMLESS, difficulty=difficulty
            )
            assert value(played, name) == level


@pytest.mark.parametrize(
    ("dice", "successes", "severity", "injured", "maddened"),
    [
        ("4 5 1 1", 2, "none", None, None),
        ("4 5 4 1", 3, "minor", None, None),
        ("6 5 4 1", 5, "minor", None, None),
        ("6 6 1 1", 6, "severe", None, None),
        ("6 6 4 5", 8, "severe", None, None),
        ("6 6 6 1", 9, "incapacitated", "fate:dying", "fate:insane"),
        ("6 6 6 6", 12, "fatal", "fate:dead", "fate:lost"),
    ],
)
def test_the_threshold_table(dice, successes, severity, injured, maddened):
    for verb, gauge, ending in (("injure", "injury", injured), ("madden", "madness", maddened)):
        played = doing(f"{verb}(6, resist=false)", dice=f"1 1 | 1 1 1 | {dice}")
        roll = named(played.events, "threshold_roll")[-1]
        assert (roll["gauge"], roll["level"], roll["successes"]) == (gauge, 4, successes)
        assert (roll["severity"], played.ending) == (severity, ending)
        assert conditions(played) == (
            [(gauge, severity)] if severity in ("minor", "severe") else []
        )


def test_eleven_successes_are_not_yet_fatal():
    assert doing("injure(10, resist=false)", dice="1 " * 9 + "6 6 6 4 4").ending == "fate:dying"


def test_each_threshold_is_rolled_at_once_and_ticks_stop_when_the_character_is_out():
    played = doing("injure(50, resist=false)", "say('never')", dice="1 1 | 6 6 6")
    assert rolls(played.events) == ["1 1", "6 6 6"]
    assert injury(played) == (3, 0)
    assert "never" not in story(played.events)


def test_two_conditions_of_a_severity_step_the_result_up():
    played = doing("injure(6, resist=false)", dice="6 1 | 6 1 1 | 6 1 1 1")
    assert [r["severity"] for r in named(played.events, "threshold_roll")] == [
        "minor",
        "minor",
        "severe",
    ]


def test_two_minor_and_two_severe_turn_a_minor_roll_into_incapacitated():
    played = doing(
        "injure(15, resist=false)", dice="6 1 | 6 1 1 | 6 6 1 1 | 6 6 1 1 1 | 6 1 1 1 1 1"
    )
    assert named(played.events, "threshold_roll")[-1]["severity"] == "incapacitated"
    assert played.ending == "fate:dying"
    assert stepped_up("minor", ["severe", "severe", "minor"]) == "minor"
    assert stepped_up("none", ["minor", "minor"]) == "none"


def test_conditions_on_the_other_gauge_do_not_step_up():
    played = doing("madden(3, resist=false)", "injure(1, resist=false)", dice="6 1 | 6 1 1 | 6 1")
    assert conditions(played)[-1] == ("injury", "minor")


@pytest.mark.parametrize(("verb", "left"), [("rest()", [("injury", "severe")]), ("cure()", [])])
def test_rest_lifts_minor_conditions_and_only_cure_lifts_severe_ones(verb, left):
    assert conditions(doing("injure(3, resist=false)", verb, dice="6 1 | 6 6 1")) == left


def test_healing_removes_ticks_and_never_lowers_a_level():
    harm = "injure(5, resist=false)", "madden(5, resist=false)"
    played = doing(*harm, "heal(1)", "calm(99)", dice=HARMLESS)
    assert injury(played) == (3, 1)
    assert (value(played, "madness"), value(played, "madness_ticks")) == (3, 0)


def test_every_built_in_table_has_six_conditions_with_real_effects():
    assert len(BUILT_IN) == 4
    for table in BUILT_IN.values():
        assert len({entry.name for entry in table}) >= 6
        assert all(entry.penalty or entry.whispers for entry in table)


def test_a_condition_takes_dice_off_rolls_with_its_tags_and_off_the_odds():
    played = game(
        """
        [conditions.injury]
        minor = [{ name = "Lame", penalty = { movement = 2 } }]
        [scenes.start]
        do = "injure(1, resist=false)"
        choices = [
          { label = "Run", check = { skill = "a", tags = ["movement"], target = 1 } },
          { label = "Think", check = { skill = "a", target = 1 } },
        ]
        """,
        dice="6 1",
    )
    assert (odds(played, "run"), odds(played, "think")) == (1 / 2, 7 / 8)
    assert named(played.answer("run"), "dice_rolled")[0]["why"] == "untrained 3, -2 Lame"


def test_hallucinations_make_the_narration_unreliable_without_shifting_the_dice():
    def wander(whispers):
        played = game(
            f"""
            [conditions.madness]
            severe = [{{ name = "Seeing things", whispers = {whispers} }}]
            [scenes.start]
            do = "madden(1, resist=false)"
            goto = "hall"
            [scenes.hall]
            choices = [{{ label = "On", check = {{ skill = "a", target = 1 }}, goto = "hall" }}]
            """,
            dice="6 6",
        )
        return [event for _ in range(20) for event in played.answer("on")]

    haunted, sane = wander('["A door."]'), wander("[]")
    assert 0 < story(haunted).count("A door.") < 20
    assert rolls(haunted) == rolls(sane)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["injure", "madden", "heal", "calm", "fear", "attack"]),
            st.integers(-2, 9),
        ),
        max_size=12,
    ),
    st.sampled_from(["balanced", "action", "psychological"]),
    st.integers(0, 2**32),
)
def test_the_gauges_keep_their_invariants(verbs, difficulty, seed):
    played = doing(*(f"{verb}({n})" for verb, n in verbs), difficulty=difficulty, seed=seed)
    for gauge in ("injury", "madness"):
        track = sheet_of(played.play.actor).track(gauge)
        levels = [r["level"] for r in named(played.events, "threshold_roll") if r["gauge"] == gauge]
        assert levels == list(range(2, track.level + 1))
        assert 0 <= track.ticks < ticks_to_rise(played.play, gauge, track.level)
        assert all(
            conditions(played).count((gauge, severity)) <= 2 for severity in ("minor", "severe")
        )
