"""Reads an expression, an author's or a declaration's, as a term over the slots.

Rolls are taken out of it, as moves that come first. So are its hazards: the conditions under which
working it out would stop the game. Both wait until `flush` writes them into the graph.
"""

import ast
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, partial, reduce
from operator import attrgetter
from typing import Any, NamedTuple

from engine.adventure.model import Adventure
from engine.authoring.check.outline import arguments_of
from engine.authoring.proof import terms
from engine.authoring.proof.graph import EVERY, FAULT, Graph, Point
from engine.authoring.proof.party import ABLE, FIGHTER, PRESENT, Party, Seat, Test
from engine.authoring.proof.places import View
from engine.authoring.proof.terms import FALSE, TRUE, Move, Slot, Term, Unknown, first, some, term
from engine.core import limits
from engine.core.dice.notation import parse_dice
from engine.core.dice.totals import BadDice, merged
from engine.core.text import composed, harmless
from engine.script.declarations import Measure
from engine.script.expressions import compile_template
from engine.script.scope import Code
from engine.script.templates import Template
from engine.script.vocabulary import BUILT_IN, CASELESS, PROSE, Refers, Vocabulary, Word

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_TESTS: dict[type, Callable[[Term, Term], Term]] = {ast.Eq: Term.equals, ast.Gt: Term.exceeds}
_TESTS |= {ast.NotEq: lambda a, b: ~a.equals(b), ast.LtE: lambda a, b: ~a.exceeds(b)}
_TESTS |= {ast.Lt: lambda a, b: b.exceeds(a), ast.GtE: lambda a, b: ~b.exceeds(a)}
_OF_A_SEAT: dict[str, Test] = {"fate": attrgetter("fate"), "can_act": ABLE, "in_fight": FIGHTER}
# Every string has a number from 0 to this, which is known once the graph is built.
LAST_STRING = Slot("story", "strings")
# Stand for strings that the story never spells out, such as a player's name.
STRANGE = ("\0", "\0\0", "\0\0\0")
# Open-ended dice are listed this far, and may come to anything beyond.
_LISTED = 200
_parsed = cache(lambda expression: ast.parse(expression, mode="eval").body)


class Hazard(NamedTuple):
    """A way for a game to stop."""

    message: str
    scene: str
    kind: str
    code: Code | None


class Reader:
    def __init__(self, adventure: Adventure, graph: Graph, party: Party) -> None:
        self._adventure, self._graph, self._party = adventure, graph, party
        self._scope, self._public = adventure.reader.scope, adventure.rules.words
        hidden = [module.declares.words for module in adventure.rules.modules if module.declares]
        self._declared = _readable(Vocabulary(self._public, *hidden))
        self._own = _readable(Vocabulary(adventure.rules.modules[0].words, hidden[0]))
        self.measures: dict[Slot, Word] = {}
        self.undeclared: dict[str, None] = {}
        self._rolls: list[tuple[Move, Term]] = []
        self._hazards: list[tuple[Term, Hazard]] = []

    @cached_property
    def strings(self) -> list[str]:
        """Those that the story spells out, and so that a var could hold or be compared with."""
        adventure, ids = self._adventure, self._scope.ids
        written = [
            row.text.source for table in adventure.book.tables.values() for row in table.rows
        ]
        written += [
            getattr(x, "value", "") for code in adventure.codes for x in ast.walk(code.tree)
        ]
        written += [value for secret in adventure.book.secrets.values() for value in secret.values]
        every = [*written, *adventure.vars.values(), *ids.get("characters", ())]
        return list(dict.fromkeys(each for each in every if isinstance(each, str)))

    def flush(self, at: Point) -> Point:
        for move, guard in self._rolls:
            at = at.set(move).when(guard)
        for condition, hazard in self._hazards:
            at.link(FAULT, condition, mark=("fault", hazard))
            at = at.when(~condition)
        self._rolls, self._hazards = [], []
        return at

    def fails(self, claim: Code, view: View) -> Term:
        """Whether it is false, or cannot be worked out."""
        earlier, self._hazards = self._hazards, []
        ways, self._hazards = [~self.read(claim, view), *(x for x, _ in self._hazards)], earlier
        return some(ways)

    def hazard(self, condition: Term, message: str, kind: str, view: View) -> None:
        if (condition := view.when & condition) != FALSE:
            self._hazards.append((condition, Hazard(message, view.place.scene, kind, view.code)))

    def string(self, text: str) -> Term:
        return term(self._graph.string(text))

    def read(self, amount: Any, view: View) -> Term:
        """An author's code, or a declaration's expression or number. None is a test left out."""
        if isinstance(amount, Code):
            return self.term(amount.tree, view._replace(code=amount, arguments=None))
        if isinstance(amount, str):
            return self.term(_parsed(amount), view._replace(arguments=view.arguments or {}))
        return TRUE if amount is None else term(amount)

    def show(self, text: Template | None, view: View) -> None:
        """Text changes nothing, so only its hazards count."""
        for code in filter(may_divide, text.codes if text else ()):
            self.read(code, view)

    def term(self, node: ast.AST, view: View) -> Term:
        match node:
            case ast.Constant(str(text)):
                return self.string(composed(harmless(text)))
            case ast.Constant(int(number)):
                return term(number)
            case ast.Name(name):
                return self._name(name, view)
            case ast.Call(ast.Name(name)):
                return self._call(name, node, view)
            case ast.Attribute(_, field) if view.code:
                owner = next(x for role, _, x in view.code.mentions if role == "event")
                return self.heard(owner, field) if view.event is None else view.event[field]
            case ast.UnaryOp(ast.Not(), operand):
                return ~self.term(operand, view)
            case ast.UnaryOp(sign, operand):
                return FALSE.op("+-"[isinstance(sign, ast.USub)], self.term(operand, view))
            case ast.BinOp(left, symbol, right):
                a, b = self.term(left, view), self.term(right, view)
                return self._arithmetic(_SIGNS[type(symbol)], a, b, view)
            case ast.BoolOp(joint, values):
                is_or, tests = isinstance(joint, ast.Or), list[Term]()
                for each in values:
                    test = self.term(each, view.only_if(terms.every(tests)))
                    tests.append(~test if is_or else test)
                return ~terms.every(tests) if is_or else terms.every(tests)
            case ast.Compare(left, signs, others):
                value, holds = self.term(left, view), term(1)
                for comparison, other in zip(signs, others, strict=True):
                    last, value = value, self.term(other, view.only_if(holds))
                    holds &= _TESTS[type(comparison)](last, value)
                return holds
            case ast.IfExp(condition, body, otherwise):
                yes = self.term(body, view.only_if(holds := self.term(condition, view)))
                return holds.then(yes, self.term(otherwise, view.only_if(~holds)))
        raise ValueError(f"a declaration cannot use `{ast.unparse(node)}`")

    def _arithmetic(self, sign: str, a: Term, b: Term, view: View) -> Term:
        code = view.code if view.arguments is None else None
        if code and sign in ("//", "%"):
            self.hazard(~b, f"`{code.source}` divides by zero", "fault", view)
        # Only a var that is multiplied into itself can reach the limit within a lifetime.
        grows = code and (sign == "*" or a == b) and terms.slots_in(a, b)
        if code and any(("set", slot.name, "") in code.mentions for slot in grows or ()):
            over = a.op(sign, b).exceeds(limits.INTEGER)
            self.hazard(over, f"`{code.source}` is over the limit on integers", "limit", view)
        return a.op(sign, b)

    def var(self, spelling: str) -> Slot:
        start = self._adventure.vars[name := self._scope.spellings.get(spelling, spelling)]
        number = self._graph.string(start) if isinstance(start, str) else int(start)
        return self._graph.slot(Slot("var", name), number, lambda play: play.state.vars[name])

    def secret(self, name: str) -> Slot:
        """It holds the number of the value, which takes fewer bits than the string's."""
        values = list(self._adventure.book.secrets[name].values)
        return self._graph.slot(
            Slot("secret", name), None, lambda play: values.index(play.state.secrets[name])
        )

    def is_so(self, secret: str, value: str) -> Term:
        """The codes that no value has count as the last value's, which keeps diagrams small."""
        *earlier, last = self._adventure.book.secrets[secret].values
        slot = self.secret(secret)
        return (
            slot.exceeds(len(earlier) - 1) if value == last else slot.equals(earlier.index(value))
        )

    def lies(self, clue: str) -> Term:
        """Whether the clue rules out the truth."""
        rules_out = self._adventure.book.clues[clue].rules_out.items()
        return some(self.is_so(name, value) for name, values in rules_out for value in values)

    def _possible(self, secret: str) -> Term:
        book, is_open = self._adventure.book, []
        for value in book.secrets[secret].values if secret in book.secrets else ():
            clues = (x for x, clue in book.clues.items() if value in clue.rules_out.get(secret, ()))
            against = self._graph.kin[secret, value] = [self.measure("knows", x) for x in clues]
            is_open.append(~some(against))
        return terms.total(is_open)

    def heard(self, trigger: str, field: str) -> Slot:
        """A field of the event that a reaction last struck on."""
        slot, place = Slot("story", f"event.{field}", trigger), f"{trigger}.{field}"
        return self._graph.slot(slot, 0, lambda play: play.state.heard.get(place, 0))

    def _name(self, name: str, view: View) -> Term:
        if name in ("true", "false"):
            return term(name == "true")
        if view.arguments is None:
            secret = self._scope.secret_spellings.get(name)
            if secret and view.code and ("secret", secret, "") in view.code.mentions:
                *earlier, last = self._adventure.book.secrets[secret].values
                cases = [(self.is_so(secret, value), self.string(value)) for value in earlier]
                return first(cases, self.string(last))
            # A var hides a word, except in a library's code.
            is_word = view.code and ("name", name, "") in view.code.mentions
            return self._word(self._public.names[name], [], view) if is_word else self.var(name)
        if name in view.arguments:
            return view.arguments[name]
        if name in _OF_A_SEAT:
            return self.personally(_OF_A_SEAT[name], view)
        if word := self._declared.get(name):
            return self._word(word, [self.string(EVERY)] * bool(word.parameters), view)
        return self._scratch(name, view)

    def _scratch(self, name: str, view: View) -> Slot:
        """A step that interrupts a rule has its own, so that the rule's stay as they were."""
        return self._graph.slot(Slot("scratch", name, f"in action {len(view.place.actions)}"), 0)

    def _call(self, name: str, call: ast.Call, view: View) -> Term:
        if name in ("min", "max"):
            return reduce(lambda a, b: a.op(name, b), [self.term(x, view) for x in call.args])
        if view.arguments is not None and name == "unknown":
            return Unknown(ast.literal_eval(call.args[0]))
        if view.arguments is not None and name == "total":
            each = ((s, self.term(call.args[0], view._replace(seat=s))) for s in self._party.seats)
            return terms.total(seat.able.then(value, 0) for seat, value in each)
        word = (self._public.functions if view.arguments is None else self._declared)[name]
        return self._word(word, list(self.arguments(word, call, view).values()), view)

    def arguments(self, word: Word, call: ast.Call, view: View) -> dict[str, Term]:
        given, values = arguments_of(word, call), {}
        for name, kind, mark, _, default in word.parameters:
            node = given.get(name) or _parsed(repr(default))
            value = values[name] = self.term(node, view)
            text = self._text(value) if kind is str else None
            if text and mark == CASELESS:
                values[name] = self.string(text.strip().casefold())
            elif text and mark == PROSE and isinstance(node, ast.Constant):
                self.show(compile_template(text, self._scope, []), view)
            # Asking about something that does not exist is harmless; acting on it is not.
            elif text is None and isinstance(mark, Refers) and (word.rolls or word.reads is None):
                known, noun = [test for test, _ in self.ids(value, mark.section)], mark.noun
                known += [s.who.equals(value) for s in self._party.seats if noun == "character"]
                self.hazard(~some(known), f"there is no such {noun}", f"unknown-{noun}", view)
        return values

    def _text(self, value: Term) -> str | None:
        """The string that a term is sure to be."""
        return self._graph.texts[value.value] if isinstance(value, terms.Const) else None

    def ids(self, value: Term, section: str) -> list[tuple[Term, str]]:
        """Each id that the value can be, with the test for it."""
        if (text := self._text(value)) is not None:
            return [(TRUE, text)]
        known = {**self._scope.ids, "choices": self._adventure.choices}.get(section, ())
        return [(value.equals(self.string(name)), name) for name in known]

    def personally(self, of: Callable[[Seat], Term], view: View) -> Term:
        """The term for the acting character."""
        *seats, last = [view.seat] if view.seat else self._party.seats
        return first([(seat.acts, of(seat)) for seat in seats], of(last))

    def _word(self, word: Word, values: list[Term], view: View) -> Term:
        if word.reads is None:
            self.undeclared[word.spelling] = None
        elif word.reads == BUILT_IN and word.spelling == "random":
            least, most = (values[0].op(extreme, values[1]) for extreme in ("min", "max"))
            return self._roll("what `random` picks", least, most, dice=False)
        elif word.reads == BUILT_IN:
            return self._built_in(word.spelling, values[0] if values else FALSE, view)
        elif isinstance(word.reads, str):
            given = {x.name: value for x, value in zip(word.parameters, values, strict=True)}
            return self.read(word.reads, view._replace(arguments=given))
        elif cases := self._cases(word, values):
            slots = ((test, partial(self._measure, word, one)) for test, one in cases)
            own = partial(self.personally, view=view) if word.personal else lambda of: of(None)
            return first((test, own(of)) for test, of in slots)
        return Unknown(f"`{word.spelling}`")

    def _cases(self, word: Word, values: list[Term]) -> list[tuple[Term, str]]:
        """Each argument that a measure may be given here, if they can be listed."""
        if len(values) != 1 or word.parameters[0].kind is not str:
            return [] if values else [(TRUE, "")]
        mark = word.parameters[0].mark
        return self.ids(values[0], mark.section if isinstance(mark, Refers) else "")

    def measure(self, spelling: str, argument: str = "") -> Slot:
        """One of the story's own measures, which the graph keeps up itself."""
        return self._measure(self._own[spelling], argument, None)

    def _measure(self, word: Word, argument: str, seat: Seat | None) -> Slot:
        name, given = word.spelling, [argument] * bool(word.parameters)
        if seat:
            slot = seat.slot("rule", name, lambda play, one: word.run(play, one, *given), argument)
        else:
            slot = Slot("word" if self._own.get(name) is word else "rule", name, argument)
            self._graph.slot(slot, None, lambda play: word.run(play, *given))
        self.measures[slot] = word
        return slot

    def is_personal(self, target: str) -> bool:
        return bool((word := self._declared.get(target.partition("(")[0])) and word.personal)

    def targets(self, target: str, view: View) -> list[tuple[Term, Slot, Measure]]:
        """The slots that a declaration may mean to set, each with the test for it."""
        node, word = _parsed(target), self._declared.get(target.partition("(")[0])
        if word is None:
            return [(TRUE, self._scratch(target, view), Measure(low=None))]
        if not isinstance(word.reads, Measure):
            raise ValueError(f"a declaration sets '{target}', which is not a measure")
        cases = [(term(1), EVERY * bool(word.parameters))]
        if isinstance(node, ast.Call):
            cases = self._cases(word, list(self.arguments(word, node, view).values()))
        seat = view.seat if word.personal else None
        return [(test, self._measure(word, one, seat), word.reads) for test, one in cases]

    def _built_in(self, spelling: str, value: Term, view: View) -> Term:
        party = self._party
        match spelling:
            case "here":
                return self.string(view.place.scene)
            case "name" | "actor":
                return self.personally(lambda x: x.name if spelling == "name" else x.who, view)
            case "count":
                return first((test, party.count(item)) for test, item in self.ids(value, "items"))
            case "possible":
                return first((test, self._possible(x)) for test, x in self.ids(value, "secrets"))
            case "in_party" | "able":
                test = ABLE if spelling == "able" else PRESENT
                return party.anyone(lambda seat: seat.who.equals(value) & test(seat))
            case "health":
                fight = self._adventure.scenes.get(view.place.fight)
                kinds = fight.encounter.monsters if fight and fight.encounter else ()
                left = Unknown("`health`") if kinds[1:] else self.measure("foes")
                return some(value.equals(self.string(kind)) for kind in kinds).then(left, 0)
            case "table":
                tables = self.ids(value, "tables")
                return first((test, self._row(name, view.only_if(test))) for test, name in tables)
        return self._dice(value, view)

    def _roll(self, about: str, least: Any, most: Any, runs: Any = (), dice: bool = True) -> Slot:
        """A slot that is set first, to any value that is in one of the runs if there are any."""
        slot = self._graph.slot(Slot("roll", about, str(len(self._rolls))))
        within = some(~term(a).exceeds(slot) & ~slot.exceeds(b) for a, b in runs) if runs else TRUE
        self._rolls.append((Move(slot, least, most, dice), within))
        return slot

    def _dice(self, notation: Term, view: View) -> Term:
        """Dice that are held in a var can be any string that the story spells out."""
        cases, sure = [], self._text(notation)
        for text in self.strings if sure is None else [sure]:
            with suppress(BadDice):
                cases.append((notation.equals(self.string(text)), self._total(text)))
        self.hazard(~some(test for test, _ in cases), "this is not dice notation", "dice", view)
        return first(cases, Unknown("dice that are put together in play"))

    def _total(self, notation: str) -> Term:
        dice, about = parse_dice(notation), f"the roll of {notation}"
        try:
            totals = dice.possible(max(_LISTED, dice.scale))
        except BadDice:
            return Unknown(about)
        runs = [] if isinstance(totals, range) else merged((total, total) for total in totals)
        low, high = dice.bounds()
        listed = self._roll(about, term(totals[0]), term(totals[-1]), runs)
        if (low, high) == (totals[0], totals[-1]):
            return listed
        beyond = self._roll(about, term(totals[-1] + 1) if low == totals[0] else None, None)
        return self._roll(f"whether {notation} explodes", FALSE, TRUE).then(beyond, listed)

    def _row(self, table: str, view: View) -> Term:
        """The text of one. Tables that roll on each other without end are left to real games."""
        rows, cases = self._adventure.book.tables[table].rows, []
        strange = partial(self._roll, f"the text of '{table}'", FALSE, LAST_STRING, dice=False)
        if len(self._rolls) > limits.NESTING:
            return strange()
        row = self._roll(f"the row of '{table}'", FALSE, term(len(rows) - 1))
        for number, text in enumerate(each.text for each in rows):
            values = [self.read(code, view.only_if(row.equals(number))) for code in text.codes]
            if not values:
                cases.append((row.equals(number), self.string(text.render(None))))
            elif len(text.pieces) == 1 and text.codes[0].kind is str:
                cases.append((row.equals(number), values[0]))
        return first(cases, strange() if len(cases) < len(rows) else FALSE)


def may_divide(code: Code | None) -> bool:
    return code is not None and code.may_divide


def _readable(words: Vocabulary) -> dict[str, Word]:
    return words.functions | words.names
