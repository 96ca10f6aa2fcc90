from collections import Counter
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Refused, resume_game
from engine.rules.fathach.bill import Allowance, share_out
from tests.rules.fathach.delving import (
    GOBLIN,
    HOSTILE,
    answer,
    came_true,
    detail,
    meeting,
    priced,
    spending,
)
from tests.support import named, options, story, value

CLOAK = '[items.cloak]\nname = "Cloak"\nfree = { fire = 2 }\n'
WEARING = 'items = ["cloak"]'
FIRES = """consequences = [
  { id = "maps", text = "The maps burn", cost = 2, tags = ["fire"] },
  { id = "rope", text = "The rope burns", cost = 3, tags = ["Fire"] },
]"""


@pytest.mark.parametrize(
    ("successes", "offered"),
    [(0, ["done"]), (1, ["kill", "light", "done"]), (2, ["kill", "light", "hurt", "done"])],
)
def test_only_what_can_be_afforded_is_offered_and_always_done(successes, offered):
    assert options(spending(successes)) == offered


def test_the_screen_shows_what_is_out_of_reach_and_what_will_come_true():
    played = spending(2)
    played.answer("light")
    assert played.question["text"].startswith("1 of 2 successes left.")
    assert played.question["locked"] == [{"text": "Prevent: Someone is hurt", "reason": "costs 2"}]
    assert detail(played, "done") == "then: Goblin lives; Someone is hurt"


def test_a_monster_dies_for_one_and_the_unpaid_happen_in_order():
    played = spending(1)
    played.answer("kill")
    assert (options(played), value(played, "log")) == (["done"], 0)
    played.answer("done")
    assert value(played, "log") == 12
    played.answer("continue")
    assert played.ending == "won"


def test_paying_for_everything_costs_nothing():
    played = spending(4)
    events = answer(played, "hurt", "kill", "light", "done")
    assert named(events, "cost_counted")[0]["text"] == "The cost: nothing."


@pytest.mark.parametrize(
    ("encounter", "ending"), [('spared.goto = "spared"', "spared"), ("", "won")]
)
def test_the_monster_can_be_left_alive_to_afford_something_else(encounter, ending):
    played = spending(2, encounter=encounter)
    answer(played, "hurt", "done", "continue")
    assert (played.ending, came_true(played)) == (ending, ["light"])


def test_each_monster_costs_one_and_their_consequences_count_once():
    played = spending(2, monsters='["goblin", "goblin"]')
    assert (priced(played)["kill"], priced(played)["total"]) == (pytest.approx(33 / 81), 5)
    answer(played, "kill", "kill", "done", "continue")
    assert (played.ending, came_true(played)) == ("won", ["light", "hurt"])


def test_a_target_is_asked_for_between_kinds():
    played = spending(1, monsters='["goblin", "rat"]', more='[monsters.rat]\nname = "Rat"')
    played.answer("kill")
    assert options(played) == ["goblin", "rat"]
    events = answer(played, "rat", "done", "continue")
    assert ([e["foe"] for e in named(events, "foe_slain")], played.ending) == (["rat"], "spared")


def test_an_encounters_consequences_add_or_replace_in_place():
    own = """consequences = [
      { id = "flood", text = "Flood", cost = 1 },
      { id = "light", text = "Dark", cost = "1 + 2", do = ["log = 7"] },
    ]"""
    played = spending(2, encounter=own)
    assert options(played) == ["kill", "hurt", "flood", "done"]
    played.answer("done")
    assert (came_true(played), value(played, "log")) == (["light", "hurt", "flood"], 72)
    assert (value(played, "suffered('flood')"), value(played, "suffered('light')")) == (1, 1)


def prepared(by, when="true", what="hurt"):
    return f'prepared = [{{ if = "{when}", consequence = "{what}", by = {by}, text = "Shields" }}]'


def test_preparation_lowers_a_cost_and_says_why():
    assert detail(spending(1, encounter=prepared(1)), "hurt") == "costs 1 (was 2; Shields -1)"
    assert "hurt" not in options(spending(1, encounter=prepared(1, when="ready")))


@pytest.mark.parametrize("by", [2, 5])
def test_a_cost_prepared_down_to_nothing_is_already_paid(by):
    played = spending(0, encounter=prepared(by))
    assert (options(played), priced(played)["total"]) == (["done"], 2)
    assert f"costs 0 (was 2; Shields -{by})" in played.question["text"]
    played.answer("done")
    assert came_true(played) == ["light"]


def test_a_free_kill_is_still_the_players_choice():
    played = spending(0, encounter=prepared(1, what="kill") + '\nspared.goto = "spared"')
    assert options(played) == ["kill", "done"]
    answer(played, "done", "continue")
    assert played.ending == "spared"


def test_a_cloak_gives_two_against_fire_before_rolled_successes_and_only_once():
    played = spending(2, more=CLOAK, ada=WEARING, encounter=FIRES)
    assert detail(played, "rope") == "costs 1 (was 3; Cloak -2); 'The maps burn' would then cost 2"
    played.answer("rope")
    assert options(played) == ["kill", "light", "done"]
    assert priced(played)["total"] == 1 + 1 + 2 + 2 + 3 - 2


def test_what_gear_brings_to_nothing_is_prevented_without_being_bought():
    played = spending(0, more=CLOAK, ada=WEARING, encounter=FIRES)
    assert options(played) == ["done"]
    assert (
        "Prevented already: 'The maps burn' costs 0 (was 2; Cloak -2)." in played.question["text"]
    )
    assert "maps" not in detail(played, "done")
    played.answer("done")
    assert came_true(played) == ["light", "hurt", "rope"]


@pytest.mark.parametrize(
    ("answers", "burnt"), [([], "rope"), (["rope"], "maps"), (["rope", "refund"], "rope")]
)
def test_gear_that_could_prevent_either_of_two_goes_where_the_player_says(answers, burnt):
    played = spending(0, more=CLOAK, ada=WEARING, encounter=FIRES.replace("3", "2"))
    answer(played, *answers, "done")
    assert came_true(played) == ["light", "hurt", burnt]


def test_two_cloaks_give_twice_as_much():
    played = spending(1, more=CLOAK, ada='items = ["cloak", "cloak"]', encounter=FIRES)
    answer(played, "rope", "maps", "done")
    assert came_true(played) == ["light", "hurt"]


def test_gear_counts_again_in_the_next_fight():
    again = FIRES + '\nspared.goto = "start"'
    played = spending(0, more=CLOAK, ada=WEARING, encounter="ambush = true\n" + again)
    answer(played, "done", "continue", "body", "body", "done")
    assert came_true(played) == ["light", "hurt", "rope"] * 2


def test_the_kill_has_the_tag_kill():
    played = spending(0, more=CLOAK.replace("fire", "kill"), ada=WEARING)
    assert (priced(played)["kill"], options(played)) == (1, ["kill", "done"])


TAGS = st.sampled_from("abc")


@given(
    st.lists(st.tuples(st.integers(0, 3), st.sets(TAGS)), max_size=4),
    st.lists(st.tuples(TAGS, st.integers(1, 3)), max_size=4),
)
def test_no_order_of_buying_wastes_a_free_success(wants, carried):
    gear = [Allowance("Item", tag, successes) for tag, successes in carried]
    # Whichever tags are used up, the costs that have another tag are all that can be added.
    most = min(
        sum(n for tag, n in carried if tag in spent)
        + sum(cost for cost, tags in wants if tags - set(spent))
        for size in range(4)
        for spent in combinations("abc", size)
    )
    for order in permutations(wants):
        assert sum(share.total() for share in share_out(order, gear)) == most


def test_an_earlier_purchase_moves_to_other_gear_to_make_room():
    gear = [Allowance("Cloak", "fire", 2), Allowance("Shield", "hurt", 2)]
    shares = share_out([(2, ["fire", "hurt"]), (2, ["fire"])], gear)
    assert [+share for share in shares] == [{1: 2}, {0: 2}]


def test_refund_is_a_command_that_takes_back_purchases_last_first():
    played = spending(2, more=CLOAK, ada=WEARING, encounter=FIRES)
    screens = [played.question]
    with pytest.raises(Refused):
        played.answer("refund")
    for purchase in ("rope", "kill"):
        screens.append(played.answer(purchase)[-1])
    assert options(played) == ["done"]
    assert [played.answer("refund")[-1] for _ in range(2)] == screens[1::-1]


def test_refund_works_in_an_ironman_game_and_after_a_resume(tmp_path):
    played = spending(1)
    played.history.setup.ironman = True
    played.answer("kill")
    played.save(tmp_path / "game.toml")
    resumed = resume_game(tmp_path / "game.toml")
    with pytest.raises(Refused, match="ironman"):
        resumed.undo()
    answer(resumed, "refund", "light", "done", "continue")
    assert (resumed.ending, came_true(resumed)) == ("spared", ["hurt"])


def scared_by(do, seed=1):
    goblin = GOBLIN.replace('["log = log * 10 + 2"]', do)
    played = meeting(HOSTILE, party='["ada", "bo", "cy"]', goblin=goblin, seed=seed)
    events = answer(played, "body", "body", "body", "done")
    return [event["who"] for event in named(events, "member_scared")], story(events)


def test_scare_in_a_consequence_takes_one_member_at_random():
    results = [scared_by("""["say('{actor}')", "scare()"]""", seed) for seed in range(30)]
    assert all(victims == named_ and len(victims) == 1 for victims, named_ in results)
    assert Counter(victims[0] for victims, _ in results).keys() == {"ada", "bo", "cy"}


@pytest.mark.parametrize(
    ("do", "victims"),
    [
        ("""["scare(who='cy')", "scare(who='cy')"]""", ["cy"]),
        ("""["scare(who='all')"]""", ["ada", "bo", "cy"]),
        ('["scare()", "scare()", { if = "true", do = ["scare()"] }]', ["ada", "bo", "cy"]),
    ],
)
def test_scare_with_a_who_and_scare_repeated(do, victims):
    assert sorted(scared_by(do)[0]) == victims
