"""Harlowe's expressions."""

import re

from lark import v_args

from engine.authoring.twine.formats import grammars
from engine.authoring.twine.formats.javascript import METHODS
from engine.authoring.twine.tree import Term, region, term, unknown, value, var

GRAMMAR = r"""
?start: expression
?expression: either
    | either (_TO | _EQUALS) expression -> assign
    | either _INTO either -> put
    | either CHANGE either -> change
    | "..." either -> spread
    | "bind" either -> bound
    | "2bind" either -> bound
    | "each" either
    | "when" either
    | either _WHERE either -> where
    | "each" either _WHERE either -> where
?either: negation | either JOINT negation -> joined
?negation: comparison | ("not" | "!") negation -> negated
?comparison: sum | comparison COMPARE operand -> compare | COMPARE sum -> elided
?operand: sum | "not" operand -> negated
?sum: product | sum plus product -> binary
?product: unary | product TIMES unary -> binary
!plus: "+" | "-"
?unary: belonging | "-" unary -> minus | "+" unary
?belonging: postfix | postfix _OF belonging -> of
?postfix: atom
    | postfix _OWN atom -> own
    | "its" atom -> its
    | postfix "[" expression "]" -> index
    | postfix "." WORD -> member
    | postfix "." WORD "(" list ")" -> method
?atom: NUMBER -> number
    | TIME -> time
    | STRING -> string
    | VARIABLE -> variable
    | HOOK_NAME -> hook_name
    | HOOK -> hook
    | COLOUR -> colour
    | WORD -> word
    | PLACE -> word
    | "(" expression ")" -> grouped
    | MACRO list ")" -> macro
list: (expression ("," expression)* ","?)? -> items

_TO: /to\b/
_EQUALS: /=(?!=)/
_INTO: /into\b/
_WHERE: /where\b/
_OF: /of\b/
_OWN.3: /'s\b/
CHANGE.2: /[-+*\/]=/
JOINT: /(and|or)\b|&&|\|\|/
COMPARE.2: /(is(\s+not\b)?(\s+in\b)?|contains|does\s+not\s+contain)\b(\s*[<>]=?)?|[<>]=?|[=!]==?/i
TIMES: /[*\/%]/
MACRO.2: /\([\w-]+:/
TIME.2: /[0-9]*\.?[0-9]+m?s\b/
PLACE.2: /[0-9]{1,6}(st|nd|rd|th)(last)?\b/
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
STRING: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/s
VARIABLE.1: /[$_]\w+/
HOOK_NAME: /\?[\w-]+/
HOOK: /\[([^\[\]]|\[([^\[\]]|\[[^\[\]]*\])*\])*\]/
COLOUR: /#[0-9a-fA-F]+/
WORD: /[^\W0-9_]\w*/
%ignore /\s+|<!--[^>]*>/
"""

STYLES = re.compile(
    "text(style|colou?r|size|indent|rotate[xyz]?)|(t8n|transition).*|colou?r|font|size|css|align|bg"
    "|background|b4r.*|border.*|cornerradius|opacity|(float)?box|button|(hover|link|line|char)style"
    "|rgba?|hsla?|lch|gradient|stripes|action"
)
_VALUES = {
    **{name: name for name in ("either", "random", "min", "max", "abs", "floor", "ceil", "round")},
    **{name: name for name in ("trunc", "count", "history", "prompt", "confirm", "range", "cond")},
    **dict.fromkeys(("a", "array", "ds", "dataset"), "list"),
    **dict.fromkeys(("dm", "datamap"), "record"),
    **dict.fromkeys(("str", "string", "text", "print"), "text"),
    **dict.fromkeys(("num", "number"), "number"),
    "visited": "has_visited",
    "passage": "page",
    "uppercase": "upper",
    "lowercase": "lower",
    "upperfirst": "capital",
    "nth": "cycled",
}
_WORDS = {"true": value(True), "false": value(False), "it": term("it")}
_WORDS |= dict.fromkeys(("visit", "visits"), term("visits"))
_WORDS |= dict.fromkeys(("turn", "turns"), term("turns"))
_PLACE = re.compile(r"([0-9]+)(?:st|nd|rd|th)(last)?")
_TESTS = ("==", "<", "<=", ">", ">=", "contains", "is_in")
_DENIED = {"isnotin": "is_in", "doesnotcontain": "contains", "isnot": "==", "!=": "==", "!==": "=="}


def plain_name(name: str) -> str:
    """Harlowe takes no notice of letter case, hyphens or underscores in these."""
    return name.lower().replace("-", "").replace("_", "")


@v_args(inline=True)
class _Terms(grammars.Terms):
    def assign(self, target: Term, new: Term) -> Term:
        return term("=", target, new)

    def put(self, new: Term, target: Term) -> Term:
        return term("=", target, new)

    def change(self, target: Term, sign: str, by: Term) -> Term:
        return term("=", target, term(sign[0], target, by))

    def bound(self, target: Term) -> Term:
        return term("bound", target)

    def where(self, name: Term, test: Term) -> Term:
        return term("where", name, test)

    def joined(self, left: Term, joint: str, right: Term) -> Term:
        """`$a is 1 or 2` compares twice."""
        last, denied = left, False
        while last.op in ("and", "or", "not"):
            last, denied = last.args[-1], last.op == "not"
        if right.op == "value" and not isinstance(right.args[0], bool) and last.op in _TESTS:
            right = term(last.op, last.args[0], right)
            right = term("not", right) if denied else right
        return self.binary(left, joint, right)

    def compare(self, left: Term, sign: str, right: Term) -> Term:
        op = "".join(sign.lower().split())
        if order := re.fullmatch(r"is(not)?([<>]=?)", op):
            compared = term(order[2], left, right)
            return term("not", compared) if order[1] else compared
        if op in _DENIED:
            return term("not", term(_DENIED[op], left, right))
        return self.binary(left, "is_in" if op == "isin" else op, right)

    def elided(self, sign: str, right: Term) -> Term:
        return self.compare(term("it"), sign, right)

    def plus(self, sign: str) -> str:
        return sign

    def own(self, owner: Term, key: Term) -> Term:
        if key.op != "unknown":
            return term("nth", owner, key)
        name = key.args[0]
        if place := _PLACE.fullmatch(name):
            return term("nth", owner, value(int(place[1]) * (-1 if place[2] else 1)))
        if name in ("random", "any", "some", "all"):
            return term({"random": "either", "some": "any"}.get(name, name), owner)
        return term("nth", owner, value(-1 if name == "last" else name))

    def of(self, key: Term, owner: Term) -> Term:
        return self.own(owner, key)

    def its(self, key: Term) -> Term:
        return self.own(term("it"), key)

    def index(self, owner: Term, key: Term) -> Term:
        """Older versions hand what they do not know to JavaScript, and stories rely on it."""
        return term("get", owner, key)

    def member(self, owner: Term, name: str) -> Term:
        return term("get", owner, value(str(name)))

    def method(self, owner: Term, name: str, given: Term) -> Term:
        return term(METHODS[name], owner, *given.args) if name in METHODS else unknown(f"{name}()")

    def time(self, written: str) -> Term:
        return value(0)

    def variable(self, name: str) -> Term:
        return var(str(name))

    def hook_name(self, name: str) -> Term:
        return region(plain_name(name[1:]))

    def hook(self, written: str) -> Term:
        return value(written[1:-1])

    def colour(self, written: str) -> Term:
        return value("")

    def word(self, word: str) -> Term:
        return _WORDS.get(word.lower(), unknown(str(word)))

    def grouped(self, inner: Term) -> Term:
        return inner

    def macro(self, opening: str, given: Term) -> Term:
        name = plain_name(opening[1:-1])
        if name == "joined" and given.args:
            return term("join", term("list", *given.args[1:]), given.args[0])
        if name in _VALUES:
            return term(_VALUES[name], *given.args)
        return value("") if STYLES.fullmatch(name) else unknown(f"{opening})")


def is_value(name: str) -> bool:
    return name in _VALUES or name == "joined"


def expression(code: str) -> Term:
    return grammars.parse(code, GRAMMAR, _Terms)


def arguments(code: str) -> tuple[Term, ...]:
    """What a macro is given."""
    return expression(f"(a:{code})").args
