"""What a search has shown, put into words and placed in the author's files."""

from engine.adventure.reader import Problem
from engine.analysis.deep.explorer import Explorer
from engine.analysis.deep.moves import Move
from engine.analysis.deep.packing import PLACE
from engine.analysis.deep.places import Place
from engine.analysis.deep.routes import BUILD, Cost, Routes, plus
from engine.analysis.deep.search import Search
from engine.analysis.finding import Finding
from engine.analysis.outline import is_authors
from engine.analysis.slips import UNREACHABLE, scene_called
from engine.core import limits
from engine.core.faults import Fault, KeyPath, StoryFault
from engine.core.text import listed

_SHOWN = 6


class Findings:
    def __init__(self, search: Search, is_complete: bool) -> None:
        self._search = search
        self._explorer: Explorer = search.explorer
        self._adventure = search.explorer.adventure
        self._routes = Routes(search)
        self._doomed = search.doomed()
        self._trapped: set[str] = set()
        self._followed: set[int] = set()
        self.found: list[Finding] = []
        if is_complete:
            self._unreachable_scenes()
        self._walk(self._choices_not_taken() if is_complete else {})

    def _scene(self, number: int) -> str:
        place: Place = self._explorer.places.all[self._search.states[number] & PLACE]
        return place.scene

    def _walk(self, not_taken: dict[str, list[str]]) -> None:
        ways = self._search.ways
        faulty = {number for number, each in enumerate(ways) if each.faults}
        waiting = faulty | self._doomed
        faults: dict[tuple[str, str], tuple[Cost, int, Move]] = {}
        for number, so_far in self._routes.nearest_first() if waiting or not_taken else ():
            waiting.discard(number)
            for move in ways[number].faults if number in faulty else ():
                assert move.fault is not None
                key, total = (str(move.fault[0]), move.fault[1]), plus(so_far, move)
                if key not in faults or total < faults[key][0]:
                    faults[key] = total, number, move
            if number and number in self._doomed:
                self._trap(number)
            for choice in not_taken.pop(self._scene(number), ()):
                self._unreachable_choice(choice, number)
            if not waiting and not not_taken:
                break
        for choices in not_taken.values():
            for choice in choices:
                self._unreachable_choice(choice, None)
        for _, number, move in list(faults.values())[: limits.REPORTED_FAULTS]:
            assert move.fault is not None
            self._fault(*move.fault, number, move)

    def _fault(self, fault: StoryFault, scene: str, number: int, move: Move) -> None:
        route, guesses = self._routes.to(number, move)
        code = "trap" if fault.code == "limit" and "goes round" in str(fault) else fault.code
        worded = StoryFault(f"{fault}. {_directions(route, guesses)}", code, fault.sites)
        self.found.append(Finding(self._adventure.located(worded, scene), scene, route, guesses))

    def _trap(self, number: int) -> None:
        """The first state in a trap stands for all the scenes that follow it."""
        scene = self._scene(number)
        if scene in self._trapped or len(self.found) >= limits.REPORTED_FAULTS:
            return
        scenes, frontier = {scene: None}, [number]
        for each in frontier:
            scenes[self._scene(each)] = None
            for _, target in self._search.following(each):
                if target in self._doomed and target not in self._followed:
                    self._followed.add(target)
                    frontier.append(target)
        self._trapped.update(scenes)
        route, guesses = self._routes.to(number)
        within = listed(_some([f"'{name}'" for name in scenes]))
        aside = ", except by the party's defeat" if self._explorer.plan.harms else ""
        message = (
            f"from scene '{scene}' no ending can be reached any more{aside}: "
            f"play stays in {within}, so add a way out. {_directions(route, guesses)}"
        )
        fault = self._placed(("scenes", scene), message, "trap", "error")
        self.found.append(Finding(fault, scene, route, guesses))

    def _unreachable_scenes(self) -> None:
        reached = self._explorer.entered | self._explorer.plan.fate_endings
        missed = [scene for name, scene in self._adventure.scenes.items() if name not in reached]
        for scene in missed[: limits.REPORTED_FAULTS]:
            if is_authors(self._adventure, scene.path):
                message = f"{scene_called(scene)} is unreachable: no play can get to it"
                self.found.append(Finding(self._placed(scene.path, message), scene.id))

    def _choices_not_taken(self) -> dict[str, list[str]]:
        missed: dict[str, list[str]] = {}
        choices = self._adventure.choices
        names = [name for name in choices if name not in self._explorer.taken]
        names = [name for name in names if choices[name].path[1] in self._explorer.entered]
        for name in names[: limits.REPORTED_FAULTS]:
            missed.setdefault(str(choices[name].path[1]), []).append(name)
        return missed

    def _unreachable_choice(self, name: str, number: int | None) -> None:
        choice = self._adventure.choices[name]
        message = f"choice '{name}' is unreachable: no play can pick it"
        route, guesses = (None, ()) if number is None else self._routes.to(number)
        if route is not None:
            message += f". {_directions(route, guesses, 'Route to its scene')}"
        fault = self._placed(choice.path, message)
        self.found.append(Finding(fault, str(choice.path[1]), route, guesses))

    def _placed(
        self, path: KeyPath, message: str, code: str = UNREACHABLE, severity: str = "warning"
    ) -> Fault:
        return self._adventure.sources.locate(Problem(path, message, code, True, "", severity))


def _some(words: list[str]) -> list[str]:
    return (
        words if len(words) <= _SHOWN else [*words[: _SHOWN - 1], f"{len(words) - _SHOWN + 1} more"]
    )


def _directions(route: tuple[str, ...], guesses: tuple[str, ...], heading: str = "Route") -> str:
    words = f"{heading}: {' > '.join(route) or 'no choices, from the start'}"
    if BUILD in route:
        words += " (a character of the player's own, who carries nothing)"
    if guesses:
        # The latest are the likeliest to be the cause.
        latest = "; ".join(guesses[-_SHOWN:])
        earlier = f"{len(guesses) - _SHOWN} earlier ones; " if len(guesses) > _SHOWN else ""
        words += f". It rests on a guess about the dice or a gauge: {earlier}{latest}"
    return words
