"""Matches a call's arguments to a word's parameters."""

import ast
from typing import Any, Protocol

from engine.core.dice.notation import BadDice, Dice, parse_dice
from engine.core.faults import StoryFault
from engine.script.hints import respelt
from engine.script.scope import Code, Evaluate, Scope
from engine.script.templates import Template
from engine.script.vocabulary import CASELESS, Parameter, Refers, Word


class CallSite(Protocol):
    """What a call needs of the compiler of the expression that it is in."""

    code: Code
    scope: Scope

    def fail(self, message: str, code: str = "expression", near: str = "") -> object: ...

    def expect(self, node: ast.expr, wanted: type) -> Evaluate: ...

    def template(self, source: str) -> Template: ...


def bind(compiler: CallSite, word: Word, call: ast.Call | None, role: str = "function") -> Evaluate:
    """The closure that calls the word. A name has no call, and no arguments."""
    arguments = [] if call is None else _arguments(compiler, word, call, role)
    if word.personal:
        arguments.insert(0, lambda play: play.state.cast[play.state.actor])
    run, sites = word.run, compiler.code.sites
    only = arguments[0] if len(arguments) == 1 else None

    def invoke(play: Any) -> Any:
        try:
            # Most words take one value, and unpacking a list costs more than they do.
            return run(play, only(play)) if only else run(play, *[a(play) for a in arguments])
        except StoryFault as fault:
            fault.sites = fault.sites or sites
            raise

    return invoke


def _arguments(compiler: CallSite, word: Word, call: ast.Call, role: str) -> list[Evaluate]:
    names = [parameter.name for parameter in word.parameters]
    given = dict(zip(names, call.args, strict=False))
    if len(call.args) > len(names):
        compiler.fail(f"too many arguments; write {word.signature}", near=word.spelling)
    for keyword in call.keywords:
        name = keyword.arg or "**"
        if name in given:
            compiler.fail(f"'{name}' is given twice to {word.signature}", near=name)
        elif name not in names:
            hint = respelt(name, [*names, "who"] if role == "verb" else names)
            compiler.fail(f"{word.signature} takes no '{name}'{hint}", near=name)
        given[name] = keyword.value
    literals = [_literal(given.get(p.name)) or "" for p in word.parameters if p.mark]
    compiler.code.mentions.append((role, word.spelling, literals[0] if literals else ""))
    return [_argument(compiler, word, p, given.get(p.name), role) for p in word.parameters]


def _literal(node: ast.expr | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is str else None


def _argument(
    compiler: CallSite, word: Word, parameter: Parameter, node: ast.expr | None, role: str
) -> Evaluate:
    if node is None:
        if parameter.required:
            message = f"'{parameter.name}' is missing from {word.signature}"
            compiler.fail(message, near=word.spelling)
        return lambda play: parameter.default
    value, literal = compiler.expect(node, parameter.kind), _literal(node)
    if parameter.mark is None:
        return value
    if parameter.mark == CASELESS:
        return lambda play: value(play).strip().casefold()
    if parameter.mark is Dice:
        return _dice(compiler, value, literal)
    if not isinstance(parameter.mark, Refers):
        return _prose(compiler, value, literal)
    if literal is not None:
        if problem := compiler.scope.unknown_id(parameter.mark, value(None)):
            compiler.fail(problem, f"unknown-{parameter.mark.noun}", literal)
        return value
    # Asking about something that does not exist is harmless; acting on it is not.
    return _known(compiler, value, parameter.mark) if role == "verb" or word.rolls else value


def _known(compiler: CallSite, value: Evaluate, refers: Refers) -> Evaluate:
    scope, sites = compiler.scope, compiler.code.sites

    def known(play: Any) -> Any:
        name = value(play)
        # The player's own characters are in the cast but not in the adventure.
        if refers.section == "characters" and name in play.state.cast:
            return name
        if problem := scope.unknown_id(refers, name):
            raise StoryFault(problem, f"unknown-{refers.noun}", sites)
        return name

    return known


def _dice(compiler: CallSite, value: Evaluate, literal: str | None) -> Evaluate:
    sites = compiler.code.sites
    if literal is not None:
        try:
            dice = parse_dice(literal)
        except BadDice as error:
            compiler.fail(str(error), "dice", literal)
        return lambda play: dice

    def parsed(play: Any) -> Dice:
        try:
            return parse_dice(value(play))
        except BadDice as error:
            raise StoryFault(str(error), "dice", sites) from None

    return parsed


def _prose(compiler: CallSite, value: Evaluate, literal: str | None) -> Evaluate:
    if literal is None:
        # A value put into text is never expanded again.
        return lambda play: Template.verbatim(value(play))
    template = compiler.template(value(None))
    for code in template.codes:
        compiler.code.errors += code.errors
        compiler.code.mentions += code.mentions
    return lambda play: template
