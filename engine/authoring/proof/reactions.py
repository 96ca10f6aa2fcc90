"""Writes an author's reactions: at each place where their event is sent, and where they lead on."""

from abc import ABC
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import count

from engine.adventure.steps import Step, Trigger
from engine.authoring.proof.effects import Fields
from engine.authoring.proof.graph import NOWHERE, Point, join
from engine.authoring.proof.places import Place, View
from engine.authoring.proof.scenes import SceneWriter
from engine.authoring.proof.terms import TRUE, Move, Slot, Term, Unknown, term
from engine.core.events import Event

# The most points of a reaction that is copied to each place where its event is sent.
_SHORT = 60


class ReactionWriter(SceneWriter, ABC):
    @cached_property
    def _ways_on(self) -> dict[str, list[Step]]:
        """For each reaction that can lead on, the steps that it can be left at."""

        def told(step: Step) -> list[Step]:
            return [step, *(inner for outcome in step.outcomes for inner in told(outcome))]

        triggers = self.adventure.book.triggers.items()
        ways = {name: [x for x in told(one) if x.has_way_on()] for name, one in triggers if one.on}
        return {name: steps for name, steps in ways.items() if steps}

    @cached_property
    def _leading(self) -> Term:
        """The number of the reaction whose way on is being followed."""
        names, slot = ["", *self._ways_on], Slot("story", "leading")
        return (
            self.graph.slot(slot, 0, lambda play: names.index(play.leading)) if names[1:] else ~TRUE
        )

    def _postponed(self, name: str) -> Slot:
        addresses = ["", *map(self.adventure.address, self._ways_on[name])]
        slot = Slot("story", "postponed", name)
        return self.graph.slot(
            slot, 0, lambda play: addresses.index(play.state.postponed.get(name, ""))
        )

    def react(
        self, at: Point, kind: type[Event], view: View, fields: Fields
    ) -> tuple[Point, Point]:
        """The points after the reactions to an event: if it goes on, and if it was cancelled."""
        place, party, cancelled = view.place, self.party, []
        if not (at and place.scene and kind in self.adventure.reactions):
            return at, NOWHERE
        at, before = self.keep(at, "who acted before", party.actor, place)
        is_personal = hasattr(kind, "who") or hasattr(kind, "target")
        subject = term(view.seat.number) if view.seat and is_personal else before
        given: dict[str, Term] = {}
        for field, value in fields.items():
            at, given[field] = self.keep(at, f"the event's {field}", value, place)
        back = party.actor.to(party.or_heir(before))
        for name, trigger in self.adventure.reactions[kind].items():
            at = at.set(party.actor.to(subject) if is_personal else back)
            at = self._hear(at, place, name, trigger, given)
            if kind.can_be_cancelled:
                stopped, at = at.branch(flag := self.cancel_flag(len(place.frames)))
                cancelled.append(stopped.set(flag.to(0)))
        return at.set(back), join(*cancelled).set(back)

    def _hear(self, at: Point, place: Place, name: str, trigger: Trigger, given: Fields) -> Point:
        causes = [frame.step for frame in place.frames if frame.reacts]
        if causes[-1:] == [trigger] or (trigger.once and trigger in causes):
            return at
        is_ready: Term = ~self.fired(name) if trigger.once else TRUE
        if name in self._ways_on and not causes:
            is_ready &= ~self._leading.equals(1 + list(self._ways_on).index(name))
        who = self.reader.personally(lambda seat: seat.who, View(place))
        known = {"who": who, "target": who, **given}
        values = {
            field: known.get(
                f"{field}:{kind.__name__}", known.get(field, Unknown(f"`event.{field}`"))
            )
            for field, kind in trigger.fields.items()
        }
        holds = self.read(trigger.when, View(place, when=is_ready, event=values))
        strikes, passes = self.branch(at, is_ready & holds)
        slots = {self.reader.heard(name, field): value for field, value in values.items()}
        strikes = strikes.set(
            *(x.to(y) for x, y in slots.items()), self.fired(name).to(1) if trigger.once else None
        )
        measures = (x for each in self.declared for x in each.of_last_check)
        kept = {}
        for measure in (self.read(x, View(place)) for x in measures if self.adventure.uses(x)):
            strikes, kept[measure] = self.keep(strikes, f"{measure} before", measure, place)
        after = strikes and self._run(strikes, place, name, trigger)
        after = after.set(*(measure.to(value) for measure, value in kept.items()))
        if trigger in causes:
            # The reaction that it is inside has its own event back.
            after = after.set(*(Move(slot, None, None) for slot in slots))
        return join(after, passes)

    @cached_property
    def _shared(self) -> dict[tuple[str, Place], tuple[Point, Point, Iterator[int]]]:
        """Where each long reaction begins and ends, and the numbers for its callers."""
        return {}

    def _run(self, at: Point, place: Place, name: str, trigger: Trigger) -> Point:
        """Copies of reactions that set each other off would multiply, so a long one is written
        once for each place, and a slot says where it goes back to."""
        if (name, place) not in self._shared:
            start, before = self.graph.point(), len(self.graph.leaving)
            end = self.interlude(start, place, trigger, partial(self._at_once, name), reacts=True)
            if len(self.graph.leaving) - before <= _SHORT:
                at.link(start)
                return end
            self._shared[name, place] = start, end, count(1)
        start, end, numbers = self._shared[name, place]
        caller = self.graph.slot(Slot("scratch", "caller", f"depth {len(place.frames)}"), 0)
        at.link(start, TRUE, caller.to(number := next(numbers)))
        return end.when(caller.equals(number), caller.to(0))

    def _at_once(self, name: str, at: Point, place: Place, trigger: Step) -> None:
        ways = self._ways_on.get(name, [])
        for point, last in self.decide(at and self.tell(at, place, trigger), place, trigger):
            waits = self._postponed(name).to(1 + ways.index(last)) if last in ways else None
            self.settle(point.set(waits), place)

    def lead_on(self, at: Point, place: Place, again: Callable[[Point], None]) -> Point:
        """Gives the point at which no reaction is due. After one has led on, play comes `again`."""
        for number, (name, steps) in enumerate(self._ways_on.items(), 1):
            if self.is_free(self.adventure.book.triggers[name], place):
                slot = self._postponed(name)
                for way, step in enumerate(steps, 1):
                    due = at.when(slot.equals(way), slot.to(0), self._leading.to(number))
                    again(self.stop_leading(self.interlude(due, place, step, self.conclude)))
                at = at.when(~slot)
        return at

    def stop_leading(self, at: Point) -> Point:
        return at.set(self._leading.to(0))
