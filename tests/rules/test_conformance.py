"""What every rule system, and every pairing with a wound module, must do."""

import math
import random
import re
from functools import cache

import pytest

from engine import resume_game, start_game
from engine.authoring.starter import starter
from engine.controller.commands import views
from engine.core.dice.chance import Stream
from engine.core.plain_data import clone
from engine.rules.catalogue import CATALOGUE
from engine.session.revising.verify import first_difference
from engine.session.shelf import load_texts
from engine.story.contract.events import CheckMade, FoeWounded
from engine.story.director import play_out
from engine.story.play import Play
from tests.support import PAIRINGS, faults, play_randomly, random_answer

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("rules", list(map(tuple, PAIRINGS)), ids="+".join),
]


@cache
def trial(rules, crowded=True):
    """The starter adventure. Crowded, it has two characters, and a library monster beside its own."""
    text = starter("Trial", CATALOGUE.rulebook(rules))
    if not crowded:
        return load_texts({"trial.toml": text})
    sam = re.search(r"\[characters\.sam\].*?\n\n", text, re.DOTALL)[0]
    text = text.replace('["sam"]', '["sam", "kit"]').replace("# library", "library")
    text += "\n" + sam.replace("sam", "kit").replace("Sam", "Kit")
    other = next(
        name for name in load_texts({"trial.toml": text}).book.monsters if name != "lodger"
    )
    text = text.replace('["lodger"]', f'["lodger", "{other}"]')
    # Walking away would end most games before the rules had any work to do.
    return load_texts(
        {"trial.toml": text.replace('id = "leave"', 'id = "leave"\nif = "knocks > 1"')}
    )


def test_random_play_ends(rules):
    games = [play_randomly(start_game(trial(rules), seed=seed), seed) for seed in range(12)]
    assert all(game.ending for game in games)
    phases = {event.get("phase") for game in games for event in game.events}
    assert {"encounter", "aftermath"} <= phases


@pytest.mark.parametrize("seed", [1, 2])
def test_a_save_and_resume_at_every_question_changes_nothing(rules, seed, tmp_path):
    straight, broken = (start_game(trial(rules), seed=seed) for _ in range(2))
    chance = random.Random(seed)
    while straight.question and len(straight.turns) < 25:
        broken.save(tmp_path / "game.toml")
        broken = resume_game(tmp_path / "game.toml")
        assert (broken.question, broken.play.state) == (straight.question, straight.play.state)
        answer = random_answer(straight, chance)
        assert broken.answer(answer) == straight.answer(answer)
    assert first_difference(broken.history, broken.adventure) == ""


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_undo_restores_the_state_and_looking_changes_nothing(rules, seed):
    game, chance = start_game(trial(rules), seed=seed), random.Random(seed)
    while game.question:
        before, answer = (clone(game.play.state), game.question), random_answer(game, chance)
        assert all(view(game) for view in (views.look, views.sheet, views.inventory))
        assert game.play.state == before[0]
        events = game.answer(answer)
        game.undo()
        assert (game.play.state, game.question) == before
        assert game.answer(answer) == events


def test_typed_dice_are_the_dice_that_are_rolled(rules):
    game, chance, typed = start_game(trial(rules), seed=6, dice="ask"), random.Random(6), []
    while game.question:
        if game.question["kind"] == "dice":
            count, sides = map(int, re.search(r"(\d+)d(\d+)", game.question["text"]).groups())
            faces = [chance.randint(1, sides) for _ in range(count)]
            typed += faces
            game.answer(" ".join(map(str, faces)))
        else:
            game.answer(random_answer(game, chance))
    assert typed == [
        face for event in game.events if event["event"] == "dice_rolled" for face in event["faces"]
    ]
    assert typed and game.play.state.dice.drawn == 0


class Decided(Exception):
    pass


class Attempt:
    """Takes one option, turns down any late help, and stops at the verdict."""

    wants_odds = False

    def __init__(self, option):
        self.option, self.passed = option, False

    def checkpoint(self, state):
        if not self.option:
            raise Decided

    def choose(self, question):
        wanted, self.option = self.option or "no", None
        return next(
            (option for option in question.options if option.id == wanted), question.options[0]
        )

    def watch(self, event):
        if isinstance(event, CheckMade | FoeWounded):
            self.passed = isinstance(event, FoeWounded) or event.outcome in ("success", "critical")
            raise Decided


def frequency(game, option, runs):
    passed = 0
    for run in range(runs):
        state, attempt = clone(game.play.state), Attempt(option)
        state.dice, state.picks = Stream.of(run, "dice"), Stream.of(run, "picks")
        with pytest.raises(Decided):
            play_out(Play(game.adventure, state, attempt, attempt.watch), game.history.setup)
        passed += attempt.passed
    return passed / runs


def test_the_odds_shown_match_the_frequencies_rolled(rules):
    runs, tried = 500, set()
    for seed in range(6):
        game, chance = start_game(trial(rules, crowded=False), seed=seed), random.Random(seed)
        while game.question:
            for option in game.question["options"] if game.turns[-1].state else ():
                odds = option.get("odds")
                if (
                    option["id"].startswith(("force", "attack", "flee"))
                    and odds
                    and (option["id"], odds) not in tried
                    and len(tried) < 6
                ):
                    tried.add((option["id"], odds))
                    error = 4 * math.sqrt(odds * (1 - odds) / runs)
                    assert abs(frequency(game, option["id"], runs) - odds) <= error, option
            game.answer("force" if len(game.turns) == 1 else random_answer(game, chance))
    assert len(tried) >= (1 if rules == ("fathach",) else 3)


def test_a_key_or_a_verb_of_other_rules_is_refused_as_such(rules):
    key, verb, owner = (
        ("flaws = []", "madden(1)", "horrorcraft")
        if rules == ("fathach",)
        else ("bag = 2", "scare()", "fathach")
    )
    found = faults(f'[scenes.start]\ndo = "{verb}"\nending = "victory"', rules=list(rules), ada=key)
    assert sum(f"belongs to the '{owner}' rules" in fault.message for fault in found) == 2
