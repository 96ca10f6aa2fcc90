import json
import random
from collections import Counter

import pytest

from engine import resume_game, start_game
from engine.rules.catalogue import CATALOGUE
from engine.session.journals import html, lonelog, markdown, text
from engine.session.revising.verify import first_difference
from engine.solo.freeplay import secret
from engine.solo.freeplay.adventure import free_adventure
from engine.solo.freeplay.board import DISPOSITIONS, Clock
from engine.solo.freeplay.decks import bundled_tables
from engine.solo.freeplay.epilogue import _fates
from tests.solo.freeplay.table import Player, told
from tests.support import PAIRINGS, ROOT, named, options, random_answer, story


def mystery(seed=1, clues=0):
    player = Player(seed=seed)
    player.types("premise", "keep")
    player.finds_clues(clues)
    return player


def truth_of(player):
    return [secret.truth(player.game.play, question) for question in secret.QUESTIONS]


def faces_it(player, right):
    events = player.types("finale", "face")
    for at, truth in enumerate(truth_of(player)):
        offered = player.game.question["options"]
        assert len({option["text"] for option in offered}) == 5
        events = player.types(
            next(one["id"] for one in offered if (one["text"] == truth.label) == (at < right))
        )
    return events


def test_every_answer_has_two_clues_of_its_own_that_do_not_state_it():
    play = Player().game.play
    assert list(secret.truths()["want"]) == bundled_tables()["wants"]
    answers = [one for question in secret.QUESTIONS for one in secret.answers(play, question)]
    assert len({clue for one in answers for clue in one.clues}) == 2 * len(answers) == 288
    assert not [one for one in answers if one.label.lower() in " ".join(one.clues).lower()]


def test_the_truth_comes_from_the_seed_and_nothing_else():
    restless = Player(seed=5)
    restless.types("ask Why?", "premise", "another", "keep", "undo", "place", "keep")
    direct = Player(seed=5)
    direct.finds_clues(1)
    assert truth_of(restless) == truth_of(direct) == truth_of(mystery(5))
    assert len({truth_of(mystery(seed))[1].label for seed in range(12)}) > 8


def test_a_story_has_no_secret_unless_the_player_starts_one():
    player = Player()
    player.types("investigate notice 2", "back")
    assert "No clues yet" in told(player.types("clues"))
    assert not story(player.types("end victory"))


@pytest.mark.parametrize("seed", range(4))
def test_nothing_shown_gives_the_truth_away_before_the_finale(seed):
    player = mystery(seed, clues=3)
    shown = player.types("clues", "sheet", "look", "recap", "why", "map", "help", "finale")
    journals = [kind.write(player.game.history) for kind in (text, markdown, lonelog)]
    journals.append(html.write(player.game.history))
    seen = json.dumps([shown, player.game.events, journals], ensure_ascii=False).replace("\\", "")
    for truth in truth_of(player):
        assert truth.clues[0] in seen
        assert truth.told not in seen and truth.clues[1] not in seen
    nature, want, _ = truth_of(player)
    assert nature.label not in seen and want.label[1:] not in seen


def test_a_scene_has_one_clue_and_clues_lists_those_found():
    player = mystery()
    [clue] = named(player.succeeds("investigate notice 1"), "clue_discovered")
    assert "Set a new one" in player.is_refused("investigate notice 1")
    assert clue["description"] in told(player.types("clues"))
    player.types("undo")
    assert clue["description"] not in told(player.types("clues"))
    player.types("back")
    player.finds_clues(6)
    listed = told(player.types("clues"))
    assert all(clue in listed for truth in truth_of(player) for clue in truth.clues)
    player.types("scene More")
    assert "every clue" in player.is_refused("investigate notice 1")


@pytest.mark.parametrize(("answer", "clues"), [("1", 1), ("none", 0), ("I give up.", 0)])
def test_a_failed_investigation_gives_the_clue_only_at_a_price(answer, clues):
    player = mystery()
    assert not named(player.fails("investigate notice 1"), "clue_discovered")
    assert len(named(player.types(answer), "clue_discovered")) == clues


def test_a_won_fight_and_a_twist_can_give_the_scenes_clue():
    player = mystery()
    player.types("fight rat feeble")
    player.will_roll("6 " * 5)
    assert named(player.types("attack scalpel"), "clue_discovered")
    asker = mystery()
    events = [e for _ in range(40) for e in asker.types("tension 6", "ask Is it here?")]
    assert len(named(events, "clue_discovered")) == 1


@pytest.mark.parametrize("right", range(4))
def test_each_right_answer_shortens_the_finale(right):
    player = mystery(clues=2)
    assert "1 more clue" in player.is_refused("finale") and "finale" not in options(player.game)
    player.finds_clues(1)
    assert "finale" in options(player.game)
    events = faces_it(player, right)
    assert sum(one["right"] for one in named(events, "deduced")) == right
    assert story(events) == [truth.told for truth in truth_of(player)]
    assert player.board.clocks == [Clock("Its undoing", 6 - right), Clock("Its triumph", 3)]
    assert "begun already" in player.is_refused("finale")


def test_the_truth_has_no_usual_place_among_the_options():
    places = Counter()
    for seed in range(15):
        player = mystery(seed, clues=3)
        player.types("finale", "face")
        labels = [option["text"] for option in player.game.question["options"]]
        places[labels.index(truth_of(player)[0].label)] += 1
    assert len(places) >= 4


@pytest.mark.parametrize(
    ("tries", "kind"), [("+-+-+", "victory"), ("+-+--", "survival"), ("-+--", "defeat")]
)
def test_the_race_decides_the_ending(tries, kind):
    player = mystery(clues=3)
    faces_it(player, right=3)
    for one in tries:
        assert "end" not in options(player.game)
        player.succeeds() if one == "+" else player.fails()
    assert player.board.clocks == [] and "end" in options(player.game)
    assert named(player.types("And so it was.", "end"), "game_ended")[0]["kind"] == kind


def test_the_thing_itself_can_be_fought_and_that_counts_twice():
    player = mystery(clues=3)
    faces_it(player, right=0)
    [began] = named(player.types("fight it feeble"), "fight_began")
    assert began["foes"] == [truth_of(player)[0].name]
    player.will_roll("6 " * 5)
    player.types("attack scalpel")
    assert player.board.clocks[0] == Clock("Its undoing", 6, 2)


def test_the_epilogue_is_made_from_the_people_and_the_threads():
    player = Player()
    player.types("person Ida, the maid loyal: has the key", "person Gedge hostile", "person Tom")
    player.types("thread Who rang?", "thread The {wet} key", "close rang", "close tom")
    events = player.types("end survival")
    ida, gedge, rang, key = story(events)
    assert gedge.replace("Gedge", "{}") in _fates()["survival"]["hostile"]
    assert ida.partition(" Your last")[0].replace("Ida", "{}") in _fates()["survival"]["loyal"]
    assert "has the key" in ida and "“Who rang?”" in rang and "“The {wet} key”" in key
    assert events[-1]["event"] == "game_ended"
    for fates in _fates().values():
        assert fates.keys() == {*DISPOSITIONS, "settled", "open"}
        assert all(line.count("{}") == 1 for lines in fates.values() for line in lines)


def test_death_tells_the_truth_that_was_never_faced():
    player = Player("resolve")
    events = player.types("premise", "keep", "wound 100")
    assert all(truth.told in story(events) for truth in truth_of(player))
    assert events[-1]["event"] == "game_ended"


def test_the_players_own_wants_are_dealt_and_get_clues():
    own = {"own.toml": '[tables.wants]\nrows = ["a new hat"]'}
    adventure = free_adventure(CATALOGUE.rulebook(["horrorcraft"]), own)
    player = Player(game=start_game(adventure, seed=1, character="nora"))
    player.finds_clues(6)
    assert "wanting a new hat" in told(player.types("clues"))
    player.types("finale", "face", 1)
    assert options(player.game) == ["a"]


def plays_a_mystery(player, skill, tmp_path):
    """Through every part of it, resuming from the save at each line."""
    chance, path = random.Random(1), tmp_path / "game.toml"

    def types(*lines):
        for line in lines:
            if player.game.question:
                player.types(line)
                player.game.save(path, overwrite=True)
                assert resume_game(path).question == player.game.question

    types("premise", "keep", "gain wet key", "ask Why?", "person Ida wary: she lied")
    while secret.secret_of(player.game.play).found < 3:
        player.types("tension 1", "scene On", "rest")
        while "write" not in options(player.game):
            player.types("continue")
        types(f"investigate {skill}", "roll")
        if "none" in options(player.game):
            types(next(o for o in options(player.game) if o not in ("pay wound", "pay fright")))
    types("finale", "face", 1, 1, 1, "fight it feeble")
    if "try" in options(player.game):
        types(f"try {skill}", "roll")
    while player.game.question and "write" not in options(player.game):
        player.controller.respond(str(random_answer(player.game, chance)))
    while player.game.question and "end" not in options(player.game):
        types(f"try {skill}", "roll")
    types("end")
    assert player.game.ending and named(player.game.events, "deduced")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [" ".join(names) for names in PAIRINGS])
def test_a_mystery_plays_resumes_verifies_and_undoes_under_any_rules(rules, tmp_path):
    player = Player(rules)
    skill = {"horrorcraft": "notice 2", "resolve": "strength 10", "fathach": "body 1"}
    plays_a_mystery(player, skill[rules.split()[0]], tmp_path)
    assert first_difference(player.game.history, player.game.adventure) == ""
    while len(player.game.turns) > 1:
        player.game.undo()
    assert secret.secret_of(player.game.play) is None


def test_a_save_from_the_first_release_plays_on_into_a_mystery(tmp_path):
    player = Player(game=resume_game(ROOT / "tests/frozen/freeplay-1.toml"))
    player.types("undo")
    assert "Gedge, the caretaker, who signed for the chain (neutral)" in told(player.types("sheet"))
    plays_a_mystery(player, "occult 2", tmp_path)
