"""Writes the way from scene to scene: calls, gotos, triggers, and each scene's question.

It is a second reading of `story/steps` and of the exploration phase, and the tests hold it to them.
"""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from engine.adventure.model import Adventure
from engine.adventure.steps import RETURN, Choice, Scene, Step, Trigger, Use
from engine.authoring.proof.graph import BROKEN, ENDING, FATE, Graph, Point
from engine.authoring.proof.places import Frame, Onward, Place, View
from engine.authoring.proof.steps import StepWriter
from engine.authoring.proof.storylets import Storylets
from engine.authoring.proof.terms import TRUE, Move, Slot, Term, Unknown, some
from engine.core import limits
from engine.core.phases import EXPLORATION
from engine.script.declarations import Takes
from engine.story.contract.events import ChoiceMade, SceneEntered
from engine.story.contract.requests import OfferActions, OfferCommands
from engine.story.play import Play
from engine.story.steps.choices import concerns_the_user, has_to_wait

# An option: its guard, its id, and what writes the rest from the point after it.
Offer = tuple[Term, str, Callable[[Point], None]]
Offers = list[Offer]
Runner = Callable[..., None]


class SceneWriter(StepWriter):
    def __init__(self, adventure: Adventure, graph: Graph) -> None:
        super().__init__(adventure, graph)
        self.questions: dict[Hashable, list[Point]] = {}
        # What is sure to hold at each question, so that no search starts from impossible states.
        self.sure: dict[Point, Term] = {}
        self._triggers = list(adventure.triggers.items())
        self._storylets = Storylets(adventure, graph, self.reader)
        self._numbers = {name: number for number, name in enumerate(["", *adventure.scenes])}
        self._previous = self._previous_at(None)
        self._came_from: dict[Hashable, dict[str, None]] = {}
        self._retreats: list[tuple[Point, Place, set[str]]] = []

    @abstractmethod
    def begin_fight(self, at: Point, place: Place) -> None: ...
    @abstractmethod
    def pause(self, at: Point, place: Place, onward: Onward) -> Point: ...
    @abstractmethod
    def divert(self, at: Point, place: Place, going: str) -> None: ...
    @abstractmethod
    def lead_on(self, at: Point, place: Place, again: Callable[[Point], None]) -> Point: ...
    @abstractmethod
    def stop_leading(self, at: Point) -> Point: ...

    def fired(self, trigger: str) -> Slot:
        return self.graph.slot(
            Slot("word", "trigger", trigger), 0, lambda play: trigger in play.state.fired
        )

    def _previous_at(self, depth: int | None) -> Slot:
        """The scene before this one, or before the one that made a call."""

        def read(play: Play) -> int | None:
            keepers = [play.state] if depth is None else play.state.calls[depth:]
            return self._numbers[keepers[0].previous] if keepers else None

        return self.graph.slot(Slot("story", "previous", str(depth)), 0, read)

    def perform(self, at: Point, place: Place, step: Step) -> None:
        retry = None
        if isinstance(step, Choice):
            flag = self.reader.measure("chosen", step.full_id)
            if step.check:
                at, before = self.keep(at, f"retry of {step.full_id}", flag, place)
                retry = flag, before
            at = at.when(TRUE, flag.to(1), mark=("choice", step.full_id))
        for point, last in self.decide(at and self.tell(at, place, step), place, step, retry):
            if isinstance(step, Choice) and not place.actions:
                point = self.send(point, ChoiceMade, View(place))
            self.conclude(point, place, last)

    def run_step(self, at: Point, place: Place, step: Step) -> Point:
        return self.interlude(at, place, step, self.perform)

    def interlude(
        self, at: Point, place: Place, step: Step, run: Runner, reacts: bool = False
    ) -> Point:
        start, resume = at.when(), at and self.graph.point()
        # A step that sets itself off shares its points, and may come back to either caller.
        open_already = (x.action for x in place.frames if (x.step, x.reacts) == (step, reacts))
        if own := next(filter(None, open_already), None):
            start.link(own[0])
            own[1].link(resume, Unknown("a step that sets itself off") & bool(at))
            return resume
        frame = Frame(step, place.scene, action=(start, resume), reacts=reacts)
        inner = place._replace(frames=(*place.frames, frame), striking=None)
        run(start.set(*self._fresh_triggers(inner)), inner, step)
        return resume.when()

    def conclude(self, at: Point, place: Place, step: Step) -> None:
        at = at if place.actions else self.pause(at, place, Onward(step, checked=True))
        self._onward(at, place, step, "")

    def _onward(
        self,
        at: Point,
        place: Place,
        step: Step,
        going: str,
        asked: bool = False,
        back: bool = False,
    ) -> None:
        if at and step.inner and not (asked or back or going):
            at.jump(self._inner_question, place._replace(striking=None), step)
            return
        if at and step.callees and not back:
            calls = (
                self._storylets.drawn(step.pool, View(place)) if step.pool else {step.call: TRUE}
            )
            at, no_call = self.flush(at), calls.pop("", ~TRUE)
            for scene, is_drawn in calls.items():
                self._call(at.when(is_drawn), place, Frame(step, place.scene, going), scene)
            at = at.when(no_call)
        headings = []
        for way in () if going else (way for way in step.exits() if not way.is_call):
            taken, at = self.branch(at, self.read(way.when, View(place)))
            headings.append((taken, way.to))
        for point, heading in (pair for pair in [*headings, (at, going)] if pair[0]):
            if step.parent:
                self._onward(point, place, step.parent, heading, asked=isinstance(step, Choice))
            elif not heading and not step.is_final:
                self.settle(point, place)
            elif self.adventure.reactions and not place.actions:
                point.jump(self._react_and_leave, place, step, heading)
            else:
                self._leave_step(point, place, step, heading)

    def _react_and_leave(self, place: Place, step: Step, heading: str, at: Point) -> None:
        self._leave_step(
            self.lead_on(at, place, lambda after: after.link(at)), place, step, heading
        )

    def _leave_step(self, at: Point, place: Place, step: Step, heading: str) -> None:
        if heading:
            self.goto(at, place, heading)
        elif isinstance(step, Scene) and step.ending:
            at.link(ENDING)
        else:
            self.begin_fight(at, place._replace(striking=None))

    def unwind(self, at: Point, place: Place, depth: int) -> tuple[Point, Place]:
        """Drop the frames from this depth on, and go back to where they were pushed."""
        under = place._replace(scene=place.frames[depth].scene, frames=place.frames[:depth])
        if len(under.calls) < len(place.calls):
            at = at.set(self._previous.to(self._previous_at(len(under.calls))))
        return at, under

    def goto(self, at: Point, place: Place, going: str) -> None:
        in_call = bool(place.frames) and not place.frames[-1].action
        stays = in_call and (going == RETURN or going in self.adventure.can_return)
        if place.actions and not stays:
            at, place = self.unwind(at, place._replace(striking=None), place.actions[-1])
            (self.goto if place.actions else self.divert)(at, place, going)
        elif going != RETURN:
            self._enter(*self.unwind(at, place, 0) if in_call and not stays else (at, place), going)
        elif in_call:
            at, under = self.unwind(at, place, len(place.frames) - 1)
            at.jump(self._back, under, place.frames[-1])
        else:
            message = f"scene '{place.scene}' returns, but nothing called it"
            self.stop_if(at, TRUE, message, "dead-end", View(place))

    def _call(self, at: Point, place: Place, frame: Frame, scene: str) -> None:
        too_deep = TRUE & (len(place.calls) >= limits.CALL_DEPTH)
        at = self.stop_if(at, too_deep, "calls are nested past the limit", "limit", View(place))
        at = at.set(self._previous_at(len(place.calls)).to(self._previous))
        self._enter(at, place._replace(frames=(*place.frames, frame)), scene)

    def _back(self, place: Place, call: Frame, at: Point) -> None:
        at = self._resume_triggers(at, place, call.step)
        self._onward(at, place, call.step, call.going, back=True)

    def _resume_triggers(self, at: Point, place: Place, step: Step) -> Point:
        """After a trigger's call or choices, those up to it have had their turn."""
        paths = [trigger.path for _, trigger in self._triggers]
        struck = paths.index(step.path[:2]) + 1 if step.path[:2] in paths else 0
        return at.set(*(x.to(1) for x in self._spent(len(place.actions), self._triggers[:struck])))

    def _inner_question(self, place: Place, step: Step, at: Point) -> None:
        def reply(at: Point, place: Place, step: Choice) -> None:
            self.perform(self._resume_triggers(at, place, step), place, step)

        at = at if place.actions else self._first_able_acts(self.stop_leading(at))
        offers = self.offers(place, step.inner, "", reply)
        asked, skipped = self.branch(at, some(guard for guard, _, _ in offers))
        self._onward(self._resume_triggers(skipped, place, step), place, step, "", asked=True)
        self.ask(asked, place, offers, Onward(step))

    def _enter(self, at: Point, place: Place, name: str) -> None:
        if at and name != place.scene:
            at = at.set(self._previous.to(self._numbers[place.scene]))
            self._came_from.setdefault((name, *place.calls), {})[place.scene] = None
        at.jump(self._scene, place._replace(scene=name))

    def _scene(self, place: Place, at: Point) -> None:
        scene = self.adventure.scenes[place.scene]
        visits = self.reader.measure("visited", scene.id)
        self.graph.scene_at[at], self.graph.origin = scene.id, scene
        self.reader.show(scene.title, View(place))
        at = self.flush(at.when(TRUE, visits.to(visits.op("+", 1)), mark=("scene", scene.id)))
        self._test_claims(at := self._storylets.entering(at, scene), place, scene.id)
        at = at.when()
        if SceneEntered in self.adventure.reactions:
            at = self.send(at, SceneEntered, View(place), scene=self.reader.string(scene.id))
        self.perform(at, place, scene)

    def _test_claims(self, at: Point, place: Place, where: str) -> None:
        for name, claim in self.adventure.book.claims.items():
            if claim.at == where:
                at.link(BROKEN, self.reader.fails(claim.always, View(place)), mark=("claim", name))

    def retreat(self, at: Point, place: Place) -> Point:
        self._retreats.append((at, place._replace(striking=None), {""}))
        return at.when(~self._previous)

    def link_retreats(self) -> None:
        """Each leads to the scenes that its own is entered from, so far as those are known."""
        for at, place, linked in list(self._retreats):
            origins = self._came_from.get((place.scene, *place.calls), ())
            for name in [name for name in origins if name not in linked]:
                linked.add(name)
                # Running back into the scene that made a call abandons the call.
                abandons = any(not top.action and top.scene == name for top in place.frames[-1:])
                there = place._replace(frames=place.frames[:-1]) if abandons else place
                back = at.when(self._previous.equals(self._numbers[name]))
                (self.goto if there.actions else self.divert)(back, there, name)

    def _spent(self, depth: int, triggers: Sequence[tuple[str, Trigger]]) -> list[Slot]:
        """For each that repeats, whether it has struck since the last question."""
        names = (f"trigger '{name}'" for name, trigger in triggers if not trigger.once)
        return [self.graph.slot(Slot("scratch", name, f"depth {depth}"), 0) for name in names]

    def _fresh_triggers(self, place: Place) -> list[Move | None]:
        return [flag.to(0) for flag in self._spent(len(place.actions), self._triggers)]

    def settle(self, at: Point, place: Place) -> None:
        """The story has stopped somewhere. It goes back to an action, or on towards a question."""
        if place.frames and (action := place.frames[-1].action):
            at.link(action[1])
            return
        number, *struck_at = place.striking or (-1,)
        first = number + 1 if struck_at == [place.scene, len(place.frames)] else 0
        at.jump(self._settle, place._replace(striking=None), first)

    def _settle(self, place: Place, first: int, at: Point) -> None:
        if not place.actions:
            at = self.lead_on(self.stop_leading(at), place, lambda after: self.settle(after, place))
            at = self.pause(self._first_able_acts(at), place, Onward())
        self._strike_from(at, place, first)

    def _first_able_acts(self, at: Point) -> Point:
        at.link(FATE, ~self.party.anyone_able)
        return at.when(self.party.anyone_able, self.party.actor.to(self.party.first_able))

    def _strike_from(self, at: Point, place: Place, number: int) -> None:
        at.jump(self._trigger if number < len(self._triggers) else self._question, place, number)

    def is_free(self, step: Step, place: Place) -> bool:
        called = {call.step.call for call in place.calls}
        return not has_to_wait(self.adventure, step, called, bool(place.actions))

    def _trigger(self, place: Place, number: int, at: Point) -> None:
        name, self.graph.origin = _, trigger = self._triggers[number]
        depths = range(len(place.actions) + 1)
        flags = [flag for depth in depths for flag in self._spent(depth, [(name, trigger)])]
        flags = [self.fired(name)] if trigger.once else flags
        due = ~some(flags) & self.read(trigger.when, View(place, when=~some(flags)))
        strikes, passes = self.branch(at, due & self.is_free(trigger, place))
        striking = place._replace(striking=(number, place.scene, len(place.frames)))
        self.perform(strikes.set(flags[-1].to(1)), striking, trigger)
        self._strike_from(passes, place, number + 1)

    def _question(self, place: Place, _: int, at: Point) -> None:
        scene, self.graph.origin = self.adventure.scenes[place.scene], None
        self.show(scene.prompt, View(place))
        offers, at = self.offers(place, scene.choices, EXPLORATION, self.perform), self.flush(at)
        stuck = ~some(guard for guard, _, _ in offers)
        message = f"scene '{scene.id}' has nothing to choose"
        going_on = self.stop_if(at, stuck, message, "dead-end", View(place))
        kinds = [x for x in (OfferActions, OfferCommands) if x in self.events and not place.actions]
        # The rules may have an option of their own, which puts a dead end off.
        at = self.ask(at if OfferActions in kinds else going_on, place, offers)
        for kind in kinds:
            self.settle(self.send(at.when(), kind, View(place)), place)

    def ask(self, at: Point, place: Place, offers: Offers, then: Onward | None = None) -> Point:
        """Write a question. Gives its point, for the rules' own options."""
        if at := self.flush(at).set(*self._fresh_triggers(place)):
            self.questions.setdefault(place.key(self.adventure, then), []).append(at)
            self.graph.scene_at[at] = place.scene
            sure = self.party.anyone(lambda seat: seat.acts & seat.able)
            sure &= self.reader.measure("foes") | (not place.fight)
            self.sure[at] = sure | bool(place.actions)
            self._test_claims(at, place, "")
            for guard, option, take in offers:
                self.graph.origin = place.scene, option
                take(at.when(guard, mark=("option", option)))
            self.graph.origin = None
        return at

    def offers(
        self, place: Place, choices: Sequence[Choice], phase: str, run: Runner, due: Term = TRUE
    ) -> Offers:
        tests: dict[Choice, Term] = {}
        for choice in choices:
            fresh = due & (~self.reader.measure("chosen", choice.full_id) if choice.once else TRUE)
            shown = fresh & self.read(choice.when, View(place, when=fresh))
            tests[choice] = shown & self.read(choice.requires, View(place, when=shown))
            if not choice.fallback:
                self.reader.show(choice.label, View(place, when=shown))
                self.reader.show(choice.stakes, View(place, when=tests[choice]))
                self.reader.show(choice.locked, View(place, when=shown & ~tests[choice]))
        usual = some(test for choice, test in tests.items() if not choice.fallback)
        for choice in (choice for choice in choices if choice.fallback):
            tests[choice] &= ~usual
            for line in (choice.label, choice.stakes):
                self.reader.show(line, View(place, when=tests[choice]))
        offers: Offers = [(tests[x], x.id, partial(run, place=place, step=x)) for x in tests]
        uses = ((name, item.use) for name, item in self.adventure.usable_items.items() if item.use)
        uses = ((name, use) for name, use in uses if phase in use.usable)
        return offers + [self._item(place, x, y, run) for x, y in uses if self.is_free(y, place)]

    def _item(self, place: Place, item: str, use: Use, run: Runner) -> Offer:
        party, held, users = self.party, self.party.count(item), {}
        is_for_anyone = not place.fight and not use.check and concerns_the_user(self.adventure, use)
        for seat in party.seats:
            asked = held & (party.headcount.exceeds(1) & is_for_anyone).then(seat.able, seat.acts)
            users[seat] = asked & self.read(use.when, View(place, seat, asked))

        def take(at: Point) -> None:
            at = self.hand_to_any(at, users.__getitem__)
            run(self.apply(at, [Takes(repr(item))] * use.consumed, View(place)), place, use)

        return some(users.values()), f"use {item}", take
