"""Finds the prose in scripts: the strings that reach the player, and not those that are ids."""

import ast
from collections.abc import Iterator

from engine.core.text import composed, harmless
from engine.script.scope import Code
from engine.script.syntax import parse_expression
from engine.script.templates import Template, parse_template
from engine.script.vocabulary import PROSE, Vocabulary

# Stands for a value that is known only in play.
BLANK = "…"


def results(node: ast.expr) -> Iterator[str | ast.expr]:
    """All that an expression can come to: each string in quotes, and whatever else as its node."""
    match node:
        case ast.IfExp(_, body, otherwise):
            yield from results(body)
            yield from results(otherwise)
        case ast.Constant(str(text)):
            yield composed(harmless(text))
        case _:
            yield node


def spoken(tree: ast.AST, words: Vocabulary) -> Iterator[Template | str | ast.expr]:
    """What is given as text to any verb or function in it, such as say()."""
    for call in ast.walk(tree):
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
            continue
        is_verb = isinstance(tree, ast.Expr) and call is tree.value
        word = (words.verbs if is_verb else words.functions).get(call.func.id)
        named = {keyword.arg: keyword.value for keyword in call.keywords}
        for at, parameter in enumerate(word.parameters if word else ()):
            given = call.args[at] if at < len(call.args) else named.get(parameter.name)
            if given is None or parameter.kind is not str or parameter.mark not in (None, PROSE):
                continue
            for result in results(given):
                # Only a string that is the whole argument has markup.
                if isinstance(result, str) and isinstance(given, ast.Constant) and parameter.mark:
                    yield parse_template(result, Code, [])
                else:
                    yield result


def without_code(template: Template) -> Template:
    """With each expression replaced by what it can show, as in ‹day / days›."""
    pieces = [each if isinstance(each, str) else _stand_in(each) for each in template.pieces]
    return Template(template.source, [*pieces], template.styles)


def _stand_in(code: Code) -> str:
    shown = (x if isinstance(x, str) else BLANK for x in results(parse_expression(code.source)))
    return f"‹{' / '.join(dict.fromkeys(filter(None, shown)))}›"
