"""What the deep check has found, put into words and placed in the author's files."""

from collections import Counter
from typing import NamedTuple

from attrs import evolve

from engine.adventure.claims import Claim
from engine.adventure.model import Adventure
from engine.adventure.secrets import case_name
from engine.adventure.steps import Choice, Scene
from engine.authoring.check.finding import Finding
from engine.authoring.check.lints import UNREACHABLE, scene_called
from engine.authoring.check.outline import is_authors
from engine.authoring.proof.budget import OverBudget
from engine.authoring.proof.detail import Detail
from engine.authoring.proof.games import Run
from engine.authoring.proof.reading import Hazard
from engine.authoring.proof.routes import Route
from engine.authoring.proof.search import Path
from engine.authoring.proof.terms import Slot, Term, Unknown, parts, slots_in
from engine.core import limits
from engine.core.faults import Fault, KeyPath, Problem, StoryFault
from engine.core.text import counted, listed
from engine.story.secrets import denied

_SHOWN = 6


class Guess(NamedTuple):
    """A way through the graph that no real game has followed. The latest guess is first."""

    answers: tuple[str, ...]
    guesses: tuple[str, ...]


def guess_along(path: Path) -> Guess:
    answers = (name for arc, _, _ in path for kind, name in arc.edge.marks if kind == "option")
    guesses = (about for leg in reversed(path) for about in _named(*leg.doubted))
    return Guess(tuple(answers), tuple(dict.fromkeys(guesses)) or ("how the dice fall",))


def _named(*terms: Term) -> list[str]:
    unknown = [part.about for part in parts(*terms) if isinstance(part, Unknown)]
    slots = [slot for slot in slots_in(*terms) if slot.kind not in ("story", "scratch")]
    return unknown or [slot.name if slot.kind == "roll" else f"`{slot}`" for slot in slots]


def blame(adventure: Adventure, detail: Detail | None) -> str:
    """A counter that is stepped through costs time, and a crowd of nodes costs memory."""
    if not (detail and (reach := detail.latest) and reach.work):
        sizes = len(adventure.scenes), len(adventure.vars), len(adventure.book.triggers)
        return "the work lay all over " + listed(map(counted, sizes, ("scene", "var", "trigger")))
    scene_at, scenes, stepped = detail.story.graph.scene_at, Counter[str](), Counter[Slot]()
    for arc, times in reach.work.items():
        scenes.update({scene_at[p]: times for p in (arc.source, arc.target) if p in scene_at})
        stepped.update({each.move.slot: times for each in arc.moves})
    busiest = (reach[arc.source] for arc, _ in reach.work.most_common(50))
    nodes = detail.code.slots_of(max(busiest, key=lambda states: states.node_count()))
    slots = dict([*stepped.most_common(1), *nodes.most_common()])
    values = list(dict.fromkeys(_named(*slots)))[:_SHOWN] or ["the party"]
    places = [f"'{name}'" for name, _ in scenes.most_common(3)] or ["the start"]
    return f"most of the work was on {listed(values)}, around {listed(places)}"


class Proof:
    # The combinations of a question and the story's own values, which the sets range over.
    states = 0
    # Why the search is incomplete, if it is.
    shortfall, interrupted = "", False

    def __init__(self, adventure: Adventure) -> None:
        self._adventure, self.findings, self._stops = adventure, list[Finding](), set[object]()
        self.trapped: set[str] = set()

    def _add(self, fault: Fault, scene: str, way: Route | Guess | None, to: str = "") -> None:
        """An error that no real game has come to is only a warning."""
        message, finding = fault.message, Finding(fault, scene)
        if way is not None:
            message += "" if message.endswith("?") else "."
            message += f" Route{to}: {' > '.join(way.answers) or 'no choices, from the start'}"
        if isinstance(way, Route):
            message += f", with the dice {' '.join(map(str, way.faces))}" * bool(way.faces)
            message += f", from seed {way.seed}" * bool(way.seed)
            message += f", marked {listed(map(repr, way.marks))}" * bool(way.marks)
            case = way.run.play.state.secrets
            message += f", in the case {case_name(case)}" * bool(case)
            finding = Finding(fault, scene, way.answers, (), way.faces, way.seed, way.marks, case)
        elif way is not None:
            about, fault = listed(way.guesses[:_SHOWN]), evolve(fault, severity="warning")
            message += f". It rests on a guess that could not be played, about {about}"
            finding = Finding(fault, scene, way.answers, way.guesses)
        if len(self.findings) >= limits.REPORTED_FAULTS:
            raise OverBudget(f"it reached its limit of {limits.REPORTED_FAULTS} findings")
        self.findings.append(evolve(finding, fault=evolve(fault, message=message)))

    def _placed(self, path: KeyPath, message: str, code: str) -> Fault:
        severity = "error" if code in ("trap", "claim", "false-clue") else "warning"
        return self._adventure.sources.locate(Problem(path, message, code, True, "", severity))

    def is_new(self, run: Run) -> bool:
        is_told = run.goes_round and run.play.state.scene in self.trapped
        return not is_told and _stop(run) not in self._stops

    def fault(self, way: Route | Guess, hazard: Hazard | None = None) -> None:
        if isinstance(way, Guess) and hazard:
            sites = hazard.code.sites if hazard.code else []
            fault = StoryFault(f"play may stop here: {hazard.message}", hazard.kind, sites)
            self._add(self._adventure.located(fault, hazard.scene), hazard.scene, way)
        elif isinstance(way, Route) and way.run.fault and self.is_new(run := way.run):
            self._stops.add(_stop(run))
            placed = self._adventure.located(way.run.fault, scene := run.play.state.scene)
            self._add(evolve(placed, code="trap") if run.goes_round else placed, scene, way)

    def no_way_out(self, kind: str, scenes: list[str], way: Route | Guess) -> None:
        names = [f"'{name}'" for name in scenes]
        if len(names) > _SHOWN:
            names[_SHOWN - 1 :] = [f"{len(names) - _SHOWN + 1} more"]
        stays = f"play stays in {listed(names)}"
        what = f"no ending can be reached any more: {stays}, so add a way out"
        if kind == "doomed":
            cure = "add another, or give the fate an ending in 'fates'"
            what = f"the only way out is the party's fall: {stays} until then, so {cure}"
        scene = scenes[0]
        self._add(self._placed(("scenes", scene), f"from scene '{scene}' {what}", kind), scene, way)

    def claim(self, claim: Claim, way: Route | Guess) -> None:
        scene = way.run.play.state.scene if isinstance(way, Route) else claim.at
        where = f" on entering '{scene}'" if claim.at else f" in scene '{scene}'" * bool(scene)
        name, test = f"the claim '{claim.path[-1]}'", f"`{claim.always.source}`"
        if isinstance(way, Route):
            message = f"{name} is broken: {way.run.fault or f'{test} is false'}"
        else:
            message = f"{name} is not proved: {test} may be false"
            self.shortfall = f"{name} is neither proved nor broken"
        self._add(self._placed(claim.path, message + where, "claim"), scene, way)

    def false_clue(self, clue: str, way: Route | Guess) -> None:
        scene, path = "", ("clues", clue, "rules_out")
        if isinstance(way, Route):
            state = way.run.play.state
            scene, truth = state.scene, case_name(denied(self._adventure, clue, state.secrets))
            message = f"the clue '{clue}' can be discovered while it rules out the truth, {truth}"
        else:
            message = f"the clue '{clue}' may be discovered while it rules out the truth"
            self.shortfall = f"the clue '{clue}' is neither proved true nor shown to be false"
        self._add(self._placed(path, message, "false-clue"), scene, way)

    def unreachable(self, step: Scene | Choice, scene: str, route: Route | None = None) -> None:
        if isinstance(step, Choice):
            message = f"choice '{step.full_id}' is unreachable: no play can pick it"
        else:
            message = f"{scene_called(step)} is unreachable: no play can get to it"
        if is_authors(self._adventure, step.path):
            self._add(self._placed(step.path, message, UNREACHABLE), scene, route, " to its scene")


def _stop(run: Run) -> object:
    """A loop is one fault, wherever in it the steps run out."""
    if run.goes_round:
        return frozenset(run.play.trail).intersection(list(run.play.trail)[-50:])
    return run.play.state.scene, str(run.fault and (run.fault.sites or run.fault))
