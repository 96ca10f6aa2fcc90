"""What the two expression grammars share."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, LarkError, Transformer, v_args

from engine.authoring.twine.tree import NotConverted, Term, term, value
from engine.core.text import harmless

_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPES = {"n": "\n", "t": " ", "r": "", "\n": ""}
_LONGEST = 200_000
# The signs and words for each operation that both grammars have, where they are not its name.
_SPELLINGS = {
    "==": ("is", "===", "eq"),
    "!=": ("isnot", "!==", "neq"),
    ">": ("gt",),
    ">=": ("gte",),
    "<": ("lt",),
    "<=": ("lte",),
    "and": ("&&",),
    "or": ("||",),
}
_OPS = {spelling: op for op, spellings in _SPELLINGS.items() for spelling in spellings}


@v_args(inline=True)
class Terms(Transformer[Any, Term]):
    def number(self, digits: str) -> Term:
        if len(digits) > 15:
            raise NotConverted("the number is too long")
        number = Fraction(digits)
        return value(int(number) if number.denominator == 1 else number)

    def string(self, quoted: str) -> Term:
        return value(unquoted(quoted))

    def binary(self, left: Term, sign: str, right: Term) -> Term:
        op = "".join(sign.lower().split())
        op = _OPS.get(op, op)
        return term("not", term("==", left, right)) if op == "!=" else term(op, left, right)

    def negated(self, operand: Term) -> Term:
        return term("not", operand)

    def minus(self, operand: Term) -> Term:
        return term("-", value(0), operand)

    def spread(self, operand: Term) -> Term:
        return term("spread", operand)

    def items(self, *items: Term) -> Term:
        return term("list", *items)


def unquoted(quoted: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        code = escape[1]
        return harmless(chr(int(code[1:], 16))) if code[1:] else _ESCAPES.get(code, code)

    return _ESCAPE.sub(unescaped, quoted[1:-1])


@cache
def _parser(grammar: str, terms: Callable[[], Terms]) -> Lark:
    return Lark(grammar, parser="lalr", transformer=terms(), maybe_placeholders=False)


def parse(code: str, grammar: str, terms: Callable[[], Terms]) -> Term:
    if len(code) > _LONGEST:
        raise NotConverted("it is too long")
    try:
        parsed = _parser(grammar, terms).parse(code)
    except LarkError:
        raise NotConverted("its code could not be read") from None
    assert isinstance(parsed, Term)
    return parsed
