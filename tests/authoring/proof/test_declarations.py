"""Holds random play to the declarations: every real move must be one that the graph allows."""

from contextlib import suppress

import pytest
from oxidd.bcdd import BCDDManager

from engine import FileFault, load_adventure
from engine.authoring.proof.budget import Budget
from engine.authoring.proof.detail import Detail
from engine.authoring.proof.games import Run, Stop, Whims
from engine.authoring.proof.ranges import Ranges
from engine.authoring.proof.story import Story
from engine.session.shelf import bundled, load_texts
from engine.story.setup import Setup
from tests.authoring.proof.generated import Author
from tests.support import adventure


def reading_every_name(adventure):
    """With claims on them all, so that the graph leaves none out."""
    names = (name for name in adventure.rules.words.names if name not in adventure.vars)
    claims = "".join(f'\n[claims.reads-{x}]\nalways = "{x} == {x}"' for x in names)
    (main, text), *others = adventure.sources.texts.items()
    return load_texts({main: text + claims, **dict(others)})


def is_live(slot, play):
    """The graph leaves the rest as they were, and sets them again before it reads them."""
    of_a_fight = slot.name in ("attacks", "due", "acting", "fled")
    return slot.kind != "scratch" and (play.fighting or not of_a_fight)


def is_in_range(detail, slot, value):
    window = detail.ranges.windows[slot]
    return window.least <= window.stored(value) <= window.most


def next_questions(detail, before, wanted):
    """The states in which the graph can ask its next question, until one is among those wanted.

    The nearest come first, since a fight with no questions in it can lead almost anywhere.
    """
    reached, asked, waiting = {}, {}, dict(before)
    while waiting and not any((asked[x] & wanted[x]).satisfiable() for x in wanted if x in asked):
        states = waiting.pop(point := next(iter(waiting)))
        for arc in detail.leaving.get(point, ()):
            known = asked if arc.target in detail.story.sure else reached
            old = known.get(arc.target, detail.code.false)
            if (new := arc.after(states) & ~old).satisfiable():
                known[arc.target] = old | new
                if known is reached:
                    waiting[arc.target] = old | new
    return asked


def undeclared_moves(adventure, games, length, hide=()):
    """Gives the number of moves played, and those that the graph does not have."""
    story = Story(adventure, Budget(600))
    hidden = {slot for slot in story.graph.starts if slot.kind in hide}
    detail = Detail(story, Ranges(story.graph), hidden, BCDDManager(1 << 23, 1 << 16, 1))
    whims, moves, wrong = Whims(0), [], []

    def odd_one(values, allowed, points):
        for left in (allowed[at] for at in points if at in allowed):
            for slot, value in values.items():
                left &= detail.code.state({slot: value})
                if not left.satisfiable() or not is_in_range(detail, slot, value):
                    return f"{slot} is {value}"
        return "no such question"

    def answer(run, question):
        nonlocal before
        if run.is_at_a_choice:
            values = {s: x for s, x in story.values_of(run.play).items() if is_live(s, run.play)}
            state, points = detail.code.state(values), story.points_of(run.play)
            # Inside an action the real game does not settle every slot, so all states are needed.
            wanted = dict.fromkeys(points if run.play.floor is None else (), state)
            allowed = next_questions(detail, before, wanted)
            before = {at: state & allowed[at] for at in points if at in allowed}
            moves.append(run.turns[-1])
            fits = all(is_in_range(detail, slot, x) for slot, x in values.items())
            if not fits or not any(states.satisfiable() for states in before.values()):
                wrong.append(
                    (run.play.state.scene, run.turns[-3:], odd_one(values, allowed, points))
                )
                raise Stop
            if run.play.floor is None:
                before = dict.fromkeys(before, detail.code.state(story.values_of(run.play)))
        if len(run.turns) > length:
            raise Stop
        commands = question.commands if whims.random() < 0.1 else ()
        return whims.choice(commands).id if commands else whims.answer(run, question)

    for seed in range(games):
        before = detail.start
        Run(adventure, Setup(seed=seed).first_state(adventure), whims.faces, answer)
    return len(moves), wrong


def generated(seed):
    author = Author(seed)
    author.features |= {"gauges", "fights"} if seed % 2 else {"gauges"}
    return reading_every_name(author.adventure())


@pytest.mark.slow
@pytest.mark.parametrize("first", range(20, 60, 10))
def test_generated_adventures_play_as_their_rules_declare(first):
    played = 0
    for seed in range(first, first + 10):
        with suppress(FileFault):
            moves, wrong = undeclared_moves(generated(seed), games=5, length=25)
            assert not wrong, seed
            played += moves
    assert played > 80


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled())
def test_bundled_adventures_play_as_their_graphs_say(name):
    moves, wrong = undeclared_moves(load_adventure(name), games=3, length=30, hide=["rule"])
    assert moves > 20 and not wrong


def test_a_declaration_that_leaves_something_out_is_caught(monkeypatch):
    body = """[scenes.start]
    choices = [{ label = "Look", do = "madden(3, resist=false)" }]"""
    story = reading_every_name(adventure(body))
    assert not undeclared_moves(story, games=1, length=5)[1]
    monkeypatch.setattr(story.rules.words.verbs["madden"], "may", [])
    assert undeclared_moves(story, games=1, length=5)[1]
