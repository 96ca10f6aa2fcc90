"""Writes the parts of a step that happen on the spot: its text, its `do` and its check."""

import ast
from abc import ABC
from collections.abc import Iterable
from itertools import starmap
from typing import Any

from engine.adventure.inputs import Input
from engine.adventure.passages import Passage
from engine.adventure.schema.keys import keys_of
from engine.adventure.steps import Check, Step, codes_in
from engine.authoring.proof.effects import EffectWriter
from engine.authoring.proof.graph import Point, join
from engine.authoring.proof.party import ABLE, FIGHTER, Seat
from engine.authoring.proof.places import Place, View
from engine.authoring.proof.reading import LAST_STRING, STRANGE, may_divide
from engine.authoring.proof.terms import (
    FALSE,
    TRUE,
    Move,
    Slot,
    Term,
    Unknown,
    every,
    replaced,
    some,
    term,
)
from engine.core.events import Event
from engine.script.declarations import Either, Ends, Needs, Sets
from engine.script.scope import Code
from engine.script.vocabulary import Word
from engine.story.contract.events import CheckMade, ClueDiscovered
from engine.story.contract.requests import MakeCheck
from engine.story.stats import StatChanged

_OUTCOMES = ("critical", "success", "tie", "failure")
# For rules that declare nothing.
_ANY_OUTCOME = [Either(*([Needs("unknown('a check')"), Ends(outcome)] for outcome in _OUTCOMES))]
# For a choice's own checks: its flag, and what that was before it was picked.
Retry = tuple[Slot, Term] | None
Outcomes = list[tuple[Point, Step]]
# Each outcome, or None where the step has none, with a point that leads to it.
Arrivals = list[tuple[Step | None, Point]]


class StepWriter(EffectWriter, ABC):
    def show(self, text: Iterable[Passage], view: View) -> None:
        for passage in text:
            if any(map(may_divide, codes_in([passage]))):
                holds = self.read(passage.when, view)
                for paragraph in (*passage.text, *passage.milder):
                    self.reader.show(paragraph, view.only_if(holds))
                self.show(passage.variants, view.only_if(holds & Unknown("which passage comes")))
                self.show(passage.otherwise, view.only_if(~holds))

    def send(self, at: Point, kind: type[Event], view: View, /, **fields: Term) -> Point:
        for test, clue in (
            self.reader.ids(fields["clue"], "clues") if kind is ClueDiscovered else ()
        ):
            self.show(self.adventure.book.clues[clue].description, View(view.place, when=test))
        return super().send(self.flush(at), kind, view, **fields)

    def tell(self, at: Point, place: Place, step: Step) -> Point:
        self.show(step.text, View(place))
        return self._script(self.flush(at), place, step.do)

    def _script(self, at: Point, place: Place, script: tuple[Any, ...]) -> Point:
        for line in script:
            if isinstance(line, Code):
                at = at and self._statement(at, line.tree, View(place, code=line))
            else:
                yes, no = self.branch(at, self.read(line.when, View(place)))
                at = join(self._script(yes, place, line.do), no)
        return at

    def _statement(self, at: Point, tree: ast.AST, view: View) -> Point:
        match tree:
            case ast.Assign([ast.Name(name)], value):
                result = self.reader.term(value, view)
            case ast.AugAssign(ast.Name(name) as var, sign, value):
                result = self.reader.term(ast.BinOp(var, sign, value), view)
            case ast.Expr(ast.Call(ast.Name(name)) as call):
                return self._verb(at, self.adventure.rules.words.verbs[name], call, view)
        return self._assign(at, self.reader.var(name), result, view)

    def _assign(self, at: Point, var: Slot, value: Term, view: View) -> Point:
        stat, string = self.adventure.book.vars[var.name], self.reader.string
        if stat.values:
            stray = ~some(value.equals(string(each)) for each in stat.values)
            self.reader.hazard(stray, f"'{var}' cannot hold this value", "unknown-value", view)
        value = value if stat.low is None else value.op("max", stat.low)
        value = value if stat.high is None else value.op("min", stat.high)
        is_heard = StatChanged in self.adventure.reactions or may_divide(stat.when)
        if not (stat.name and is_heard):
            return self.flush(at).set(var.to(value))
        at, was = self.keep(at, f"{var} before", var, view.place)
        same, changed = at.set(var.to(value)).branch(var.equals(was))
        self.read(stat.when, View(view.place))
        kind = type(stat.start).__name__
        fields = {"var": string(var.name), "name": string(stat.name), "value": FALSE, "was": FALSE}
        fields |= {f"value:{kind}": var, f"was:{kind}": was}
        return join(self.send(changed, StatChanged, View(view.place), **fields), same)

    def _verb(self, at: Point, word: Word, call: ast.Call, view: View) -> Point:
        if word.may is None:
            self.reader.undeclared[word.spelling] = None

        def once(at: Point, view: View) -> Point:
            values = self.reader.arguments(word, call, view)
            for name, value in values.items():
                at, values[name] = self.keep(at, f"{word.spelling}'s {name}", value, view.place)
            return self.apply(self.flush(at), word.may or (), view._replace(arguments=values))

        at = self.apply(at, [Sets("sequel", False)] if word.then else [], view)
        named = [keyword.value for keyword in call.keywords if keyword.arg == "who"]
        if not named or any(parameter.name == "who" for parameter in word.parameters):
            return self.apply(once(at, view), word.then, view)
        at, who = self.keep(at, "who", self.reader.term(named[0], view), view.place)
        at, actor = self.keep(at, "the acting character", self.party.actor, view.place)
        at, here = self.roll_call(at, "among those named", view.place)
        for seat in self.party.seats:
            is_named = who.equals(self.graph.string("all")) | seat.who.equals(who)
            yes, no = self.branch(at, here[seat] & seat.present & is_named)
            yes = yes.set(self.party.actor.to(seat.number)) if self._is_fickle else yes
            at = join(yes and once(yes, view._replace(seat=seat)), no)
        actor = self.party.or_heir(actor) if self._is_fickle else actor
        return self.apply(at, word.then, view).set(self.party.actor.to(actor))

    def decide(self, at: Point, place: Place, step: Step, retry: Retry = None) -> Outcomes:
        """Make the check and tell its outcome, and so on down. Gives each last step told."""
        if at and step.input:
            arrivals = self._answer(at, place, step, step.input)
        elif at and step.check:
            arrivals = self._check(at, place, step, step.check, retry)
        elif at and step.guess:
            right, wrong = at.branch(every(starmap(self.reader.is_so, step.guess.items())))
            arrivals = [(step.success, right), (step.failure, wrong)]
        else:
            return [(at, step)]
        last = [(join(*(point for outcome, point in arrivals if not outcome)), step)]
        for outcome in dict.fromkeys(outcome for outcome, _ in arrivals if outcome):
            if point := join(*(point for each, point in arrivals if each is outcome)):
                last += self.decide(self.tell(point, place, outcome), place, outcome, retry)
        return last

    def _check(self, at: Point, place: Place, step: Step, check: Check, retry: Retry) -> Arrivals:
        trying, nobody = self._who_tries(at, place, check)
        arrivals, failed = self._roll(trying, place, step, retry)
        if push := step.push:
            asked, failed = failed.branch(self.party.anyone(lambda seat: seat.acts & seat.able))
            self.show(push.text, View(place))
            for line in (push.label, push.stakes):
                self.reader.show(line, View(place))
            asked = self.flush(asked)
            more, again = self._roll(asked.when(mark=("option", "push")), place, step, retry)
            arrivals += [*more, (push.failure or step.failure, again)]
            failed = join(failed, asked.when(mark=("option", "accept")))
        return [*arrivals, (step.failure, join(failed, nobody))]

    def _roll(self, at: Point, place: Place, step: Step, retry: Retry) -> tuple[Arrivals, Point]:
        """Where each outcome but a failure leads, and the point after a failure."""
        assert step.check is not None
        ended: dict[str, list[Point]] = {outcome: [] for outcome in _OUTCOMES}
        # The declaration sees the check's numbers by name. One that is left out is 0.
        numbers = {"can_tie": term(step.tie is not None), "advantage": FALSE}
        if place.fight and self.adventure.uses("advantage"):
            held = self.read("advantage", View(place))
            at, numbers["advantage"] = self.keep(at, "the check's advantage", held, place)
            at = self.apply(at, [Sets("advantage", 0)], View(place))
        for kind, part in (step.check.parts or {}).items():
            for name, key in keys_of(kind).items():
                if isinstance(value := getattr(part, key.field) or 0, Code | int):
                    number = self.read(value, View(place))
                    numbers[name] = replaced(number, *retry) if retry else number
        view = View(place, arguments=numbers, situation={"check": step.check})
        view = view._replace(ends=lambda point, end: ended[end.outcome].append(point))
        self.apply(self.flush(at), self.events.get(MakeCheck, [_ANY_OUTCOME])[0], view)
        *passed, failed = (
            self.send(join(*points), CheckMade, View(place), outcome=self.reader.string(outcome))
            if CheckMade in self.adventure.reactions
            else join(*points)
            for outcome, points in ended.items()
        )
        steps = step.critical or step.success, step.success, step.tie or step.failure
        return list(zip(steps, passed, strict=True)), failed

    def _answer(self, at: Point, place: Place, step: Step, asked: Input) -> Arrivals:
        """The player can type anything, so what matters is which of the story's strings it is."""
        self.reader.show(asked.text, View(place))
        at, stat, string = (
            self.flush(at),
            self.adventure.book.vars.get(asked.into),
            self.reader.string,
        )
        if not stat:
            return [(step.success, at.when()), (step.failure, at.when(term(bool(asked.answers))))]
        typed = self.graph.slot(
            Slot("scratch", f"the answer for {asked.into}", f"depth {len(place.frames)}")
        )
        if type(stat.start) is int:
            at, either = at.set(Move(typed, None, None, by_dice=True)), term(0)
            right = some(typed.equals(int(answer)) for answer in asked.answers)
        else:
            at = at.set(Move(typed, TRUE, LAST_STRING, by_dice=True))
            at = at.when(
                some(typed.equals(string(x)) for x in stat.values) if stat.values else TRUE
            )
            known = stat.values or (*asked.answers, *self.reader.strings)
            right = some(
                typed.equals(string(text)) for text in known if text and asked.accepts(text)
            )
            either = some(typed.equals(string(text)) for text in STRANGE)
        at = self._assign(at, self.reader.var(asked.into), typed, View(place))
        right |= not asked.answers
        return [(step.success, at.when(right | either)), (step.failure, at.when(~right))]

    def _who_tries(self, at: Point, place: Place, check: Check) -> tuple[Point, Point]:
        """The points at which somebody tries the check, and at which nobody can."""
        party, able = self.party, FIGHTER if place.fight else ABLE

        def is_acting(seat: Seat) -> Term:
            if any(frame.reacts for frame in place.frames):
                return able(seat) & seat.acts
            return seat.fighter & party.acting.equals(seat.number) & bool(place.fight)

        def may_try(seat: Seat) -> Term:
            if check.who:
                return seat.who.equals(self.graph.string(check.who)) & able(seat)
            return is_acting(seat) | (~party.anyone(is_acting) & able(seat))

        return self.hand_to_any(at, may_try), at.when(~party.anyone(may_try))
