"""The questions that the deep check asks, and how much it may claim from the answers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain
from math import inf, prod
from typing import TypeVar

from oxidd.bcdd import BCDDManager
from oxidd.util import DDMemoryError

from engine.adventure.model import Adventure
from engine.adventure.steps import Choice
from engine.authoring.proof.budget import Budget, OverBudget
from engine.authoring.proof.detail import Detail, union
from engine.authoring.proof.findings import Guess, Proof, blame, guess_along
from engine.authoring.proof.games import Run, Survey
from engine.authoring.proof.graph import FATE, Mark, Point
from engine.authoring.proof.ranges import Ranges
from engine.authoring.proof.routes import Goal, Route
from engine.authoring.proof.search import Path, Reach, Targets
from engine.authoring.proof.story import Story
from engine.core import limits
from engine.core.graphs import reached
from engine.core.text import listed
from engine.story.play import Play
from engine.story.secrets import denied

K = TypeVar("K")
# An unreachable choice comes with a route to its scene, for so many scenes.
_ROUTES_TO_SCENES = 20
# An unreachable scene is only a warning, so it is not worth a long search in finer detail.
_POINTS, _NODES = 5000, 500_000
# How many levels of detail a claim is given by itself, before it joins the full search.
_REFINEMENTS = 30
_FEW_NODES = 100_000


def prove(adventure: Adventure, budget: Budget) -> Proof:
    proof, prover = Proof(adventure), None
    try:
        (prover := _Prover(Story(adventure, budget), budget, proof)).run()
    except (OverBudget, DDMemoryError, RecursionError) as error:
        cause = str(error) if isinstance(error, OverBudget) else "it reached its limit of memory"
        culprit = blame(adventure, prover.detail if prover else None)
        proof.shortfall = f"{cause} while {budget.task}; {culprit}"
    except KeyboardInterrupt:
        proof.shortfall, proof.interrupted = f"it was stopped while {budget.task}", True
    return proof


class _Prover:
    def __init__(self, story: Story, budget: Budget, proof: Proof) -> None:
        self._story, self._budget, self._proof = story, budget, proof
        windows = (ranges := Ranges(story.graph)).windows
        hidden = {slot for slot, window in windows.items() if slot.kind == "rule" and window.width}
        hidden -= story.graph.cone(story.vital)
        nodes = BCDDManager(limits.DEEP_NODES, 1 << min(20, 10 + len(windows) // 4), 1)
        self.detail = self._coarse = Detail(story, ranges, hidden, nodes)
        sizes = (each.most - each.least + 1 for slot, each in windows.items() if slot not in hidden)
        proof.states = prod(sizes) * max(len(story.sure), 1)

    def run(self) -> None:
        proof, claims = self._proof, self._story.adventure.book.claims
        self._begin("looking for faults")
        for (_, hazard), way in self._pursue(lambda x: x.marked("fault"), _stopping):
            proof.fault(way, hazard)
        self._begin("looking for traps")
        self._traps()
        self._begin("looking for false clues")
        lying = partial(_lying, self._story.adventure)
        for (_, clue), way in self._pursue(lambda x: x.marked("false-clue"), lying):
            proof.false_clue(clue, way)
        self._begin("proving the claims")
        breaks = {("claim", name): Goal(lambda run: run.is_broken, x) for name, x in claims.items()}
        left = {
            mark for mark in self._doubted(breaks) if not self._settles_alone(mark, breaks[mark])
        }

        def unsettled(detail: Detail) -> dict[Mark, Targets]:
            return {mark: at for mark, at in detail.marked("claim").items() if mark in left}

        self.detail = self._coarse
        for (_, name), way in self._pursue(unsettled, breaks.__getitem__):
            proof.claim(claims[name], way)
        self._begin("playing games")
        survey = Survey(self._story.adventure, self._budget)
        # A limit on text or on steps is met in play, or not at all.
        for seed, turns, run in sorted(survey.faults, key=lambda game: len(game[1])):
            same = Goal(partial(lambda fault, other: str(other.fault) == fault, str(run.fault)))
            shortened = partial(self.detail.router.shortened, seed, run.play.state.secrets)
            if proof.is_new(run) and (route := shortened(turns, same)):
                proof.fault(route)
        if words := self._story.undeclared:
            proof.shortfall = f"it cannot tell what {listed(words)} may do: nothing declares it"
        elif surprises := survey.reached - self.detail.marked("scene", "choice").keys():
            kind, name = min(surprises)
            proof.shortfall = f"play came to the {kind} '{name}', which the declarations rule out"
        else:
            self._begin("looking for what is unreachable")
            self._report_unreached(self._reachable(survey))

    def _begin(self, task: str) -> None:
        self._budget.task, self.detail = task, self._coarse

    def _pursue(
        self, targets: Callable[[Detail], dict[K, Targets]], goal: Callable[[K], Goal]
    ) -> Iterator[tuple[K, Route | Guess]]:
        """Each target that the graph can reach, with a real route or else the guess."""
        wanted, done = targets(self.detail), set[K]()
        while found := self.detail.nearest({k: at for k, at in wanted.items() if k not in done}):
            key, path = found
            hurry = bool(self.detail.hidden_on(path))
            route = self.detail.router.find(wanted[key], goal(key), hurry)
            if not route and (finer := self.detail.refined(path)):
                self.detail, wanted = finer, targets(finer)
            else:
                done.add(key)
                yield key, route or guess_along(path)
                wanted = targets(self.detail)

    def _doubted(self, claims: Iterable[Mark]) -> list[Mark]:
        """The claims that a short search does not prove. Most need no search of their own."""
        detail, left = self._coarse, list(claims)
        marked = detail.marked("claim")
        try:
            for mark in list(left):
                detail.most_nodes = detail.code.manager.approx_num_inner_nodes() + _FEW_NODES
                if not detail.nearest({mark: marked.get(mark, {})}):
                    left.remove(mark)
        except OverBudget:
            self._budget.spend()
        detail.most_nodes = inf
        return left

    def _settles_alone(self, mark: Mark, goal: Goal) -> bool:
        """Try to prove or break a claim while tracking little more than it reads.

        In an open place with a clock, the full search works out every tour that fits the time
        left. Most claims hold whatever the hour, and are proved at once without it.
        """
        detail = self._coarse.narrowed(mark)
        for level in range(_REFINEMENTS):
            if not detail:
                break
            self.detail, targets = detail, detail.marked("claim").get(mark, {})
            if not (found := detail.nearest({mark: targets})):
                return True
            hurry = bool(detail.hidden_on(found[1]))
            # The first way found has guessed at nearly everything, and is seldom a real one.
            is_worth_playing = level or not hurry
            if (
                is_worth_playing
                and goal.claim
                and (route := detail.router.find(targets, goal, hurry))
            ):
                self._proof.claim(goal.claim, route)
                return True
            detail = detail.widened(found[1])
        return False

    def _traps(self) -> None:
        searched, traps = None, cache(lambda detail: detail.outside(FATE))
        while not self.detail.is_exact or searched is not self.detail:
            known: Targets = traps(self.detail) if searched is self.detail else {}
            if not (found := ("", []) if self.detail.is_exact else self._unsure(known)):
                break
            scene, way_out = found
            if finer := self.detail.refined(way_out):
                self.detail = finer
            elif searched is not self.detail:
                self._no_way_out("trap", traps, self._proof.trapped)
                searched = self.detail
            else:
                about = f"{guess_along(way_out).guesses[0]}, which is not tracked"
                self._proof.shortfall = f"from scene '{scene}', a way out rests on {about}"
                break

        @cache
        def doomed(detail: Detail) -> Targets:
            # The way into a trap is not a second finding.
            before = Reach(detail, traps(detail)).finished()
            return {point: states & ~before[point] for point, states in detail.outside().items()}

        if FATE in self.detail.leaving and self.detail.nearest({0: self.detail.outside()}):
            self._no_way_out("doomed", doomed, set())

    def _unsure(self, trapped: Targets) -> tuple[str, Path] | None:
        """A scene that play can reach with no sure way out, and an unsure one if there is any."""
        unsure, sure = self.detail.outside(FATE, surely=True), self.detail.latest
        unsure = {at: states & ~trapped.get(at, ~states) for at, states in unsure.items()}
        if not sure or not (found := self.detail.nearest({0: unsure})):
            return None
        arc, states, _ = found[1][-1]
        way_out = Reach(self.detail, sure.sets).finished().path(arc.target, states)
        return self._story.graph.scene_at[arc.target], way_out

    def _no_way_out(self, kind: str, find: Callable[[Detail], Targets], told: set[str]) -> None:
        """The first state in a trap stands for all the scenes that follow it."""
        story, scene_at = self._story, self._story.graph.scene_at

        def targets(detail: Detail) -> dict[Point, Targets]:
            return {at: {at: x} for at, x in find(detail).items() if scene_at[at] not in told}

        def is_stuck(run: Run) -> bool:
            if run.fault or not run.is_at_a_choice:
                return kind == "trap" and run.goes_round and self._proof.is_new(run)
            points = [point for point in story.points_of(run.play) if scene_at[point] not in told]
            stuck, states = find(self.detail), self.detail.router.states_of(run)
            return bool(points) and all(p in stuck and states.imp(stuck[p]).valid() for p in points)

        for point, way in self._pursue(targets, lambda _: Goal(is_stuck)):
            stuck, exits = find(self.detail), dict[Point, list[Point]]()
            for arc in self.detail.arcs():
                is_open = (stuck.get(arc.source, arc.may) & arc.may).satisfiable()
                if is_open and (arc.target in stuck or arc.target not in story.sure):
                    exits.setdefault(arc.source, []).append(arc.target)
            starts = [*(story.points_of(way.run.play) if isinstance(way, Route) else ()), point]
            inside = reached(starts, exits) & stuck.keys()
            scenes = [scene_at[at] for at in (*starts, *scene_at) if at in inside]
            if isinstance(way, Route) and way.run.fault:
                self._proof.fault(way)
            else:
                way = Guess(way.answers, tuple(story.undeclared)) if story.undeclared else way
                self._proof.no_way_out(kind, list(dict.fromkeys(scenes)), way)
            told.update(scenes)

    def _reachable(self, survey: Survey) -> set[Mark]:
        story, seen = self._story, survey.reached
        states = chain.from_iterable(survey.states.values())
        games = [Play(story.adventure, state, story.blank.driver) for state in states]
        values_of = cache(story.values_of)

        @cache
        def known(detail: Detail) -> Targets:
            # A search that comes to where a real game has been need not go back to the start.
            been = ((at, values_of(game)) for game in games for at in story.points_of(game))
            return union((at, detail.code.state(values)) for at, values in been)

        marked, points = cache(lambda detail: detail.marked("scene", "choice").items()), _POINTS
        most_nodes = self.detail.code.manager.approx_num_inner_nodes() + _NODES
        while wanted := {mark: at for mark, at in marked(self.detail) if mark not in seen}:
            try:
                if not (found := self.detail.nearest(wanted, known(self.detail))):
                    break
            except OverBudget:
                self._budget.spend()
                self.detail, points = self._coarse, 0
                continue
            is_doubted = points > 0 and self.detail.hidden_on(found[1])
            if is_doubted and (finer := self.detail.refined(found[1])):
                self.detail, finer.most_nodes = finer, most_nodes
                points -= len(finer.leaving)
            else:
                seen.add(found[0])
        # The limit on nodes was for this search alone, and must not stop the one for routes.
        self.detail = self._coarse
        return seen

    def _report_unreached(self, seen: set[Mark]) -> None:
        routes: dict[str, Route | None] = {}
        scene_at, find = self._story.graph.scene_at, self.detail.router.find
        missed: dict[object, list[Choice]] = {}
        for name, choice in self._story.adventure.choices.items():
            # The choices inside one that cannot be picked are not further findings.
            outer = name.rpartition(".")[0]
            is_first = outer == choice.path[1] or ("choice", outer) in seen
            if ("choice", name) not in seen and is_first and choice.path[0] == "scenes":
                missed.setdefault(choice.path[1], []).append(choice)
        for name, scene in self._story.adventure.scenes.items():
            if ("scene", name) not in seen:
                self._proof.unreachable(scene, name)
                continue
            for choice in missed.get(name, ()):
                if name not in routes and len(routes) < _ROUTES_TO_SCENES:
                    there = {at: self.detail.code.true for at in scene_at if scene_at[at] == name}
                    routes[name] = find(there, Goal(partial(_asks_in, name)), True)
                self._proof.unreachable(choice, name, routes.get(name))


def _asks_in(scene: str, run: Run) -> bool:
    return run.is_at_a_choice and run.play.state.scene == scene


def _lying(adventure: Adventure, mark: Mark) -> Goal:
    def is_met(run: Run) -> bool:
        state, clue = run.play.state, mark[1]
        return clue in state.clues and bool(denied(adventure, clue, state.secrets))

    return Goal(is_met)


def _stopping(mark: Mark) -> Goal:
    _, scene, kind, code = mark[1]

    def is_met(run: Run) -> bool:
        if not run.fault or (run.fault.code, run.play.state.scene) != (kind, scene):
            return False
        return not (code and code.sites and run.fault.sites) or run.fault.sites == code.sites

    return Goal(is_met)
