"""Each recipe in the cookbook does what the page says."""

import re
from itertools import product

import pytest
import tomli

from engine import start_game
from engine.authoring.verdict import check
from engine.session.shelf import load_texts
from tests.support import ROOT, horrorcraft, json_events, named, options, story, value

PAGE = (ROOT / "docs/cookbook.md").read_text("utf-8")
RECIPES = {
    section.partition("\n")[0]: re.findall(r"```toml\n(.*?)```", section, re.DOTALL)
    for section in PAGE.split("\n## ")
}
[HEAD] = RECIPES.pop("# Cookbook")
[NESTED] = RECIPES["A conversation with replies to replies"]
IN_SCENES = (ROOT / "tests/cookbook/conversation-in-scenes.toml").read_text("utf-8")


def played(body, *answers, **keys):
    game = start_game(load_texts({"a.toml": f"{HEAD}\n{body}"}), **{"seed": 1, **keys})
    for answer in answers:
        game.answer(answer)
    return game


def cooked(title, *answers, **keys):
    return played(RECIPES[title][0], *answers, **keys)


@pytest.mark.parametrize("title", RECIPES)
def test_it_passes_the_deep_check(title, tmp_path):
    assert RECIPES[title]
    for body in RECIPES[title]:
        (tmp_path / "a.toml").write_text(f"{HEAD}\n{body}", "utf-8")
        verdict = check(tmp_path / "a.toml", deep=True)
        assert (verdict.findings, verdict.shortfall) == ([], "")


def test_the_shop_sells_only_what_it_has_and_what_can_be_paid_for():
    game = cooked("A shop", "rope", "candle")
    assert [event["value"] for event in named(game.events, "stat_changed")] == [2, 0]
    assert value(game, "has('rope') and has('candle')") and "rope" not in options(game)
    assert game.question["locked"] == [{"text": "Buy a candle (2d)", "reason": "You have only 0d."}]
    game.answer("sell")
    assert value(game, "pence == 1 and not has('candle')")


def test_the_flood_is_beaten_by_the_wheel_or_wins_by_the_clock():
    title = "A fight with a goal and a clock"
    assert options(cooked(title, "run")) == ["brace", "wind", "wait"]
    won = cooked(title, "read", "pawl", "wind", dice=[4, 4, 4, 1, 1, 4, 4, 4])
    assert value(won, "sluice == 2 and water == 3")
    for answer in ("wind", "continue"):
        won.answer(answer)
    assert won.ending == "drained"
    assert cooked(title, "run", *["wait"] * 6, "continue", dice=[1] * 40).ending == "end"


def test_the_riddle_takes_a_loose_answer_and_allows_three_tries():
    wrong = ["answer", "a ghost"]
    assert cooked("A riddle", *wrong * 2, "answer", "An Echo!").ending == "below"
    assert options(cooked("A riddle", *wrong * 3)) == ["leave"]


def transcript(body, path):
    game, labels = played(body), []
    for answer in path:
        labels.append([option["text"] for option in game.question["options"]])
        game.answer(answer)
    assert game.ending == "end"
    return labels, story(game.events)


def test_both_conversations_read_the_same_on_every_path():
    paths = list(product([1, 2], repeat=3))
    nested = [transcript(NESTED, path) for path in paths]
    assert nested == [transcript(IN_SCENES, path) for path in paths]
    assert {len(offered) for labels, _ in nested for offered in labels} == {2}
    assert len({tuple(prose) for _, prose in nested}) == 8
    assert len({prose[-1] for _, prose in nested}) == 1


def prose_in(written):
    if isinstance(written, list):
        return sum(map(prose_in, written))
    pairs = written.items() if isinstance(written, dict) else ()
    return sum(len(inner) if key in ("text", "label") else prose_in(inner) for key, inner in pairs)


def test_the_conversations_figures():
    def figures(body):
        written, size = tomli.loads(body), len(re.sub(r"(?m)^ +", "", body))
        return len(written["scenes"]), round(100 * prose_in(written) / size)

    stated = [
        (int(a), int(b)) for a, b in re.findall(r"has (\d+) scenes and is (\d+)% prose", PAGE)
    ]
    assert stated == [figures(NESTED), figures(IN_SCENES)]
    assert stated[0][1] > 60


def test_the_butler_comes_to_either_room_and_remembers_what_was_asked():
    game = cooked("A conversation reached from several rooms", "ring", "master", "done")
    assert options(game) == ["ring", "library"]
    game.answer("library")
    assert story(game.answer("ring")) == ["He had not, it seems, gone far."]
    assert options(game) == ["noise", "done"]
    game.answer("done")
    assert options(game) == ["ring", "leave"]


def test_random_events_all_come_before_any_repeats_and_priority_jumps_the_queue():
    firsts = set()
    for seed in range(20):
        told = story(cooked("Random events", *["walk"] * 6, seed=seed).events)
        assert len(told) == 6 and told[0] != told[1] and told[2] != told[4]
        assert [at for at, text in enumerate(told, 1) if "gibbet" in text] == [4]
        firsts.add(told[0])
    assert len(firsts) == 2


def test_the_house_rule_frightens_on_each_failure_but_the_first():
    game = cooked("A house rule", "climb", dice=[1] * 6 + [6, 6] + [1] * 20)
    assert story(game.events) == ["The penny turns hot, and is gone."]
    assert value(game, "madness_ticks == 0 and not has('penny')")
    assert named(game.answer("climb"), "tick_gained")
    assert not named(cooked("A house rule", "climb", dice=[4] * 3).events, "fear_attack")


def test_the_lamp_burns_in_each_room_and_goes_out_once():
    game = cooked("A lamp that burns down", "down", "up", "down", "up")
    assert [event["value"] for event in named(game.events, "stat_changed")] == [3, 2, 1, 0]
    dark = ["The flame goes out.", "Something drips.", "You find the stair with your shin."]
    assert story(game.events)[-3:] == dark
    assert value(cooked("A lamp that burns down", "down", "fill"), "oil") == 4


@pytest.mark.parametrize(
    ("pronoun", "words"),
    [
        ("she", "she is alone. Shall I wake her?"),
        ("he", "he is alone. Shall I wake him?"),
        ("they", "they are alone. Shall I wake them?"),
    ],
)
def test_the_landlady_uses_the_name_and_pronouns(pronoun, words):
    game = cooked("A name and pronouns", "*Jo* {they}", pronoun)
    assert (
        story(game.events)[-1] == f'Through the wall: "*Jo* {{they}}, in number four. Yes, {words}"'
    )


@pytest.mark.parametrize(
    ("crossing", "greeting"),
    [("ferry", "He has come to collect."), ("bridge", "A man asks you the time.")],
)
def test_the_sequel_knows_a_character_kept_from_the_first_story(crossing, greeting, tmp_path):
    first, second = RECIPES["A sequel"]
    (tmp_path / "second.toml").write_text(f"{HEAD}\n{second}", "utf-8")
    played(first, crossing).save(tmp_path / "save.toml")
    horrorcraft("character", "--from", "save.toml", "-o", "ida.toml", cwd=tmp_path)
    sequel = horrorcraft("play", "second.toml", "--character", "ida.toml", "--json", cwd=tmp_path)
    assert story(json_events(sequel)) == [greeting]
