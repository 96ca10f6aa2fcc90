"""What White Wind promises a player, beyond the claims in its own tests.toml."""

from collections import Counter
from itertools import product

import pytest

from engine import load_adventure, start_game
from tests.support import named, options, story, value

WIND = load_adventure("white-wind")
VALUES = {
    "carrier": ["nilton", "alarcon", "benja"],
    "thing": ["courier", "gang", "white"],
    "want": ["fire", "bread", "water"],
}
CASES = [dict(zip(VALUES, case, strict=True)) for case in product(*VALUES.values())]
DOORS = {"courier": "refuge", "gang": "tunnel", "white": "ice"}
NO_ROLL = ["booth", "canteen", "infirmary", "lorries", "bus", "shrine"]
# Every site that has evidence, with the rolls that get the rest of it.
ROLLS = {
    "booth": [],
    "lorries": [],
    "shrine": [],
    "canteen": ["store"],
    "infirmary": ["screen"],
    "bus": ["video"],
    "office": ["ask"],
    "radio": ["mend"],
    "scanner": ["stop"],
    "generator": ["trench"],
    "roof": ["skylights"],
    "kennels": ["notebook", "run"],
    "hotel": ["dining", "service"],
}


def answered(played, *answers):
    for answer in answers:
        played.answer(answer)
    return played


def in_the_hall(case, face=1):
    """Ones fail every check, and give the night's frights no successes."""
    played = start_game(WIND, seed=1, secrets=case, dice=[face] * 400)
    return answered(played, "bruno", "haul", "shut", "begin")


def ruled_out(played):
    for event in named(played.events, "clue_discovered"):
        for secret, values in WIND.book.clues[event["clue"]].rules_out.items():
            yield from ((secret, one) for one in values)


def investigated(case):
    played = in_the_hall(case)
    for site in NO_ROLL:
        answered(played, site, *(["coat"] if site == "lorries" else []), "back")
        while "go" not in options(played):
            played.answer(options(played)[0])
    return played


@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(case.values()))
def test_a_player_who_fails_every_roll_can_settle_the_case_and_save_the_post(case):
    played = investigated(case)
    assert [value(played, f"possible('{secret}')") for secret in VALUES] == [1, 1, 1]
    assert value(played, "hours_left") == 2
    answered(played, "go", case["carrier"], "coat", "absolve", DOORS[case["thing"]], case["want"])
    answered(played, "untie")
    while "kneel" not in options(played):
        played.answer("pick" if "pick" in options(played) else options(played)[0])
    assert answered(played, "kneel").ending == "carried"


# No clue depends on two secrets, so these three cases show every version of every clue.
@pytest.mark.parametrize("case", [CASES[0], CASES[13], CASES[26]])
@pytest.mark.parametrize("face", [1, 4])
def test_each_false_value_is_ruled_out_in_three_places_whether_rolls_pass_or_fail(case, face):
    places = Counter()
    for site, rolls in ROLLS.items():
        places.update(set(ruled_out(answered(in_the_hall(case, face), site, *rolls))))
    false = [(secret, one) for secret in VALUES for one in VALUES[secret] if one != case[secret]]
    assert places == dict.fromkeys(false, 3)


def test_each_wrong_theory_has_an_ending_of_its_own():
    endings = set()
    for case in CASES[0], CASES[13]:
        right = [case["carrier"], "coat", "drive", DOORS[case["thing"]], case["want"]]
        for step, answers in (0, VALUES["carrier"]), (3, DOORS.values()), (4, VALUES["want"]):
            for wrong in set(answers) - {right[step]}:
                endings.add(answered(investigated(case), "go", *right[:step], wrong).ending)
    assert len(endings) == 9
    assert not endings & {None, "morning", "carried"}


def test_the_questions_are_the_same_in_every_case_until_a_guess_is_made():
    asked = [named(answered(investigated(case), "go").events, "question") for case in CASES[::13]]
    assert len(asked[0]) > 15
    assert asked[0] == asked[1] == asked[2]


@pytest.mark.parametrize(
    ("visits", "pointed"),
    [
        (["booth", "infirmary", "bus"], ["cook", "lorry", "Difunta"]),
        (["canteen", "lorries", "shrine"], ["weighbridge", "infirmary", "our bus"]),
        (["booth", "canteen", "lorries"], ["infirmary", "our bus"]),
    ],
)
def test_at_three_eulalia_points_to_what_would_settle_each_open_question(visits, pointed):
    played = in_the_hall(CASES[5])
    for site in [*visits, "sit", "sit"]:
        answered(played, site, *["back"] * (site != "sit"))
        while "go" not in options(played):
            played.answer(options(played)[0])
    said = " ".join(story(played.events)).partition("where you have been")[2]
    places = ["cook", "lorry", "Difunta", "weighbridge", "infirmary", "our bus"]
    assert [place for place in places if place in said] == pointed
