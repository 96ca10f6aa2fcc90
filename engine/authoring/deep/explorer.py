"""The real Play, with itself for a driver: it plays one move from a state, in every way."""

from collections.abc import Sequence
from typing import Any, NoReturn

from engine.authoring.deep.casting import worth_picking
from engine.authoring.deep.forks import Forks, Unsearchable
from engine.authoring.deep.moves import ENDING, FATE, NOWHERE, Memory, Move, distinct, touched_by
from engine.authoring.deep.packing import PLACE
from engine.authoring.deep.party import is_actor_sure, unlike
from engine.authoring.deep.places import Place, Places, state_at
from engine.authoring.deep.plan import Plan
from engine.authoring.deep.staging import stage
from engine.authoring.deep.unknowns import Guesses
from engine.core.bus import Handlers
from engine.core.faults import StoryFault
from engine.core.phases import END, EXPLORATION, START
from engine.core.questions import Option, Question
from engine.core.state import State
from engine.story.contract.events import SceneEntered
from engine.story.director import play_out
from engine.story.party import DEPARTED
from engine.story.play import Play
from engine.story.setup import Setup

# A move that has forked this often stops at the next scene, so that a loop of dice comes to an end.
_FORKS_IN_A_MOVE = 4
_SETUP = Setup(seed=0)
handlers = Handlers()


class _NothingNew(Exception):
    pass


class _Stop(Exception):
    def __init__(self, entering: bool) -> None:
        self.entering = entering


class _Chosen(dict[str, bool]):
    """The story reads and sets once-flags by itself, so they are watched here."""

    def __init__(self, play: "Explorer") -> None:
        self._play = play

    def __contains__(self, name: object) -> bool:
        self._play.touched |= self._play.flags.get(name, 0)
        return super().__contains__(name)

    def __setitem__(self, name: str, value: bool) -> None:
        self._play.touched |= self._play.flags.get(name, 0)
        self._play.taken.add(name)
        super().__setitem__(name, value)


class Explorer(Play):
    wants_odds = False

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.places: Places = Places(plan)
        self._gauged = _scenes_that_read_gauges(plan)
        stage(plan, handlers)
        super().__init__(plan.adventure, state_at(Place()), self)
        fields = plan.packing.fields
        self.flags: dict[object, int] = {n: f.mask for (k, n), f in fields.items() if k == "chosen"}
        usable = [("item", name) for name in plan.adventure.usable_items]
        self._always = plan.packing.mask([*usable, *(s for s in fields if s[0] == "fired")])
        # All that any move has come to, and why some could not be followed.
        self.entered: set[str] = set()
        self.taken: set[str] = set()
        self.shortfalls: dict[str, None] = {}
        # What checks have implied that an item could change before the next choice.
        self.fleeting: set[str] = set()
        self.work = 0
        self._memory = Memory[list[Move]]()

    def moves(self, packed: int, most_work: int) -> tuple[list[Move], int] | None:
        """Every way that the next move can go, and the slots that any of that depends on.

        None if it is too much work.
        """
        place, contents = self.places.all[packed & PLACE], self.plan.packing.contents(packed)
        self._packed, self._depends = packed, 0
        self._recalled: dict[object, list[Move]] = {}
        played: dict[object, list[Move]] = {}
        forks = Forks()
        for _ in forks.each_way():
            if self.work > most_work:
                return None
            self._begin(place, contents, forks)
            move = self._move()
            if move:
                played.setdefault(self._option, []).append(move)
            # A long move counts as several, so that the limit on moves is a limit on time.
            self.work += 1 + (self.steps + 2 * forks.depth) // 20
        for option, moves in played.items():
            moves = played[option] = distinct(moves)
            if option:
                self._memory.keep(option, packed, touched_by(moves), moves)
        found = [move for moves in (*played.values(), *self._recalled.values()) for move in moves]
        return found, self._depends | touched_by(found)

    def _begin(self, place: Place, contents: list[tuple[str, str, Any]], forks: Forks) -> None:
        self.state = state = state_at(place)
        self.guesses = Guesses(forks, place.known)
        self.inherited = {key for key, *_ in place.known}
        self.names, self.ends = dict(place.names), NOWHERE
        state.chosen = _Chosen(self)
        self.plan.packing.unpack(contents, state, self.guesses)
        for member in state.cast.values():
            if member.id in self.plan.named:
                member.name = self.adventure.book.characters[member.id].name
        self.touched = self.plan.packing.everything if place.phase == START else self._always
        self.hurt, self.struck = place.hurt or self.plan.remedies is not None, place.struck
        self.in_doubt = {who for who, is_out in place.cast if is_out is None}
        self.names_who = False
        self.route: list[str] = []
        self.steps = self.falls = self.nesting = 0
        self.is_way_out, self.is_blurred, self.is_unasked = True, False, False
        self._option: object = None
        self._is_choosing = self._is_at_question = place.phase != START and not place.entering
        self._asked: list[str] = []
        self.trail.clear()

    def _move(self) -> Move | None:
        fault = None
        try:
            try:
                play_out(self, _SETUP)
            except _Stop as stop:
                return self._result(self._place(stop.entering))
        except _NothingNew:
            return None
        except Unsearchable as error:
            self.shortfalls[f"in scene '{self.state.scene}', {error}"] = None
            self.ends = ENDING
            return self._result(None)
        except StoryFault as error:
            fault = error.with_traceback(None), self.state.scene
        if self.is_way_out and not (fault and self.falls):
            ending = self.state.ending
            is_fall = ending.startswith("fate:") and ending != f"fate:{DEPARTED}"
            self.ends = max(self.ends, FATE if is_fall else ENDING)
        return self._result(None, fault)

    def _place(self, entering: bool) -> int:
        place = self.places.of(self.state, self.in_doubt, entering)
        remembers = entering or (place.phase == EXPLORATION and place.scene in self._gauged)
        if entering or remembers or self.plan.minds_hurt:
            place = place._replace(
                hurt=self.hurt and self.plan.minds_hurt,
                known=self.guesses.known(() if entering else self.fleeting) if remembers else (),
                entering=entering,
                struck=self.struck if entering else (),
            )
        if self.names:
            place = place._replace(names=tuple(sorted(self.names.items())))
        return self.places.number(place)

    def _result(self, place: int | None, fault: tuple[StoryFault, str] | None = None) -> Move:
        live = 0 if place is None else self.places.forgetting[place].live
        bits = self.plan.packing.pack(self.state, self.touched & live)
        route, guesses = tuple(self.route), tuple(self.guesses.made)
        flags = self.is_way_out, self.is_blurred, self.ends
        return Move(place, self.touched, bits, fault, route, guesses, self.falls, *flags)

    def blurred(self, label: str, most: int) -> int:
        """How far past the end of its scale a number is, up to the most that can matter."""
        past = most - self.guesses.forks.take(most + 1)
        if past < most:
            self.guesses.among(f"{label} comes back within range")
            self.is_blurred = True
        return past

    def checkpoint(self, state: State) -> None:
        if self._is_at_question:
            self._is_at_question = False
        elif state.phase != END:
            raise _Stop(entering=False)

    def choose(self, question: Question) -> Option:
        options = question.options
        if self._is_choosing:
            return self._main_option(options)
        if question.kind == "character":
            if not (options := worth_picking(self, options)):
                raise _NothingNew
        elif question.kind == "who":
            ids = [option.id for option in options]
            ids = unlike(self, ids) if is_actor_sure(self) else ids[:1]
            options = [option for option in options if option.id in ids]
        elif question.kind == "choice":
            self._asked.append(self.state.scene)
            if self._asked.count(self.state.scene) > 3:
                raise Unsearchable("choices repeat within a call from the middle of an action")
        option = options[self.guesses.forks.take(len(options))]
        self.route.append(option.id)
        return option

    def _main_option(self, options: Sequence[Option]) -> Option:
        """An option is played only if it has not been, with the slots that it touches as now."""
        self._is_choosing = False
        self._depends |= self.touched
        self.touched, question = self._always, (self._packed & PLACE, *self.guesses.made)
        # Asking a long question takes as long as playing several moves.
        self.work += len(options) // 25
        unplayed, repeats = [], dict[str, int]()
        for option in options:
            repeats[option.id] = repeats.get(option.id, -1) + 1
            key = question, option.id, repeats[option.id]
            if moves := self._memory.recall(key, self._packed):
                self._recalled[key] = moves
            else:
                unplayed.append((key, option))
        if not unplayed:
            raise _NothingNew
        self._option, option = unplayed[self.guesses.forks.take(len(unplayed))]
        if option.id:
            self.route.append(option.id)
        return option

    def write(self, question: Question) -> NoReturn:
        raise Unsearchable("the player is asked to type something")

    def stop_before(self, scene: str) -> None:
        state = self.state
        is_long = self.guesses.forks.depth >= _FORKS_IN_A_MOVE
        # The search goes on from here as if by a goto, which must not close a call just made.
        is_long &= not state.calls or scene in self.adventure.can_return
        if is_long and state.phase == EXPLORATION and not self.nesting:
            state.visits[scene] -= 1
            raise _Stop(entering=True)


@handlers.hears(SceneEntered)
def note_the_scene(play: Explorer, entered: SceneEntered) -> None:
    play.entered.add(entered.scene)
    if field := play.plan.packing.fields.get(("visits", entered.scene)):
        play.touched |= field.mask
    play.stop_before(entered.scene)


def _scenes_that_read_gauges(plan: Plan) -> set[str]:
    """Where a guess made on the way in must still hold when the choices are offered."""
    own = plan.adventure.rules.modules[0].words
    gauges = {
        code
        for code in plan.matters.codes
        for role, word, _ in code.mentions
        if role in ("name", "function") and word not in own.names and word not in own.functions
    }
    return {
        name
        for name, scene in plan.adventure.scenes.items()
        if any(choice.when in gauges or choice.requires in gauges for choice in scene.choices)
    }
