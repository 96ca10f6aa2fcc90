"""Parsing a line of script, with messages for people who have never programmed."""

import ast
import re
import warnings
from contextlib import suppress

from engine.core import limits
from engine.script.scope import ScriptError

_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_SLIPS = (
    (r"[‘’“”]", "curly quotes cannot hold a string; type straight ones, as in has('key')"),
    (r"&&", "write 'and' for '&&'"),
    (r"\|\|", "write 'or' for '||'"),
    (r"!(?!=)", "write 'not' for '!'"),
    (r"=>", "write '>=' for '=>'"),
    (r"=<", "write '<=' for '=<'"),
    (r"===", "write '==' for '==='"),
    (r"\+\+|--", "write '+= 1' or '-= 1' to count up or down"),
    (r"['\"]", "a string has no closing quote"),
)
# Where a quote may be meant as an apostrophe, from the surest guess to the boldest: inside a word,
# at either edge of one where no expression goes on, and after any word but the last.
_APOSTROPHES = (
    r"(?<=\w)'(?=\w)",
    r"(?<=\w)'(?=[\w.?']|,? +(?!(?:and|or|if|else|in|not|who)\b)\w)|(?<=\w )'(?=\w)",
    r"(?<=\w)'(?!\s*\)$)",
)
_LONE_EQUALS = r"(?<![=!<>+\-])=(?!=)"
# How ink varies text between braces, and the passage that does the same here.
_INK = (
    (r"\s*&[^&]*\|", '{ cycle = ["a", "b"] }'),
    (r"\s*~.*\|", '{ shuffle = ["a", "b"] }'),
    (r"\s*![^|(]*\|(?!\|)", '{ sequence = ["a", "b", ""] }'),
    (r"[^:|]+:.*\|", '{ if = "condition", text = "a", else = "b" }'),
    (r"[^:|]+:", '{ if = "condition", text = "a" }'),
    (r"[^|(=<>]+\|(?!\|)", '{ sequence = ["a", "b"] }'),
)


def as_in_ink(source: str) -> ScriptError | None:
    """The fault in what stands between braces, if it is written as ink would vary text."""
    bare = _QUOTED.sub("_", source[: limits.EXPRESSION_LENGTH])
    for pattern, passage in _INK:
        if re.match(pattern, bare):
            cure = f"to vary the text, put a passage in its list, as in {passage}"
            return ScriptError(f"braces hold an expression, and `{source}` is not one; {cure}")
    return None


def parse_expression(source: str) -> ast.expr:
    tree = _parse(source, "eval")
    assert isinstance(tree, ast.Expression)
    return tree.body


def parse_statement(source: str) -> ast.stmt:
    tree = _parse(source, "exec")
    assert isinstance(tree, ast.Module)
    if len(tree.body) != 1:
        raise ScriptError("write one assignment or verb in each string of 'do'")
    return tree.body[0]


def _parse(source: str, mode: str) -> ast.AST:
    if len(source) > limits.EXPRESSION_LENGTH:
        limit = f"{limits.EXPRESSION_LENGTH:,}"
        raise ScriptError(f"the expression is over the limit of {limit} characters", "limit")
    line = source.replace("\n", " ").replace("\xa0", " ").strip()
    if not line:
        raise ScriptError("the expression is empty")
    bare = _QUOTED.sub("_", line)
    if "#" in bare:
        raise ScriptError("a comment cannot go inside an expression", near="#")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(line, mode=mode)
    except (RecursionError, MemoryError):
        raise too_deep() from None
    except (SyntaxError, ValueError) as error:
        if "too many nested" in str(error):
            raise too_deep() from None
        raise _explain(line, bare, mode) from None


def too_deep() -> ScriptError:
    return ScriptError(f"the expression is nested past the limit of {limits.NESTING}", "limit")


def _apostrophe_in(line: str, mode: str) -> str:
    """The word with an apostrophe that has ended a string, if the line is sound without that."""
    for pattern in _APOSTROPHES:
        if found := re.search(pattern, line):
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                with warnings.catch_warnings(action="ignore"):
                    ast.parse(re.sub(pattern, "’", line), mode=mode)
                before, after = line[: found.start()], line[found.end() :]
                return re.split(r"\W", before)[-1] + "'" + re.split(r"\W", after)[0]
    return ""


def _explain(line: str, bare: str, mode: str) -> ScriptError:
    if word := _apostrophe_in(line, mode):
        cure = (
            'type a curly one (’), or put the string in \\" and \\", as in "say(\\"It\'s late.\\")"'
        )
        return ScriptError(f"the apostrophe in `{word}` ends the string; {cure}", near=word)
    for pattern, cure in _SLIPS:
        if slip := re.search(pattern, bare):
            return ScriptError(cure, near=slip[0])
    # A statement has an '=' of its own, so only its condition is looked at.
    compares = bare if mode == "eval" else bare.partition(" if ")[2]
    if re.search(_LONE_EQUALS, compares):
        return ScriptError("'=' sets a var, and only in 'do'; write '==' to compare", near="=")
    if bare.count("(") != bare.count(")"):
        return ScriptError(f"the brackets do not match in `{line}`")
    if re.search(r"\bif\b", bare) and not re.search(r"\belse\b", bare):
        cure = "write `a if condition else b`, or a table with an 'if' key"
        return ScriptError(f"`{line}` has 'if' without 'else'; {cure}")
    if mode == "eval":
        return ScriptError(f"`{line}` is not an expression, such as has('key') and hour > 2")
    return ScriptError(f"`{line}` is not a statement, such as hour += 1 or give('key')")
