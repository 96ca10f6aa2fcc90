"""Checks an expression's names and types, and builds the closure that evaluates it.

Python's `ast` parses it. Each node is compiled once, at load, into a closure over those of its
operands, and comes with its type. A fault is noted and compiling goes on, so one pass finds all.
Nothing is ever handed to eval(): a script can do only what is spelt out here.
"""

import ast
import operator
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from engine.core import limits
from engine.core.faults import StoryFault
from engine.core.text import composed, harmless, listed
from engine.script.calls import bind
from engine.script.derived import Faulty, expanded
from engine.script.hints import respelt, slips
from engine.script.scope import KIND_NAMES, Code, Evaluate, Field, Scope, ScriptError
from engine.script.syntax import as_in_ink, parse_expression, too_deep
from engine.script.templates import Template, parse_template
from engine.script.vocabulary import Refers

Typed = tuple[Evaluate, type | None]
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_SCENES = Refers("scenes", "scene")
_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_EXTREMES: dict[str, Callable[[Any], Any]] = {"min": min, "max": max}


def compile_expression(source: str, scope: Scope, rolls: bool = False) -> Code:
    """Faults are left in the result's `errors`."""
    key = scope.key("rolling" if rolls else "expression", source)
    if key not in scope.compiled:
        code = Code(source)
        code.run, code.kind = constant(0), None
        try:
            code.tree = tree = expanded(parse_expression(source), code, scope, compile_expression)
            code.run, code.kind = Compiler(code, scope, rolls).compile(tree)
        except ScriptError as error:
            code.errors.append(error)
        # In a cycle of derived names it was compiled again on the way, and that has the fault.
        scope.compiled.setdefault(key, code)
    return scope.compiled[key]


def compile_template(
    source: str, scope: Scope, errors: list[ScriptError], rolls: bool = False
) -> Template:
    """Adds the template's own faults to `errors`. Those of an expression stay with its code."""

    def braced(inner: str) -> Code:
        code = compile_expression(inner, scope, rolls)
        if code.errors and (error := as_in_ink(inner)):
            code.errors[:] = [error]
        return code

    return parse_template(source, braced, errors)


def constant(value: object) -> Evaluate:
    return lambda play: value


def mismatch(source: str, kind: type | None, wanted: type) -> str:
    """Why a value of one kind cannot stand where another is wanted, or nothing if it can."""
    if kind is None or kind is wanted:
        return ""
    message = f"`{source}` is {KIND_NAMES[kind]}, but {KIND_NAMES[wanted]} is needed"
    if kind is bool and wanted is int:
        return f"{message}; write `1 if {source} else 0`"
    if kind is str and wanted is bool:
        return f'{message}; true and false take no quotes, so "false" is only a word'
    return message


def not_a_test(source: str, kind: type | None) -> str:
    # A number is true unless it is zero. A string would always be true, which is never meant.
    return "" if kind is int else mismatch(source, kind, bool)


class Compiler:
    def __init__(self, code: Code, scope: Scope, rolls: bool) -> None:
        self.code = code
        self.scope = scope
        self.rolls = rolls
        self.depth = 0

    def fail(self, message: str, code: str = "expression", near: str = "") -> Typed:
        """Note a fault and carry on, so that one pass finds them all."""
        self.code.errors.append(ScriptError(message, code, near))
        return constant(0), None

    def expect(self, node: ast.expr, wanted: type) -> Evaluate:
        run, kind = self.compile(node, wanted)
        if kind not in (None, wanted):
            self.fail(mismatch(ast.unparse(node), kind, wanted), "type")
        return run

    def template(self, source: str) -> Template:
        return compile_template(source, self.scope, self.code.errors)

    def test(self, node: ast.expr) -> Evaluate:
        run, kind = self.compile(node)
        if kind is str:
            self.fail(not_a_test(ast.unparse(node), kind), "type")
        return run

    def compile(self, node: ast.expr, likely: type | None = None) -> Typed:
        """`likely` is the kind that its place calls for, which helps to explain a fault."""
        self.depth += 1
        self.scope.new_terms += 1
        if self.depth > limits.NESTING:
            raise too_deep()
        typed = self._node(node, likely)
        self.depth -= 1
        return typed

    def _node(self, node: ast.expr, likely: type | None) -> Typed:
        match node:
            case ast.Constant(value):
                return self._literal(value)
            case ast.Name(name):
                return self._name(name, likely)
            case ast.Compare(left, operators, others):
                return self._comparison([left, *others], operators)
            case ast.Call(ast.Name(name)):
                return self._call(name, node)
            case ast.BoolOp(joint, values):
                return self._logic(isinstance(joint, ast.Or), values), bool
            case ast.UnaryOp(ast.Not(), operand):
                inner = self.test(operand)
                return (lambda play: not inner(play)), bool
            case ast.UnaryOp(ast.USub(), operand):
                return self.arithmetic(constant(0), ast.Sub(), operand), int
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.expect(operand, int), int
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return self.arithmetic(self.expect(left, int), sign, right), int
            case ast.BinOp(_, ast.Div()):
                return self.fail("numbers are whole here; write '//' to divide", near="/")
            case ast.IfExp(condition, body, otherwise):
                return self._conditional(condition, body, otherwise)
            case ast.Attribute(ast.Name("event"), field):
                return self._event(field)
            case Faulty():
                return constant(0), None
        return self.fail(f"`{self.code.source.strip()}` uses something that expressions lack")

    def _literal(self, value: object) -> Typed:
        if type(value) is str:
            return constant(composed(harmless(value))), str
        if type(value) is bool:
            return self.fail(f"write '{str(value).lower()}' in small letters", near=str(value))
        if type(value) is not int:
            return self.fail("only whole numbers, strings, true and false can be written here")
        if value > limits.INTEGER:
            return self.fail(f"integers are limited to {limits.INTEGER:,}", "limit")
        return constant(value), int

    def _name(self, name: str, likely: type | None) -> Typed:
        scope = self.scope
        if name in ("true", "false"):
            return constant(name == "true"), bool
        if var := scope.spellings.get(name):
            self.code.mentions.append(("var", var, ""))
            return (lambda play: play.state.vars[var]), type(scope.variables[var])
        if secret := scope.secret_spellings.get(name):
            self.code.mentions.append(("secret", secret, ""))
            return (lambda play: play.state.secrets[secret]), str
        if word := scope.words.names.get(name):
            self.code.mentions.append(("name", name, ""))
            return bind(self, word, None), word.kind
        if name in scope.words.functions:
            usage = scope.words.functions[name].signature
            return self.fail(f"'{name}' is a function; write {usage}", near=name)
        if any(name in values for values in (*scope.stats.values(), *scope.secrets.values())):
            hint = f"; a string needs quotes: '{name}'"
        elif name.lower() in _TRUTHS and likely is not str:
            hint = f"; write {_TRUTHS[name.lower()]}"
        elif name in scope.ids.get("characters", ()):
            hint = f"; write in_party('{name}') to ask after them, or else the id in quotes"
        elif any(name in ids for ids in scope.ids.values()):
            hint = f"; an id needs quotes: '{name}'"
        else:
            ours = slips(name, [*scope.words.names, "true", "false"])
            hint = scope.elsewhere(name) or scope.did_you_mean(
                name, scope.variables, scope.derived, scope.secrets, ours
            )
            quote = f", or if it is a string, put it in quotes: '{name}'" if likely is str else ""
            hint = hint or f"; declare it in [vars]{quote}"
        return self.fail(f"unknown name '{name}'{hint}", "unknown-name", name)

    def _event(self, name: str) -> Typed:
        if not (hearing := self.scope.hearing):
            return self.fail("`event` can be read only in a trigger that has an 'on'", near="event")
        if hearing.fields is None:
            return constant(0), None
        if name not in hearing.fields:
            hint = respelt(name, hearing.fields) or f"; it has {listed(hearing.fields) or 'none'}"
            return self.fail(f"'{hearing.event}' has no field '{name}'{hint}", "unknown-name", name)
        if not (kind := hearing.fields[name].kind):
            cure = "put `event.var == 'NAME'` in the trigger's 'if', or read the var itself"
            return self.fail(f"the type of `event.{name}` depends on the var; {cure}", "type", name)
        self.code.mentions.append(("event", name, hearing.trigger))
        place = f"{hearing.trigger}.{name}"
        return (lambda play: play.state.heard.get(place, kind())), kind

    def _call(self, name: str, node: ast.Call) -> Typed:
        words = self.scope.words
        if extreme := _EXTREMES.get(name):
            if len(node.args) < 2 or node.keywords:
                return self.fail(f"{name}() takes two or more numbers", near=name)
            numbers = [self.expect(argument, int) for argument in node.args]
            return (lambda play: extreme([number(play) for number in numbers])), int
        word = words.functions.get(name)
        if word is None:
            if name in words.verbs:
                return self.fail(f"'{name}' is a verb, so it needs a line of 'do'", near=name)
            if name in words.names:
                return self.fail(f"'{name}' takes no brackets", near=name)
            known = sorted([*words.functions, *_EXTREMES])
            hint = self.scope.elsewhere(name) or respelt(name, known)
            hint = hint or f"; the functions are {listed(known)}"
            return self.fail(f"unknown function '{name}'{hint}", "unknown-name", name)
        if word.rolls and not self.rolls:
            cure = f"conditions and text never roll; set a var from {name}() in 'do'"
            return self.fail(cure, near=name)
        return bind(self, word, node), word.kind

    def _logic(self, decisive: bool, values: list[ast.expr]) -> Evaluate:
        tests = [self.test(value) for value in values]

        def logic(play: Any) -> bool:
            for test in tests:
                if bool(test(play)) is decisive:
                    return decisive
            return not decisive

        return logic

    def _comparison(self, operands: list[ast.expr], signs: list[ast.cmpop]) -> Typed:
        if any(type(sign) not in _COMPARISONS for sign in signs):
            return self.fail("compare with ==, !=, <, <=, > or >=")
        typed = [self.compile(operands[0])]
        typed += [self.compile(operand, typed[0][1]) for operand in operands[1:]]
        for at, ((_, left), (_, right)) in enumerate(pairwise(typed)):
            if left and right and left is not right:
                self.fail(mismatch(ast.unparse(operands[at + 1]), right, left), "type")
            elif left in (str, bool) and not isinstance(signs[at], ast.Eq | ast.NotEq):
                self.fail("only numbers can be greater or less; use == or !=", "type")
        for one, other in pairwise(operands):
            self.vet_strings(one, other)
            self.vet_strings(other, one)
        first = typed[0][0]
        links = [(_COMPARISONS[type(s)], run) for s, (run, _) in zip(signs, typed[1:], strict=True)]
        test, second = links[0]
        match operands:
            case [ast.Name(name), ast.Constant(int(number))] if name in self.scope.spellings:
                # Most conditions are of this kind, so it is worth sparing them two calls.
                var = self.scope.spellings[name]
                return (lambda play: test(play.state.vars[var], number)), bool
            case [_, _]:
                return (lambda play: test(first(play), second(play))), bool

        def comparison(play: Any) -> bool:
            left = first(play)
            for compare, operand in links:
                right = operand(play)
                if not compare(left, right):
                    return False
                left = right
            return True

        return comparison, bool

    def vet_strings(self, subject: ast.expr, value: ast.expr) -> None:
        """A misspelt string would silently never match something that can be only certain ones."""
        match value:
            case ast.IfExp(_, body, otherwise):
                self.vet_strings(subject, body)
                self.vet_strings(subject, otherwise)
            case ast.Constant(str(text)) if among := self._known(subject).among:
                if problem := self.scope.stray(composed(text), among, ast.unparse(subject)):
                    noun = among.noun if isinstance(among, Refers) else "value"
                    self.fail(problem, f"unknown-{noun}", text)

    def _known(self, node: ast.expr) -> Field:
        scope = self.scope
        match node:
            case ast.Name(name) if name in scope.spellings:
                return Field(str, scope.stats.get(scope.spellings[name], ()))
            case ast.Name(name) if name in scope.secret_spellings:
                return Field(str, scope.secrets[scope.secret_spellings[name]])
            case ast.Name("here"):
                return Field(str, _SCENES)
            case ast.Attribute(_, name) if scope.hearing and scope.hearing.fields:
                return scope.hearing.fields.get(name, Field(None))
        return Field(None)

    def arithmetic(self, left: Evaluate, sign: ast.operator, operand: ast.expr) -> Evaluate:
        right, apply, code = self.expect(operand, int), _ARITHMETIC[type(sign)], self.code
        if isinstance(sign, ast.FloorDiv | ast.Mod):
            code.mentions.append(("divides", "", ""))

        def arithmetic(play: Any) -> int:
            try:
                result = apply(left(play), right(play))
            except ZeroDivisionError:
                raise StoryFault(f"`{code.source}` divides by zero", sites=code.sites) from None
            if abs(result) > limits.INTEGER:
                message = f"`{code.source}` is over the limit on integers, {limits.INTEGER:,}"
                raise StoryFault(message, "limit", code.sites)
            return result

        return arithmetic

    def _conditional(self, condition: ast.expr, body: ast.expr, otherwise: ast.expr) -> Typed:
        test = self.test(condition)
        yes, kind = self.compile(body)
        no = self.expect(otherwise, kind) if kind else self.compile(otherwise)[0]
        return (lambda play: yes(play) if test(play) else no(play)), kind
