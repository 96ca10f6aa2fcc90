"""Finds real answers and real dice that lead to what a search has found, and shortens them.

The search ranks each state by when it was added, and every state has an edge to an earlier one. So
a real game that keeps taking the move to the earliest state comes to the target, if the dice exist.
Where they do not, or must be rolled several times, the game wanders among states that could still
get there. The way that it found is then cut down, each cut being tried on the real engine.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from itertools import chain, islice, repeat, takewhile
from math import inf
from typing import Any, NamedTuple

from oxidd.bcdd import BCDDFunction as States

from engine.adventure.claims import Claim
from engine.adventure.secrets import Case
from engine.authoring.proof.games import (
    EXTREMES,
    Marks,
    Run,
    Stop,
    Turn,
    Whims,
    option_ids,
    usual_case,
    usual_marks,
)
from engine.authoring.proof.search import Network, Reach, Targets
from engine.authoring.proof.story import Story
from engine.authoring.proof.terms import Slot
from engine.core.questions import Question
from engine.core.state import State
from engine.story.setup import Setup

# Picks that are not dice, such as a table's row, come from the seed, so several are tried.
_SEEDS = 200
# The moves that may be tried without coming any nearer, in one game and in all of them.
_PATIENCE, _TOTAL_PATIENCE = 500, 4000
_ANSWERS_IN_A_MOVE = 100
Answers = tuple[str, ...]
Faces = tuple[int, ...]


class Goal(NamedTuple):
    is_met: Callable[[Run], bool]
    claim: Claim | None = None


class Route(NamedTuple):
    seed: int
    answers: Answers
    faces: Faces
    # The run from the start of the game, which has stopped at the goal.
    run: Run
    marks: Marks = ()


def _answers(turns: list[Turn]) -> Answers:
    return tuple(turn.answer for turn in turns[1:])


def _faces(turns: list[Turn]) -> Faces:
    return tuple(face for turn in turns for face in turn.faces)


class Router:
    def __init__(self, story: Story, network: Network) -> None:
        self._story, self._adventure, self._network = story, story.adventure, network
        self._whims = Whims(0)
        self._whims.names = [text for text in story.graph.texts if text.isprintable() and text]

    def states_of(self, run: Run) -> States:
        return self._network.code.state(self._story.values_of(run.play))

    def find(self, targets: Targets, goal: Goal, hurry: bool) -> Route | None:
        """A route with no step that could be dropped, if play can be made to follow the search.

        With `hurry`, a finer search is the next thing to try. That is cheap only in a small graph.
        """
        self._tries, reach = 0, Reach(self._network, targets)
        for seed in range(3 if hurry else _SEEDS) if reach.meets(self._network.start) else ():
            marks = usual_marks(self._adventure, seed) if seed % 2 else self._marks_for(reach)
            case = self._case_for(reach, usual_case(self._adventure, seed))
            state = Setup(seed=seed, secrets=case).first_state(self._adventure)
            if turns := self._walk(state, marks, reach, goal, _PATIENCE // (4 if hurry else 1)):
                return self.shortened(seed, case, turns, goal, marks)
            if self._tries > (len(self._network.leaving) if hurry else _TOTAL_PATIENCE):
                break
            # The nearest way may be one that no dice give, so now take in the longer ones.
            reach.finished()
        return None

    def _case_for(self, reach: Reach, wanted: Case) -> Case:
        """A case in which the search has found a way, as like the wanted one as can be."""
        if not wanted:
            return {}
        # No move but the first changes a secret, so after it the states tell the cases apart.
        (start,), code, case = self._network.start, self._network.code, {}
        states = code.false
        for arc in self._network.leaving[start]:
            states |= arc.after(self._network.start[start]) & reach[arc.target]
        for name, secret in self._adventure.book.secrets.items():
            values, slot = list(secret.values), self._story.secrets[name]
            left = {x: states & code.state({slot: number}) for number, x in enumerate(values)}
            open_values = (x for x in (wanted[name], *values) if left[x].satisfiable())
            case[name] = next(open_values, wanted[name])
            states = left[case[name]]
        return case

    def _marks_for(self, reach: Reach) -> Marks:
        """As few of other adventures' marks as the search's nearest way needs."""
        source = self._story.outside_marks and reach.meets(self._network.start)
        if not (source and (path := reach.path(*source))):
            return ()
        states, marks = path[-1].states, list[str]()
        for name, places in self._story.outside_marks.items():
            needs = []
            for slot, place in places.items():
                if (without := states & self._network.code.state({slot: 0})).satisfiable():
                    states = without
                else:
                    needs.append(f"{place}:{name}")
            marks += [name] if len(needs) == self._story.party.size else needs
        return tuple(marks)

    def _walk(
        self, state: State, marks: Marks, reach: Reach, goal: Goal, patience: int
    ) -> list[Turn] | None:
        question = None
        turns, visits, nearest, idle = list[Turn](), Counter[Hashable](), (inf, 0), 0
        while idle < patience:
            # Each option is tried with the worst dice and the best, and then more if need be.
            enough, best = 2 * len(question.options) if question else 30, list[tuple[Any, ...]]()
            for tried, run in enumerate(self._moves(state, question, goal, marks), 1):
                idle, self._tries = idle + 1, self._tries + 1
                if goal.is_met(run):
                    return run.after(turns)
                points = self._story.points_of(run.play) if run.at_checkpoint else []
                if ring := points and reach.ring(points[0], states := self.states_of(run)):
                    # The search may think that one blow can end a fight, so wounds count too.
                    rank = ring[0], self._story.values_of(run.play).get(Slot("word", "foes"), 0)
                    # A state that keeps coming round is no help, however near it seems.
                    score = visits[key := (points[0], states)] // 8, rank, self._whims.random()
                    best = [min([*best, (*score, key, run)])]
                is_nearer = tried >= enough and best and best[0][1] < nearest
                if is_nearer or tried > enough + idle // 2:
                    break
            if not best:
                return None
            _, rank, _, key, run = best[0]
            visits[key] += 1
            if rank < nearest:
                nearest, self._tries, idle = rank, self._tries - idle + 1, 0
            turns, state, question = run.after(turns), run.play.state, run.question
        return None

    def _moves(
        self, state: State, question: Question | None, goal: Goal, marks: Marks
    ) -> Iterator[Run]:
        """One move after another from this state, for as long as chance could make a new one."""

        def reply(first: str, run: Run, question: Question) -> str:
            if first and len(run.turns) == 1:
                return first
            is_there = run.at_checkpoint or (run.is_at_a_choice and goal.is_met(run))
            if is_there or len(run.turns) > _ANSWERS_IN_A_MOVE:
                raise Stop
            return self._whims.answer(run, question)

        answers = [*option_ids(question)] if question else [""]
        hands = chain(EXTREMES, repeat(self._whims.faces))
        for hand in takewhile(lambda _: answers, hands):
            for answer in list(answers):
                self._network.budget.spend()
                run = Run(self._adventure, state, hand, partial(reply, answer), goal.claim, marks)
                yield run
                if len(run.turns) <= 1 + bool(answer) and not _faces(run.turns):
                    answers.remove(answer)

    def _follow(
        self, goal: Goal, case: Case, marks: Marks, seed: int, answers: Answers, faces: Faces
    ) -> Route | None:
        left = chain(faces, repeat(1))

        def hand(count: int, sides: int) -> list[int]:
            return [min(face, sides) for face in islice(left, count)]

        def answer(run: Run, question: Question) -> str:
            if len(run.turns) > len(answers):
                raise Stop
            return answers[len(run.turns) - 1]

        self._network.budget.spend()
        state = Setup(seed=seed, secrets=case).first_state(self._adventure)
        run = Run(self._adventure, state, hand, answer, goal.claim, marks)
        route = Route(seed, _answers(run.turns), _faces(run.turns), run, marks)
        return route if goal.is_met(run) else None

    def shortened(
        self, seed: int, case: Case, turns: list[Turn], goal: Goal, marks: Marks | None = None
    ) -> Route | None:
        def cuts(route: Route, start: int) -> Iterator[Route | None]:
            # A detour comes back to the scene that it left. The longest is tried first.
            scene = (turns := route.run.turns)[start].scene
            back = [at for at in range(start + 2, len(turns)) if turns[at].scene == scene]
            stops = [len(turns), *back[: 2 : -max(len(back) // 3, 1)], *back[2::-1], start + 1]
            for rest in (turns[:start] + turns[stop:] for stop in stops):
                yield follow(route.seed, _answers(rest), _faces(rest))
            yield follow(route.seed, _answers(rest), route.faces)
            # A repeated step may only have used up a pick, which another seed would not need.
            if turns[start].answer == turns[start - 1].answer:
                yield from (follow(other, _answers(rest), _faces(rest)) for other in range(8))

        marks = usual_marks(self._adventure, seed) if marks is None else marks
        for mark in marks:
            fewer = tuple(other for other in marks if other != mark)
            if self._follow(goal, case, fewer, seed, _answers(turns), _faces(turns)):
                marks = fewer
        follow = cache(partial(self._follow, goal, case, marks))
        best, length = follow(seed, _answers(turns), _faces(turns)), -1
        while best and length != len(best.answers):
            start, length = 1, len(best.answers)
            while start <= len(best.answers):
                shorter = next(filter(None, cuts(best, start)), None)
                best, start = (shorter, start) if shorter else (best, start + 1)
        return best
