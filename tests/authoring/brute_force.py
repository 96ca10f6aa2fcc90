"""An oracle for the deep check: it plays an adventure out in every way, with real dice."""

from collections import deque
from contextlib import suppress

from engine.core.faults import StoryFault
from engine.core.plain_data import clone
from engine.story.director import play_out
from engine.story.play import Play
from engine.story.setup import Setup


class _Question(Exception):
    pass


class TooBig(Exception):
    pass


class _Scripted(Play):
    """Real play, one move long, in which each die, pick and answer is taken from a list."""

    wants_odds = False

    def __init__(self, adventure, state, script):
        super().__init__(adventure, state, self)
        self.script, self.widths, self.route = script, [], []
        self.is_resuming = state.phase != "start"

    def _next(self, among):
        self.widths.append(len(among))
        self.script += [0] * (len(self.widths) - len(self.script))
        return among[self.script[len(self.widths) - 1]]

    pick = _next

    def throw(self, count, sides, purpose):
        # Each check is one die, which scores on a 4 and not on a 1.
        return [self._next([1, 4] if sides == 6 else range(1, sides + 1)) for _ in range(count)]

    def choose(self, question):
        self.route.append((option := self._next(question.options)).id)
        return option

    def checkpoint(self, state):
        if not self.is_resuming:
            raise _Question
        self.is_resuming = False


def every_move(adventure, state):
    """Each way that the next move can go: the options taken, the state, and any fault."""
    script = []
    while True:
        play, fault = _Scripted(adventure, clone(state), script), None
        try:
            with suppress(_Question):
                play_out(play, Setup(seed=0))
        except StoryFault as error:
            fault = error
        yield play.route, play.state, fault
        while script and script[-1] + 1 == play.widths[len(script) - 1]:
            script.pop()
        if not script:
            return
        script[-1] += 1


def _key(state, visited):
    """All of the state that the story could test. No generated test looks past three visits."""
    visits = [(scene, min(state.visits.get(scene, 0), 3)) for scene in visited]
    carried = [(who, member.items) for who, member in state.cast.items()]
    calls = [(call.scene, call.step, call.going) for call in state.calls]
    flags = sorted(state.chosen), state.fired, state.clues
    return repr((state.phase, state.scene, state.vars, visits, flags, carried, state.party, calls))


class BruteForce:
    def __init__(self, adventure, most=600):
        self.adventure = adventure
        self.visited = sorted(
            {m[2] for c in adventure.codes for m in c.mentions if m[1] == "visited"}
        )
        self.first = Setup(seed=0).first_state(adventure)
        self.states = {self.key(self.first): self.first}
        self.moves, self.dead_ends = {}, {}
        self.scenes, self.choices = set(), set()
        waiting = deque(self.states)
        while waiting:
            key = waiting.popleft()
            self.moves[key] = []
            for route, state, fault in every_move(adventure, self.states[key]):
                self.scenes.update(state.visits)
                self.choices.update(state.chosen)
                if fault:
                    assert fault.code == "dead-end", fault
                    self.dead_ends[key] = state.scene
                elif (following := self.key(state)) not in self.states:
                    self.states[following] = state
                    waiting += [following] * (state.phase != "end")
                self.moves[key].append((route, None if fault else following))
            if len(self.states) > most:
                raise TooBig
        self.distances = self._distances()
        self.doomed = self._doomed()

    def key(self, state):
        return _key(state, self.visited)

    def _distances(self):
        distances = {self.key(self.first): 0}
        waiting = deque(distances)
        while waiting:
            key = waiting.popleft()
            for route, following in self.moves.get(key, ()):
                if following and distances[key] + len(route) < distances.get(following, 10**6):
                    distances[following] = distances[key] + len(route)
                    waiting.append(following)
        return distances

    def _doomed(self):
        doomed = set(self.moves)
        while free := {k for k in doomed if any(to not in doomed for _, to in self.moves[k])}:
            doomed -= free
        return doomed - {self.key(self.first)}

    def after(self, route):
        """The states that the option ids can lead to, with one fall of the dice or another."""
        found, waiting = set(), [(self.key(self.first), tuple(route))]
        while waiting:
            key, left = waiting.pop()
            if not left:
                found.add(key)
            for taken, following in self.moves.get(key, ()):
                if following and tuple(taken) == left[: len(taken)]:
                    waiting.append((following, left[len(taken) :]))
        return found
