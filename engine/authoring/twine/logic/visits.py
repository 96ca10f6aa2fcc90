"""What a story asks about its own passages."""

import re
from collections.abc import Sequence

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic import values
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.numbers import Numbers
from engine.authoring.twine.logic.terms import came_from
from engine.authoring.twine.logic.values import (
    Cases,
    History,
    Record,
    Row,
    Value,
)
from engine.authoring.twine.tree import NotConverted


class Visits(Numbers):
    def on_history(self) -> Value:
        return History()

    def on_passage(self) -> Value:
        return ex.constant(self._setting.passage.name)

    def on_tags(self, name: Value | None = None) -> Value:
        wanted = name and self.text(name).fixed
        if name and wanted not in self._setting.ids:
            raise NotConverted("which passage it names cannot be told before play")
        passage = self._setting.named(str(wanted)) if name else self._setting.passage
        return Row(tuple(map(ex.constant, passage.tags)))

    def on_page(self, name: Value | None = None) -> Value:
        return Record((("name", name or self.on_passage()), ("tags", self.on_tags(name))))

    def on_turns(self) -> Expr:
        self.memory.need("turns")
        return self.memory.var("turns", ["turns"], int)

    def on_previous(self) -> Value:
        here = self._setting.passage.name
        self.memory.need("previous", here)
        found = self.memory.read(came_from(here))
        if not isinstance(found, Expr):
            return ex.EMPTY
        if len(found.known) > 1 or here == self._setting.start:
            return found
        return ex.constant(found.known[0])

    def on_visits(self, *names: Value) -> Expr:
        counts = []
        for name in map(self.text, names or [self.on_passage()]):
            if name.fixed is None:
                each = values.in_each_case(values.spread_out(name), self.on_visits)
                counts.append(self.number(each))
            elif name.fixed in self._setting.ids:
                self.memory.need("scene", name.fixed)
                counts.append(self._visits_to(name.fixed))
            else:
                counts.append(ex.ZERO)
        return ex.extreme("min", counts)

    def _visits_to(self, name: str) -> Expr:
        """The engine's own count cannot be wound back, so a story that can undo keeps its own."""
        id = self._setting.ids[name]
        if ("own counts", "") in self.memory.needs:
            return self.memory.var(("visits", name), ["visits", id], int)
        return ex.call("visited", int, ex.constant(id))

    def counts(self) -> list[Expr]:
        """The vars that go up by one whenever this page is shown."""
        needs, here = self.memory.needs, self._setting.passage.name
        found = [self.on_turns()] if ("turns", "") in needs else []
        return (
            [*found, self._visits_to(here)]
            if {("own counts", ""), ("scene", here)} <= needs
            else found
        )

    def on_has_visited(self, *names: Value) -> Value:
        return ex.compared(">", self.on_visits(*names), ex.ZERO)

    def passages(self, given: Value) -> list[tuple[Expr, str]]:
        """Each passage that a name may be, with the test for it. The first that holds counts."""
        match given:
            case Expr() if given.fixed is not None:
                return [(ex.TRUE, ex.spelt(given.fixed).strip())] if given.fixed != "" else []
            case Cases(ways):
                return [(ex.every([x, y]), to) for x, one in ways for y, to in self.passages(one)]
            case values.Joined(parts) if len(unsettled := _unsettled(parts)) == 1:
                # Such as "Room " + $number.
                part = self.single(unsettled[0])
                words = (
                    "(.+)" if x is unsettled[0] else re.escape(self.text(x).fixed) for x in parts
                )
                found = filter(None, map(re.compile("".join(words)).fullmatch, self._setting.ids))
                usable = [x for x in found if part.kind is str or re.fullmatch("[0-9]{1,9}", x[1])]
                return [(self._named(part, x[1]), x[0]) for x in usable]
        name = self.text(given)
        known = [str(one) for one in name.known if str(one).strip() in self._setting.ids]
        if name.open and (name.known or isinstance(given, Expr | values.Joined)):
            raise NotConverted("which passage it names cannot be told before play")
        return [(self._named(name, one), one.strip()) for one in known]

    def _named(self, name: Expr, spelling: str) -> Expr:
        return ex.compared("==", name, self.cast(ex.constant(spelling), name.kind))


def _unsettled(parts: Sequence[Value]) -> list[Value]:
    return [part for part in parts if not isinstance(part, Expr) or part.fixed is None]
