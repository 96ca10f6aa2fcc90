"""Writes the parts of a step that happen on the spot: its text, its `do` and its check."""

import ast
from abc import ABC
from collections.abc import Iterable
from typing import Any

from engine.adventure.schema.forms import Passage
from engine.adventure.schema.keys import keys_of
from engine.adventure.steps import Check, Step
from engine.authoring.proof.effects import EffectWriter
from engine.authoring.proof.graph import Point, join
from engine.authoring.proof.party import ABLE, FIGHTER, Seat
from engine.authoring.proof.places import Place, View
from engine.authoring.proof.reading import may_divide
from engine.authoring.proof.terms import Slot, Term, replaced, term
from engine.script.declarations import Either, Ends, Needs, Sets
from engine.script.scope import Code
from engine.script.vocabulary import Word
from engine.story.contract.requests import MakeCheck

_OUTCOMES = ("critical", "success", "tie", "failure")
# For rules that declare nothing.
_ANY_OUTCOME = [Either(*([Needs("unknown('a check')"), Ends(outcome)] for outcome in _OUTCOMES))]
# For a choice's own checks: its flag, and what that was before it was picked.
Retry = tuple[Slot, Term] | None
Outcomes = list[tuple[Point, Step]]


class StepWriter(EffectWriter, ABC):
    def show(self, text: Iterable[Passage], place: Place) -> None:
        for passage in text:
            paragraphs = [*passage.text, *passage.milder]
            if any(map(may_divide, [passage.when, *(x for one in paragraphs for x in one.codes)])):
                view = View(place, when=self.read(passage.when, View(place)))
                for paragraph in paragraphs:
                    self.reader.show(paragraph, view)

    def tell(self, at: Point, place: Place, step: Step) -> Point:
        self.show(step.text, place)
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
        return self.flush(at).set(self.reader.var(name).to(result))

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
        for seat in self.party.seats:
            is_named = who.equals(self.graph.string("all")) | seat.who.equals(who)
            yes, no = self.branch(at, seat.present & is_named)
            at = join(yes and once(yes, view._replace(seat=seat)), no)
        return self.apply(at, word.then, view).set(self.party.actor.to(actor))

    def decide(self, at: Point, place: Place, step: Step, retry: Retry = None) -> Outcomes:
        """Make the check and tell its outcome, and so on down. Gives each last step told."""
        if step.check is None or not at:
            return [(at, step)]
        success, failure = step.success, step.failure
        steps = (step.critical or success, success, step.tie or failure, failure)
        trying, nobody = self._who_tries(at, place, step.check)
        arrivals = {step.failure: [nobody]}

        def ends(point: Point, end: Ends) -> None:
            arrivals.setdefault(steps[_OUTCOMES.index(end.outcome)], []).append(point)

        # The declaration sees the check's numbers by name. One that is left out is 0.
        numbers = {"can_tie": term(step.tie is not None)}
        for kind, part in (step.check.parts or {}).items():
            for name, key in keys_of(kind).items():
                if isinstance(value := getattr(part, key.field) or 0, Code | int):
                    number = self.read(value, View(place))
                    numbers[name] = replaced(number, *retry) if retry else number
        view = View(place, arguments=numbers, situation={"check": step.check}, ends=ends)
        self.apply(self.flush(trying), self.events.get(MakeCheck, [_ANY_OUTCOME])[0], view)
        last = [(join(*arrivals.pop(None, ())), step)]
        for outcome, points in arrivals.items():
            if outcome and (point := join(*points)):
                last += self.decide(self.tell(point, place, outcome), place, outcome, retry)
        return last

    def _who_tries(self, at: Point, place: Place, check: Check) -> tuple[Point, Point]:
        """The points at which somebody tries the check, and at which nobody can."""
        party, able = self.party, FIGHTER if place.fight else ABLE

        def is_acting(seat: Seat) -> Term:
            return seat.fighter & party.acting.equals(seat.number) & bool(place.fight)

        def may_try(seat: Seat) -> Term:
            if check.who:
                return seat.who.equals(self.graph.string(check.who)) & able(seat)
            return is_acting(seat) | (~party.anyone(is_acting) & able(seat))

        return self.hand_to_any(at, may_try), at.when(~party.anyone(may_try))
