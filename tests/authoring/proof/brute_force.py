"""An oracle for the deep check: it plays an adventure out in every way, on the real engine."""

from collections import deque
from contextlib import suppress
from itertools import combinations, combinations_with_replacement, product

from engine.core.faults import StoryFault
from engine.core.graphs import reached
from engine.core.plain_data import clone, to_plain
from engine.story.contract.events import SceneEntered
from engine.story.director import play_out
from engine.story.marks import outside_marks
from engine.story.play import Play
from engine.story.setup import Setup

# Every score that a d6 can have in a pool. A d20 passes or fails, and the damage is all or little.
_FACES = {6: (1, 5, 6), 20: (1, 20), 8: (1, 8)}
# No generated test, and no rule, tells these apart past their caps.
_CAPS = {"level": 4, "round": 2, "successes": 2, "criticals": 0, "ticks": 3}
_IDLE = ("dice", "picks", "wording", "gauges_before", "items_before", "fingerprint", "initiative")


class _Question(Exception):
    pass


class TooBig(Exception):
    pass


class _Scripted(Play):
    """Real play, one move long, in which each die, pick and answer is taken from a list."""

    wants_odds = False

    def __init__(self, adventure, state, script):
        super().__init__(adventure, state, self)
        self.script, self.widths, self.asked, self.broken = script, [], 0, set()
        self.is_resuming, self.is_last = state.phase != "start", False
        self.listen(SceneEntered, lambda play, entered: self.test_claims(entered.scene))

    def test_claims(self, where):
        claims = self.adventure.book.claims.items()
        self.broken |= {name for name, c in claims if c.at == where and not c.always.run(self)}

    def pick(self, among):
        self.widths.append(len(among))
        if len(self.widths) > 40:
            raise TooBig
        self.script += [0] * (len(self.widths) - len(self.script))
        return among[self.script[len(self.widths) - 1]]

    def throw(self, count, sides, purpose):
        faces = range(1, 7) if purpose == "Reaction" else _FACES.get(sides, range(1, sides + 1))
        if purpose.endswith("threshold") and count > 3:
            # One throw for each severity, with a six and without.
            throws = [[6] * sixes + [1] * (count - sixes) for sixes in range(5)]
            return self.pick([*throws, [5] * 3 + [1] * (count - 3)])
        return list(self.pick(list(combinations_with_replacement(faces, count))))

    def choose(self, question):
        if self.is_last or question.kind == "choice":
            self.test_claims("")
        if self.is_last:
            raise _Question
        self.asked += question.kind == "choice"
        if self.asked > 5:
            raise TooBig
        return self.pick(question.options)

    def write(self, question):
        typed = ("echo", "ECHO!", "oak", "elm", "-1", "1", "2", "7")
        numbers = question.vet("elm") != ""
        return self.pick(typed[4:] if numbers else typed[:4])

    def checkpoint(self, state):
        self.is_last, self.is_resuming = not self.is_resuming, False


def every_move(adventure, state, marks=()):
    """Each way that the next move can go: the game after it, and any fault."""
    script = []
    while True:
        play, fault = _Scripted(adventure, clone(state), script), None
        try:
            with suppress(_Question):
                play_out(play, Setup(seed=0, marks=list(marks)))
        except StoryFault as error:
            fault = error
        yield play, fault
        del script[len(play.widths) :]
        while script and script[-1] + 1 == play.widths[len(script) - 1]:
            script.pop()
        if not script:
            return
        script[-1] += 1


def _every_loan(adventure):
    """Each way for the party to come with other adventures' marks."""
    places = range(1, adventure.party_size + 1)
    loans = [f"{place}:{mark}" for place in places for mark in outside_marks(adventure)]
    return [some for size in range(len(loans) + 1) for some in combinations(loans, size)]


def _capped(value):
    if isinstance(value, list):
        return [_capped(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    kept = sorted((key, inner) for key, inner in value.items() if key not in _IDLE)
    return [(k, min(v, _CAPS[k]) if k in _CAPS else _capped(v)) for k, v in kept]


def _levelled(state):
    """Past its cap a level needs more ticks than the key counts, so it would never seem to rise."""
    sheets = (member.sheets.get("horrorcraft") for member in state.cast.values())
    for track in (track for sheet in sheets if sheet for track in (sheet.injury, sheet.madness)):
        track.level = min(track.level, _CAPS["level"])
        track.ticks = min(track.ticks, _CAPS["ticks"])
    return state


class BruteForce:
    def __init__(self, adventure, most):
        """Raises TooBig after `most` moves."""
        mentions = [mention for code in adventure.codes for mention in code.mentions]
        self._visited = {name for _, word, name in mentions if word == "visited"}
        self._chosen = {name for _, word, name in mentions if word == "chosen"}
        self._chosen |= {name for name, choice in adventure.choices.items() if choice.once}
        scenes = adventure.scenes.items()
        self._storylets = [name for name, x in scenes if x.storylet and not x.storylet.once]
        self._runs_back = adventure.uses("stress")
        self.scenes, self.choices, self.faults, self.broken = set(), set(), set(), set()
        self.lies, secrets = set(), adventure.book.secrets
        cases = product(*([(name, x) for x in secret.values] for name, secret in secrets.items()))
        setups = (Setup(seed=0, secrets=dict(case)) for case in cases)
        sources, waiting = {}, deque(("first", setup.first_state(adventure)) for setup in setups)
        while waiting:
            key, state = waiting.popleft()
            ways = _every_loan(adventure) if key == "first" else [()]
            for play, fault in (x for marks in ways for x in every_move(adventure, state, marks)):
                if (most := most - 1 - play.steps // 100) < 0:
                    raise TooBig
                self.scenes.update(play.state.visits)
                self.choices.update(play.state.chosen)
                self.broken |= play.broken
                for clue, (name, value) in product(play.state.clues, state.secrets.items()):
                    if value in adventure.book.clues[clue].rules_out.get(name, ()):
                        self.lies.add(clue)
                if fault:
                    self.faults.add((fault.code, play.state.scene))
                following = "fault" if fault else self.key(play.state)
                if following not in sources and following not in ("fault", "ending", "fate"):
                    waiting.append((following, _levelled(play.state)))
                sources.setdefault(following, set()).add(key)
        asked = set(sources) - {"fault", "ending", "fate"}
        self.trapped = asked - reached(["fault", "ending", "fate"], sources)
        self.lost = asked - reached(["fault", "ending"], sources)
        self.doomed = self.lost - reached(self.trapped, sources)

    def key(self, state):
        """All of the state that can affect what follows."""
        if state.ending:
            return "fate" if state.ending.startswith("fate:") else "ending"
        plain = to_plain(state) | {"faces": [], "last_fate": "", "asks_dice": False}
        # A route may type words that are not tried here, and no generated test tells those apart.
        if plain["vars"].get("word", "echo") not in ("echo", "oak"):
            plain["vars"]["word"] = ""
        plain["visits"] = {s: min(n, 3) for s, n in state.visits.items() if s in self._visited}
        # Only the order of the storylets' visits matters, and whether there has been one.
        seen = [state.visits.get(name, 0) for name in self._storylets]
        plain["storylets"] = [(times > 0, times - min(seen)) for times in seen]
        plain["heard"] = state.heard if state.postponed or state.asking or state.calls else {}
        plain["chosen"] = sorted(self._chosen & set(state.chosen))
        plain["clues"] = sorted(state.clues)
        plain["previous"] = state.previous * self._runs_back
        for sheet in plain["sheets"].values():
            sheet |= {"suffered": sorted(sheet["suffered"])} if "suffered" in sheet else {}
        return repr(_capped(plain))
