"""Which vars, items, clues and flags can affect what is offered or where the story goes."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.adventure.model import Adventure
from engine.adventure.schema.forms import Guarded
from engine.adventure.steps import Choice, Step, Trigger, Use
from engine.authoring.check.outline import is_always_offered
from engine.authoring.deep.divisors import PROBE, may_fault
from engine.script.scope import Code

# One thing that the story remembers: ("var", "hour"), ("item", "key"), ("clue", "name"),
# ("visits", "yard"), ("chosen", "yard.force") or ("fired", "midnight").
Slot = tuple[str, str]
_READS = {"has": "item", "count": "item", "knows": "clue", "visited": "visits", "chosen": "chosen"}
PARTY_VERBS = ("join", "leave", "revive")
_WRITES = {"give": "item", "lose": "item", "discover": "clue"}


def lines_of(script: Iterable[Any]) -> Iterator[Code]:
    for line in script:
        yield from lines_of(line.do) if isinstance(line, Guarded) else (line,)


def verb_of(line: Code) -> str:
    return next((word for role, word, _ in line.mentions if role == "verb"), "")


def _always_matters(line: Code) -> bool:
    return PROBE in line.mentions or verb_of(line) in PARTY_VERBS


class Matters:
    def __init__(
        self,
        adventure: Adventure,
        roots: list[Step],
        verbs: set[str],
        deadly: set[str],
        every_item: bool,
    ) -> None:
        """`roots` are the steps that are not outcomes, and `verbs` the rules' that matter.

        An item is followed if using it runs one of the `deadly` verbs.
        """
        self._adventure = adventure
        self._verbs = verbs
        self._deadly = deadly
        self.slots: set[Slot] = set()
        # The expressions and statements that the search has to run.
        self.codes: set[Code] = set()
        # The steps that change nothing that matters, and lead nowhere.
        self.idle = set(roots)
        self._every_item = every_item
        self._emptiable: dict[str, bool] = {}
        waiting = roots
        while True:
            before = len(self.slots), len(self.idle)
            waiting = [root for root in waiting if not self._weigh(root)]
            if before == (len(self.slots), len(self.idle)):
                break

    def reads(self, code: Code) -> set[Slot]:
        found: set[Slot] = set()
        for each in self.with_tables(code):
            for role, word, name in each.mentions:
                if role == "var":
                    found.add(("var", word))
                elif role == "function" and word in _READS:
                    found.update(self._slots(_READS[word], name))
        return found

    def writes(self, line: Code) -> set[Slot]:
        found: set[Slot] = set()
        for role, word, name in line.mentions:
            if role == "set":
                found.add(("var", word))
            elif role == "verb" and word in _WRITES:
                found.update(self._slots(_WRITES[word], name))
            elif role == "verb" and word in ("join", "leave"):
                found.update(self._slots("item", ""))
        return found

    def with_tables(self, code: Code) -> list[Code]:
        """The code, and what is written in the rows of the tables that it rolls on."""
        codes, tables, rolled = [code], self._adventure.book.tables, set[str]()
        for each in codes:
            for role, word, name in each.mentions:
                if (role, word) == ("function", "table") and name not in rolled:
                    rolled.add(name)
                    rows = [row for id in ([name] if name else tables) for row in tables[id].rows]
                    codes += (c for row in rows for c in row.text.codes)
        return list(dict.fromkeys(codes))

    def _slots(self, kind: str, name: str) -> list[Slot]:
        """An id that is worked out in play could be any of its kind."""
        if name:
            return [(kind, name)]
        adventure, book = self._adventure, self._adventure.book
        sections: dict[str, Any] = {"item": book.items, "clue": book.clues, "visits": book.scenes}
        return [(kind, each) for each in sections.get(kind, adventure.choices)]

    def _need(self, code: Code | None) -> None:
        if code and code not in self.codes:
            self.codes.update(self.with_tables(code))
            self.slots |= self.reads(code)

    def _weigh(self, root: Step) -> bool:
        """True when nothing more can come to matter in it."""
        acts = False
        whole = True
        if isinstance(root, Use) and not self._every_item and not self._moves_the_story(root):
            return False
        for step in root.family():
            for route in step.goto:
                self._need(route.when)
            acts |= self._weigh_script(step.do) or bool(step.goto or step.call or step.returns)
            whole = whole and all(line in self.codes for line in lines_of(step.do))
        if isinstance(root, Choice):
            self._need(root.when)
            self._need(root.requires)
            # A spent choice that does nothing matters only if it leaves the scene with none.
            acts |= ("chosen", root.full_id) in self.slots or (root.once and self._may_empty(root))
            if acts and root.once:
                self.slots.add(("chosen", root.full_id))
        elif isinstance(root, Use):
            acts = True
            self._need(root.when)
            self.slots.add(("item", str(root.path[1])))
        elif isinstance(root, Trigger) and (acts or may_fault(root.when)):
            acts = True
            self._need(root.when)
            if root.once:
                self.slots.add(("fired", str(root.path[1])))
        if acts:
            self.idle.discard(root)
        return acts and whole

    def _moves_the_story(self, use: Use) -> bool:
        """A bandage does not: it is one more thing that the rules may do between choices."""
        lines = [line for step in use.family() for line in lines_of(step.do)]
        return (
            any(step.goto or step.call or step.returns for step in use.family())
            or may_fault(use.when)
            or any(_always_matters(line) or verb_of(line) in self._deadly for line in lines)
            or any(not self.slots.isdisjoint(self.writes(line)) for line in lines)
            or (use.consumed and ("item", str(use.path[1])) in self.slots)
        )

    def _may_empty(self, choice: Choice) -> bool:
        scene = self._adventure.scenes[str(choice.path[1])]
        if scene.id not in self._emptiable:
            self._emptiable[scene.id] = not any(map(is_always_offered, scene.all_choices))
        return self._emptiable[scene.id]

    def _weigh_script(self, script: Iterable[Any]) -> bool:
        acts = False
        for line in script:
            if isinstance(line, Guarded):
                if self._weigh_script(line.do):
                    self._need(line.when)
                    acts = True
            elif line in self.codes:
                acts = True
            elif verb_of(line) in self._verbs:
                # What a rule's verb is given makes no difference to the guesses about it.
                acts = True
            elif _always_matters(line) or not self.slots.isdisjoint(self.writes(line)):
                self._need(line)
                acts = True
        return acts
