"""JavaScript's expressions and assignments, with SugarCube's words for the operators."""

import re
from collections.abc import Callable, Iterator

from lark import v_args

from engine.authoring.twine.formats import grammars
from engine.authoring.twine.tree import (
    RESTART,
    Body,
    Goto,
    Node,
    NotConverted,
    Set,
    Source,
    Term,
    Unconverted,
    term,
    text_of,
    unknown,
    value,
    var,
)

GRAMMAR = r"""
start: _END* (assignment _END*)* -> items
?assignment: choice | postfix ASSIGN assignment -> assign
?choice: either | either "?" assignment ":" assignment -> ternary
?either: both | either OR both -> binary
?both: equality | both AND equality -> binary
?equality: order | equality EQUAL order -> binary
?order: sum | order ORDER sum -> binary
?sum: product | sum plus product -> binary
?product: unary | product TIMES unary -> binary
!plus: "+" | "-"
?unary: postfix
    | ("!" | "not") unary -> negated
    | "-" unary -> minus
    | "+" unary -> numeric
    | "def" unary -> defined
    | "ndef" unary -> undefined
    | "new" unary
    | "typeof" unary -> type_of
    | STEP unary -> stepped_first
?postfix: atom
    | postfix "." NAME -> member
    | postfix "[" assignment "]" -> index
    | postfix "(" list ")" -> call
    | postfix STEP -> stepped
?atom: NUMBER -> number
    | STRING -> string
    | NAME -> name
    | "(" assignment ")"
    | "[" list "]"
    | "{" (pair (_END pair)* _END?)? "}" -> record
list: (item (_END item)* _END?)? -> items
?item: assignment | "..." assignment -> spread
pair: (NAME | STRING | NUMBER) ":" assignment

_END: /[,;]/
ASSIGN.2: /to\b|[-+*\/%]?=(?![=>])/
OR.2: /\|\||or\b/
AND.2: /&&|and\b/
EQUAL.2: /[=!]==?|(is\s*not|is|eq|neq)\b/
ORDER.2: /[<>]=?|[gl]te?\b/
TIMES: /[*\/%](?!=)/
STEP.2: "++" | "--"
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
STRING: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|`(\\.|[^`\\$])*`/s
NAME: /(?:[^\W0-9]|\$)[\w$]*/
%ignore /\s+|\/\/[^\n]*|\/\*[^*]*\*\//
"""

_SCRIPT_TOKEN = re.compile(
    r""""(?:\\.|[^"\\\n]){0,2000}+"|'(?:\\.|[^'\\\n]){0,2000}+'|//.*+|/\*(?s:.){0,2000}?\*/|[][(){};\n]"""
)
_COMMENTS = re.compile(r"(?:\s++|//.*+|/\*(?s:.)*?\*/)*+")
_ASSIGNMENT = re.compile(r"(?:setup|State\.variables)[\w.]*+\s*+=")
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_OBJECTS = {"Math", "State", "state", "Story", "Engine", "UI", "window", "document", "Config"}
# The objects whose fields are the story's vars, and how the names of those vars start.
_STORES = {"State.variables": "$", "State.active.variables": "$", "variables()": "$"}
_STORES |= {"state.active.variables": "$", "State.temporary": "_", "temporary()": "_"}
_STORES |= {"s": "$", "story.state": "$", "window.story.state": "$"}
_NAMES = {
    "State.passage": term("passage"),
    "passage.name": term("passage"),
    "passage.visits": term("visits"),
    "State.turns": term("turns"),
    "random.coinFlip": term("either", value(True), value(False)),
    "random.fraction": term("fraction"),
    **{f"random.d{n}": term("random", value(1), value(n)) for n in (4, 5, 6, 8, 10, 12, 20, 100)},
}
_FUNCTIONS = {
    **{name: name for name in ("either", "previous", "passage", "turns", "tags", "prompt")},
    **{f"Math.{name}": name for name in ("floor", "ceil", "round", "trunc", "abs", "min", "max")},
    "confirm": "confirm",
    "random": "random",
    "Math.random": "fraction",
    "State.random": "fraction",
    "Math.clamp": "clamp",
    "visited": "visits",
    "hasVisited": "has_visited",
    "Number": "number",
    "parseInt": "number",
    "String": "text",
    "Array": "array",
    "clone": "same",
    "State.getVar": "named",
    "Engine.play": "goto",
    "state.display": "goto",
    "story.show": "goto",
    "window.story.show": "goto",
    "Engine.restart": "restart",
    "UI.restart": "restart",
}
# Each takes what it is called on as its first argument.
METHODS = {
    "includes": "contains",
    "contains": "contains",
    "includesAll": "contains_all",
    "includesAny": "contains_any",
    "containsAll": "contains_all",
    "containsAny": "contains_any",
    "count": "count",
    "indexOf": "place",
    "fill": "fill",
    "join": "join",
    "first": "first",
    "last": "last",
    "concat": "+",
    "random": "either",
    "clamp": "clamp",
    "toString": "text",
    "trim": "same",
    "toUpperCase": "upper",
    "toLowerCase": "lower",
    "toUpperFirst": "capital",
}


def _removed(items: Term, *args: Term) -> Term:
    """Only removing an item by its own place is understood."""
    if not (args and args[0].op == "place" and args[1:] in ((), (value(1),))):
        raise NotConverted("a list does not keep its order here")
    return term("without_one", items, args[0].args[-1])


# The new value of a list after each method that changes it.
_CHANGES: dict[str, Callable[..., Term]] = {
    "push": lambda items, *new: term("with", items, term("list", *new)),
    "pushUnique": lambda items, *new: term(
        "with", _CHANGES["delete"](items, *new), term("list", *new)
    ),
    "delete": lambda items, *old: term("-", items, term("list", *old)),
    "deleteAt": _removed,
    "splice": _removed,
}
_CHANGES |= {"unshift": _CHANGES["push"], "deleteAll": _CHANGES["delete"]}


@v_args(inline=True)
class _Terms(grammars.Terms):
    """A name that is not a var stays `unknown` until it is part of one that is known."""

    def name(self, name: str) -> Term:
        if name in _CONSTANTS:
            return value(_CONSTANTS[name])
        return var(str(name)) if self.is_var(name) else unknown(str(name))

    def is_var(self, name: str) -> bool:
        return (name[0] in "$_" and len(name) > 1) or name in ("setup", "settings")

    def member(self, owner: Term, name: str) -> Term:
        if owner.op != "unknown":
            return term("get", owner, value(str(name)))
        if prefix := _STORES.get(owner.args[0]):
            return var(prefix + name)
        return _NAMES.get(dotted := f"{owner.args[0][:60]}.{name}", unknown(dotted))

    def index(self, owner: Term, key: Term) -> Term:
        name = text_of(key)
        if not name and owner.op == "unknown" and owner.args[0] in _STORES:
            return term("named", term("+", value(_STORES[owner.args[0]]), key))
        return self.member(owner, name) if name else term("get", owner, key)

    def call(self, callee: Term, given: Term) -> Term:
        if callee.op == "unknown":
            name = callee.args[0]
            return (
                term(_FUNCTIONS[name], *given.args) if name in _FUNCTIONS else unknown(f"{name}()")
            )
        method = (callee.op == "get" and text_of(callee.args[1])) or ""
        if method in _CHANGES:
            return term("=", callee.args[0], _CHANGES[method](callee.args[0], *given.args))
        if method in METHODS:
            return term(METHODS[method], callee.args[0], *given.args)
        return unknown(f"{method or 'a function'}()")

    def assign(self, target: Term, sign: str, new: Term) -> Term:
        return term("=", target, new if sign in ("to", "=") else term(sign[0], target, new))

    def stepped(self, target: Term, sign: str) -> Term:
        return self.assign(target, sign, value(1))

    def stepped_first(self, sign: str, target: Term) -> Term:
        return self.stepped(target, sign)

    def plus(self, sign: str) -> str:
        return sign

    def ternary(self, *parts: Term) -> Term:
        return term("if", *parts)

    def numeric(self, operand: Term) -> Term:
        return term("number", operand)

    def defined(self, operand: Term) -> Term:
        return term("defined", operand)

    def undefined(self, operand: Term) -> Term:
        return term("not", term("defined", operand))

    def type_of(self, operand: Term) -> Term:
        return term("if", term("defined", operand), term("type", operand), value("undefined"))

    def pair(self, key: str, item: Term) -> tuple[Term, Term]:
        return value(grammars.unquoted(key) if key[0] in "\"'`" else str(key)), item

    def record(self, *pairs: tuple[Term, Term]) -> Term:
        return term("record", *(part for pair in pairs for part in pair))


@v_args(inline=True)
class _BareTerms(_Terms):
    """Chapbook's vars have no sign before them."""

    def is_var(self, name: str) -> bool:
        return name not in _OBJECTS and name not in _FUNCTIONS and name not in ("trail", "engine")


def terms(code: str, bare: bool = False) -> tuple[Term, ...]:
    return grammars.parse(code, GRAMMAR, _BareTerms if bare else _Terms).args


def expression(code: str, bare: bool = False) -> Term:
    """Code that cannot be read is reported when its value is wanted."""
    try:
        found = terms(code, bare)
    except NotConverted:
        found = ()
    return found[0] if len(found) == 1 else Term("unreadable")


def statements(code: str, at: Source) -> Body:
    return tuple(node for each in terms(code) for node in _statement(each, at))


def script(code: str, at: Source) -> Body:
    """A story's own script. Plain assignments at its top level often hold the first values."""
    nodes: list[Node] = []
    start = depth = 0
    is_whole = True
    for token in _SCRIPT_TOKEN.finditer(code + ";"):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if not depth and token[0] in ";\n":
            line, start = _COMMENTS.sub("", code[start : token.start()], 1).strip(), token.end()
            try:
                found = statements(line, at) if _ASSIGNMENT.match(line) else ()
            except NotConverted:
                found = ()
            nodes += found
            is_whole &= bool(found) or not line
    return (*nodes, *[Unconverted(at, "it is JavaScript")] * (not is_whole or bool(depth)))


def _statement(statement: Term, at: Source) -> Iterator[Node]:
    match statement:
        case Term("=", (target, Term("=", (other, _)) as first)):
            yield from (*_statement(first, at), Set(at, target, other))
        case Term("=", (target, new)):
            yield Set(at, target, new)
        case Term("goto", (to, *_)):
            yield Goto(at, to)
        case Term("restart"):
            yield Goto(at, RESTART)
        case Term("var") | Term("value"):
            pass
        case _:
            raise NotConverted("it is JavaScript")
