"""Writes what the rules declare into the graph.

This is the first of six writers, each of which builds on the last: effects, steps, scenes,
reactions, moves and fights. A method is given the point that play has come to, and gives the next.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from engine.adventure.model import Adventure
from engine.adventure.moves import Move as MonsterMove
from engine.adventure.steps import Step
from engine.authoring.proof.graph import BROKEN, NOWHERE, Graph, Point, join
from engine.authoring.proof.party import PRESENT, Party, Seat
from engine.authoring.proof.places import Place, View
from engine.authoring.proof.reading import Reader
from engine.authoring.proof.terms import NOBODY, TRUE, Move, Slot, Term, slots_in, some, term
from engine.core import limits
from engine.core.events import Event, Request
from engine.script import declarations as may
from engine.story.contract.events import ItemGained, ItemLost, MemberOut, MemberRevived
from engine.story.party import DEPARTED

# What is known of an event, for reactions. A key such as "value:int" is for those that read an int.
Fields = Mapping[str, Term]


class EffectWriter(ABC):
    def __init__(self, adventure: Adventure, graph: Graph) -> None:
        self.adventure, self.graph, self.party = adventure, graph, Party(adventure, graph)
        self.reader = Reader(adventure, graph, self.party)
        self.read, self.flush = self.reader.read, self.reader.flush
        self.declared = [module.declares for module in adventure.rules.modules if module.declares]
        self.events: dict[type, list[may.Declared]] = {}
        for kind, effects in (pair for each in self.declared for pair in each.events.items()):
            earlier = [] if issubclass(kind, Request) else self.events.get(kind, [])
            self.events[kind] = [*earlier, effects]
        # A rule goes on with its character even if a reaction has made somebody else act.
        self._is_fickle = bool(adventure.reactions and self.party.seats[1:])
        # Where a character first enters play. These edges wait until every slot is known.
        self.musters: list[tuple[Point, Point, Seat, str]] = []

    @abstractmethod
    def run_step(self, at: Point, place: Place, step: Step) -> Point: ...
    @abstractmethod
    def collapse(self, at: Point, place: Place, fate: str) -> None: ...
    @abstractmethod
    def retreat(self, at: Point, place: Place) -> Point: ...

    @abstractmethod
    def react(
        self, at: Point, kind: type[Event], view: View, fields: Fields
    ) -> tuple[Point, Point]: ...

    @abstractmethod
    def stop_move(self, at: Point) -> Point: ...

    def cancel_flag(self, depth: int) -> Slot:
        """Whether the reaction whose frame is at this depth has cancelled its event."""
        return self.graph.slot(Slot("scratch", "cancelled", f"depth {depth}"), 0)

    def branch(self, at: Point, condition: Term) -> tuple[Point, Point]:
        return self.flush(at).branch(condition)

    def stop_if(self, at: Point, condition: Term, message: str, kind: str, view: View) -> Point:
        self.reader.hazard(condition, message, kind, view)
        return self.flush(at)

    def keep(self, at: Point, name: str, value: Term, place: Place) -> tuple[Point, Term]:
        """A copy of the value that later assignments leave alone."""
        if not slots_in(value):
            return at, value
        copy = self.graph.slot(Slot("scratch", name, f"depth {len(place.frames)}"))
        return self.flush(at).set(copy.to(value)), copy

    def roll_call(self, at: Point, name: str, place: Place) -> tuple[Point, dict[Seat, Term]]:
        """Who is in the party now, since a reaction may bring in another before their turn."""
        here: dict[Seat, Term] = dict.fromkeys(self.party.seats, TRUE)
        for seat in self.party.seats if self._is_fickle else ():
            at, here[seat] = self.keep(at, f"{name} {seat.number}", seat.present, place)
        return at, here

    def hand_to_any(self, at: Point, test: Callable[[Seat], Term], acting: Term = TRUE) -> Point:
        """Any seat that passes the test may become the acting character."""
        actor, seats = self.party.actor, self.party.seats
        return join(*(at.when(test(s), actor.to(s.number), acting.to(s.number)) for s in seats))

    def effects(self, declared: may.Declared, view: View) -> may.Effects:
        if not callable(declared):
            return declared
        scene, fight = map(self.adventure.scenes.get, (view.place.scene, view.place.fight))
        encounter = fight and fight.encounter
        running = [frame.step for frame in view.place.frames if frame.action][-1:]
        movers = (str(step.path[1]) for step in running if isinstance(step, MonsterMove))
        mover = self.adventure.book.monsters.get(next(movers, ""))
        return declared(
            may.Situation(self.adventure, scene, encounter, mover=mover, **view.situation)
        )

    def send(self, at: Point, kind: type[Event], view: View, /, **fields: Term) -> Point:
        at, cancelled = self.react(at, kind, view, fields)
        for declared in self.events.get(kind, ()):
            at = self.apply(at, declared, view)
        return join(at, cancelled)

    def apply(self, at: Point, declared: may.Declared, view: View) -> Point:
        effects = self.effects(declared, view) if at else ()
        if self._is_fickle and not view.seat and not all(isinstance(x, may.Sets) for x in effects):
            each = ((at.when(seat.acts), view._replace(seat=seat)) for seat in self.party.seats)
            return join(*(self.apply(point, effects, own) for point, own in each))
        for effect in effects:
            at = at and self._effect(at, effect, view)
        return at

    def _effect(self, at: Point, effect: may.Effect, view: View) -> Point:
        party = self.party
        match effect:
            case may.Needs(condition):
                return self.branch(at, self.read(condition, view))[0]
            case may.Either(alternatives):
                return join(*(self._alternative(at, effects, view) for effects in alternatives))
            case may.Repeats(effects):
                loop = at.when()
                self._alternative(loop, effects, view).link(loop)
                return loop.when()
            case may.Everyone(effects, or_out):
                at, here = self.roll_call(at, "among everyone", view.place)
                for seat in party.seats:
                    yes, no = at.branch(here[seat] & (seat.present if or_out else seat.able))
                    at = join(self.apply(yes, effects, view._replace(seat=seat)), no)
                return at
            case may.Someone(effects):
                return self.apply(self.hand_to_any(at, PRESENT), effects, view._replace(seat=None))
            case may.Sends(kind, arguments):
                values = dict(view.arguments or {})
                for name, amount in arguments.items():
                    at, values[name] = self.keep(at, name, self.read(amount, view), view.place)
                monster = effect.monster or view.situation.get("monster")
                situation = {**view.situation, "monster": monster, "tags": effect.tags}
                inner = view._replace(arguments=values, situation=situation)
                return self.send(at, kind, inner, **{name: values[name] for name in arguments})
            case may.Cancels():
                depths = [n for n, frame in enumerate(view.place.frames) if frame.reacts]
                return at.set(self.cancel_flag(depths[-1]).to(1)) if depths else self.stop_move(at)
            case may.Runs(step, condition, otherwise):
                if own := view.seat:
                    at = at.set(party.actor.to(own.present.then(own.number, party.actor)))
                yes, no = self.branch(at, self.read(condition, view))
                return join(self.run_step(yes, view.place, step), self.apply(no, otherwise, view))
            case may.Ends() if view.ends:
                view.ends(at, effect)
                return NOWHERE
            case may.Retreats():
                return self.retreat(at, view.place)
            case may.RollsPool(dice):
                over = self.read(dice, view).exceeds(limits.POOL)
                # A gauge has no limit in the graph, but never comes near this one in play.
                over &= all(slot.seat == NOBODY for slot in slots_in(over))
                return self.stop_if(at, over, "a pool is over the limit", "limit", view)
            case may.Sets(name) | may.Moves(name) if not self.reader.is_personal(name):
                return self._set(at, effect, view)
            case may.Joins(who) | may.Leaves(who):
                change = self._join if isinstance(effect, may.Joins) else self._leave
                return change(at, self.read(who, view), view)
            case may.Gives() | may.Takes():
                return self._trade(at, effect, view)
        seats = [(at, view.seat)] if view.seat else [(at.when(s.acts), s) for s in party.seats]
        return join(*(self._befall(p, effect, s, view._replace(seat=s)) for p, s in seats))

    def _alternative(self, at: Point, effects: may.Effects, view: View) -> Point:
        """Only here may a guard lean on its neighbours, since one of them is sure to hold."""
        needs = effects[0] if effects and isinstance(effects[0], may.Needs) else None
        guard = self.read(needs and needs.condition, view)
        return self.apply(at.when(guard), effects[bool(needs) :], view)

    def _befall(self, at: Point, effect: may.Effect, seat: Seat, view: View) -> Point:
        """An effect on one character."""
        match effect:
            case may.Falls(fate):
                fallen = at.when(~seat.fate, seat.fate.to(self.graph.string(fate)))
                fallen = self.send(fallen, MemberOut, view, fate=self.reader.string(fate))
                last = fallen.when(~self.party.anyone_able, self.party.actor.to(seat.number))
                self.collapse(last, view.place, fate)
                return join(fallen.when(self.party.anyone_able), at.when(seat.fate))
            case may.Revives():
                back = self.send(at.when(seat.fate, seat.fate.to(0)), MemberRevived, view)
                return join(back, at.when(~seat.fate))
            case may.Withdraws():
                return at.set(seat.fled.to(seat.fled | seat.able))
        return self._set(at, effect, view)

    def _set(self, at: Point, effect: Any, view: View) -> Point:
        def read(*amounts: Any) -> list[Term | None]:
            return [None if amount is None else self.read(amount, view) for amount in amounts]

        is_exact, after = isinstance(effect, may.Sets), []
        ends = read(*([effect.value] * 2 if is_exact else (effect.least, effect.most)))
        for test, slot, measure in self.reader.targets(effect.name, view):
            low, high = read(measure.low, measure.high)
            held = [end.op("min", high) if end and high else end for end in ends]
            least, most = (end.op("max", low) if end and low else end for end in held)
            move = Move(slot, least or low, most or high, not is_exact and effect.by_dice)
            if slot.name == "knows" and slot.argument in self.adventure.book.clues:
                lies = test & self.reader.lies(slot.argument)
                at.link(BROKEN, lies, mark=("false-clue", slot.argument))
            after.append(at.when(test, move))
        return join(*after)

    def _trade(self, at: Point, effect: may.Gives | may.Takes, view: View) -> Point:
        count, party, after = self.read(effect.count, view).op("max", 0), self.party, []
        gives = isinstance(effect, may.Gives)
        actor = term(view.seat.number) if view.seat else party.actor
        for test, item in self.reader.ids(self.read(effect.item, view), "items"):
            point, slots = at.when(test), [seat.carried(item) for seat in party.seats]
            if not gives and ItemLost in self.adventure.reactions:
                point = self._take_aloud(point, item, count, view)
            elif not party.splits:
                held = slots[0]
                point = point.set(held.to(held.op("+", count) if gives else held.less(count)))
            elif gives:
                shares = (x.op("+", actor.equals(n).then(count, 0)) for n, x in enumerate(slots))
                point = point.set(*map(Slot.to, slots, shares))
            else:
                point = self._take(point, item, count, actor, view)
            if gives and ItemGained in self.adventure.reactions:
                point, nothing = point.branch(count)
                fields = {"item": self.reader.string(item), "count": count}
                point = join(self.react(point, ItemGained, view, fields)[0], nothing)
            after.append(point)
        at = join(*after)
        for declared in self.events.get(ItemGained if gives else ItemLost, ()):
            at = self.apply(at, declared, view)
        return at

    def _take_aloud(self, at: Point, item: str, count: Term, view: View) -> Point:
        """For a story that hears it: each character's share is an event of its own."""
        party, own = self.party, self.reader.personally(lambda seat: seat.carried(item), view)
        depth = f"depth {len(view.place.frames)}"
        left, share = (self.graph.slot(Slot("scratch", x, depth)) for x in ("owed", "share"))
        actor = term(view.seat.number) if view.seat else party.actor
        giver = own.then(actor, party.first(lambda seat: seat.present & seat.carried(item)))
        loop, more = at.set(left.to(count)), left & (own | party.count(item))
        for seat in party.seats:
            held = seat.carried(item)
            moves = (
                share.to(left.op("min", held)),
                held.to(held.less(share)),
                left.to(left.less(share)),
            )
            taken = loop.when(more & giver.equals(seat.number), *moves)
            fields = {"item": self.reader.string(item), "count": share}
            self.react(taken, ItemLost, view._replace(seat=seat), fields)[0].link(loop)
        return loop.when(~more)

    def _take(self, at: Point, item: str, count: Term, actor: Term, view: View) -> Point:
        """One at a time: from the acting character, and then in the party's order."""
        party, own = self.party, self.reader.personally(lambda seat: seat.carried(item), view)
        left, who = (self.graph.slot(Slot("scratch", name)) for name in (f"{item} owed", "giver"))
        moves = [who.to(own.then(actor, party.first(lambda x: x.present & x.carried(item))))]
        held = [seat.carried(item) for seat in party.seats]
        moves += [slot.to(slot.less(who.equals(number))) for number, slot in enumerate(held)]
        if count == TRUE:
            return at.set(*moves)
        loop, more = at.set(left.to(count)), left & (own | party.count(item))
        loop.link(loop, more, *moves, left.to(left.less(1)))
        return loop.when(~more)

    def _join(self, at: Point, who: Term, view: View) -> Point:
        party, after = self.party, []
        started = some(seat.who.equals(who) for seat in party.seats[: party.size])
        is_full = party.headcount.equals(limits.PARTY) & (len(party.seats) > limits.PARTY)
        for seat in party.seats:
            is_named = seat.who.equals(who) & (~started | seat.is_first)
            here, away = at.when(is_named).branch(seat.present)
            away = self.stop_if(away, is_full, "the party is over its limit", "limit", view)
            known, new = away.branch(seat.mustered)
            if new:
                self.musters.append((new, new := self.graph.point(), seat, seat.character))
            after += [here, join(known, new).set(*party.admitting(seat))]
        return join(*after)

    def _leave(self, at: Point, who: Term, view: View) -> Point:
        """If that leaves nobody who can act, the party has the fate of its last member."""
        party = self.party
        heir = party.anyone_able.then(party.first_able, party.first(PRESENT))
        after = [at.when(~party.anyone(lambda seat: seat.present & seat.who.equals(who)))]
        for seat in party.seats:
            moves = seat.present.to(0), party.actor.to(seat.acts.then(heir, party.actor))
            gone = at.when(seat.present & seat.who.equals(who), *moves)
            others, nobody = gone.branch(seat.fate | party.anyone_able)
            self.collapse(nobody.when(~party.headcount), view.place, DEPARTED)
            for last in (last for last in party.seats if last is not seat):
                behind = some(x.present & last.is_ahead_of(x) for x in party.seats)
                for fate in self.adventure.rules.fates:
                    has_it = last.present & ~behind & last.fate.equals(self.graph.string(fate))
                    self.collapse(nobody.when(has_it), view.place, fate)
            after.append(others)
        return join(*after)
