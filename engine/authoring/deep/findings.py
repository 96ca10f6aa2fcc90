"""What a search has shown, put into words and placed in the author's files."""

from engine.authoring.check.finding import Finding
from engine.authoring.check.outline import is_authors
from engine.authoring.check.slips import UNREACHABLE, scene_called
from engine.authoring.deep.explorer import Explorer
from engine.authoring.deep.moves import ENDING, Move
from engine.authoring.deep.packing import PLACE
from engine.authoring.deep.places import Place
from engine.authoring.deep.routes import Cost, Route, Routes, plus
from engine.authoring.deep.search import Search
from engine.core import limits
from engine.core.faults import Fault, KeyPath, Problem, StoryFault
from engine.core.text import listed

_SHOWN = 6


class Findings:
    def __init__(self, search: Search, is_complete: bool) -> None:
        self._search = search
        self._explorer: Explorer = search.explorer
        self._adventure = search.explorer.adventure
        self._routes = Routes(search)
        # The states with no way out, and those whose only way out is a fall to a built-in ending.
        lost = search.cut_off(ENDING)
        self._trapped = search.cut_off() if lost else set()
        self._doomed = lost - self._leading_to(self._trapped)
        self._reported: set[tuple[str, bool]] = set()
        self._followed: set[int] = set()
        self.found: list[Finding] = []
        if is_complete:
            self._unreachable_scenes()
        self._walk(self._choices_not_taken() if is_complete else {})

    def _leading_to(self, states: set[int]) -> set[int]:
        """These and all before them. The way into a trap is not a second finding."""
        found, waiting = set(states), list(states)
        for number in waiting:
            waiting += (sources := set(self._search.sources[number]) - found)
            found |= sources
        return found

    def _scene(self, number: int) -> str:
        place: Place = self._explorer.places.all[self._search.states[number] & PLACE]
        return place.scene

    def _walk(self, not_taken: dict[str, list[str]]) -> None:
        ways = self._search.ways
        faulty = {number for number, each in enumerate(ways) if each.faults}
        waiting = faulty | self._trapped | self._doomed
        faults: dict[tuple[str, str], tuple[Cost, int, Move]] = {}
        for number, so_far in self._routes.nearest_first() if waiting or not_taken else ():
            waiting.discard(number)
            for move in ways[number].faults if number in faulty else ():
                assert move.fault is not None
                key, total = (str(move.fault[0]), move.fault[1]), plus(so_far, move)
                if key not in faults or total < faults[key][0]:
                    faults[key] = total, number, move
            if number and (number in self._trapped or number in self._doomed):
                self._no_way_out(number, number in self._trapped)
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
        route = self._routes.to(number, move)
        code = "trap" if fault.code == "limit" and "goes round" in str(fault) else fault.code
        worded = StoryFault(f"{fault}. {_directions(route)}", code, fault.sites)
        self.found.append(Finding(self._adventure.located(worded, scene), scene, *route[:2]))

    def _no_way_out(self, number: int, is_trap: bool) -> None:
        """The first state in a trap stands for all the scenes that follow it."""
        scene, within = self._scene(number), self._trapped if is_trap else self._doomed
        if (scene, is_trap) in self._reported or len(self.found) >= limits.REPORTED_FAULTS:
            return
        scenes, frontier = {scene: None}, [number]
        for each in frontier:
            scenes[self._scene(each)] = None
            for _, target in self._search.following(each):
                if target in within and target not in self._followed:
                    self._followed.add(target)
                    frontier.append(target)
        self._reported.update((name, is_trap) for name in scenes)
        route = self._routes.to(number)
        stays = f"play stays in {listed(_some([f'{name!r}' for name in scenes]))}"
        if is_trap:
            what = f"no ending can be reached any more: {stays}, so add a way out"
        else:
            cure = "add another, or give the fate an ending in 'fates'"
            what = f"the only way out is the party's fall: {stays} until then, so {cure}"
        message = f"from scene '{scene}' {what}. {_directions(route)}"
        kind = ("trap", "error") if is_trap else ("doomed", "warning")
        self.found.append(
            Finding(self._placed(("scenes", scene), message, *kind), scene, *route[:2])
        )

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
        route = None if number is None else self._routes.to(number)
        if route:
            message += f". {_directions(route, 'Route to its scene')}"
        fault = self._placed(choice.path, message)
        self.found.append(
            Finding(fault, str(choice.path[1]), *(route[:2] if route else (None, ())))
        )

    def _placed(
        self, path: KeyPath, message: str, code: str = UNREACHABLE, severity: str = "warning"
    ) -> Fault:
        return self._adventure.sources.locate(Problem(path, message, code, True, "", severity))


def _some(words: list[str]) -> list[str]:
    return (
        words if len(words) <= _SHOWN else [*words[: _SHOWN - 1], f"{len(words) - _SHOWN + 1} more"]
    )


def _directions(route: Route, heading: str = "Route") -> str:
    words = f"{heading}: {' > '.join(route.options) or 'no choices, from the start'}"
    if route.kits:
        kits = (listed([f"'{item}'" for item in dict.fromkeys(kit)]) for kit in route.kits)
        carried = "; another, who carries ".join(kit or "nothing" for kit in kits)
        words += f" (a character of the player's own, who carries {carried})"
    if guesses := route.guesses:
        # The latest are the likeliest to be the cause.
        latest = "; ".join(guesses[-_SHOWN:])
        earlier = f"{len(guesses) - _SHOWN} earlier ones; " if len(guesses) > _SHOWN else ""
        words += f". It rests on a guess about the dice or a gauge: {earlier}{latest}"
    return words
