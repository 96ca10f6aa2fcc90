"""Compiles a line of `do`: an assignment or a verb."""

import ast
from typing import Any

from engine.core.text import listed
from engine.script.calls import bind
from engine.script.derived import expanded
from engine.script.expressions import Compiler, compile_expression, constant
from engine.script.hints import respelt
from engine.script.scope import Code, Evaluate, Scope, ScriptError
from engine.script.syntax import parse_statement
from engine.script.vocabulary import Refers

# What people try, where spelling alone would suggest something else.
_OTHER_WORDS = {
    "remove": "'lose' (an item) or 'leave' (a character)",
    "add": "'give' (an item) or 'join' (a character)",
    "take": "'give' or 'lose'",
    "drop": "'lose'",
    "print": "'say'",
}


def compile_statement(source: str, scope: Scope) -> Code:
    """Faults are left in the result's `errors`."""
    key = scope.key("statement", source)
    if key not in scope.compiled:
        code = scope.compiled[key] = Code(source)
        code.run, code.kind = constant(None), None
        try:
            code.tree = tree = expanded(parse_statement(source), code, scope, compile_expression)
            code.run = _statement(Compiler(code, scope, rolls=True), tree)
        except ScriptError as error:
            code.errors.append(error)
    return scope.compiled[key]


def _statement(compiler: Compiler, node: ast.stmt) -> Evaluate:
    match node:
        case ast.Assign([ast.Name(name) as target], value):
            var = _var(compiler, name)
            compiler.vet_strings(target, value)
            return _assign(
                compiler, var, compiler.expect(value, type(compiler.scope.variables[var]))
            )
        case ast.AugAssign(ast.Name(name), ast.Add() | ast.Sub() as sign, value):
            var = _var(compiler, name)
            if type(compiler.scope.variables[var]) is not int:
                raise ScriptError(f"'{var}' is not a number, so it cannot be counted", "type", name)
            total = compiler.arithmetic(lambda play: play.state.vars[var], sign, value)
            return _assign(compiler, var, total)
        case ast.Expr(ast.Call(ast.Name(name)) as call):
            return _verb(compiler, name, call)
        case ast.Expr(ast.Compare(_, [ast.Eq()])):
            raise ScriptError("'==' only compares; write '=' to set a var", near="==")
        case ast.Expr(ast.Name(name)) if name in compiler.scope.words.verbs:
            usage = compiler.scope.words.verbs[name].signature
            raise ScriptError(f"a verb needs brackets: {usage}")
    raise ScriptError("a line of 'do' is an assignment (=, +=, -=) or a verb")


def _var(compiler: Compiler, name: str) -> str:
    scope = compiler.scope
    if var := scope.spellings.get(name):
        compiler.code.mentions.append(("set", var, ""))
        return var
    if name in scope.derived:
        cure = "set the vars that it is worked out from"
        raise ScriptError(f"'{name}' is a derived name, so it is read-only; {cure}", near=name)
    if name in scope.secret_spellings:
        cure = "keep what the player thinks in a var"
        raise ScriptError(f"'{name}' is a secret, so it is read-only; {cure}", near=name)
    if name in scope.words.names:
        cure = "for a value of your own, declare a var in [vars]"
        raise ScriptError(f"'{name}' is kept by the rules and cannot be set; {cure}", near=name)
    hint = scope.did_you_mean(name, scope.variables) or "; declare it in [vars]"
    raise ScriptError(f"unknown var '{name}'{hint}", "unknown-name", name)


def _assign(compiler: Compiler, var: str, value: Evaluate) -> Evaluate:
    def assign(play: Any) -> None:
        play.state.vars[var] = value(play)

    if var not in compiler.scope.stats:
        return assign
    sites = compiler.code.sites
    return lambda play: play.set_var(var, value(play), sites)


def _verb(compiler: Compiler, name: str, call: ast.Call) -> Evaluate:
    scope = compiler.scope
    word = scope.words.verbs.get(name)
    if word is None:
        if name in scope.words.functions:
            raise ScriptError(f"{name}() only gives a value; set a var to it", near=name)
        usual = _OTHER_WORDS.get(name)
        hint = f"; did you mean {usual}?" if usual else scope.elsewhere(name)
        hint = hint or respelt(name, scope.words.verbs)
        hint = hint or f"; the verbs are {listed(sorted(scope.words.verbs))}"
        raise ScriptError(f"unknown verb '{name}'{hint}", "unknown-verb", name)
    named = [keyword for keyword in call.keywords if keyword.arg == "who"]
    if not named or any(parameter.name == "who" for parameter in word.parameters):
        verb = bind(compiler, word, call, "verb")
        return verb if word.kind is type(None) else _with_sequel(verb)
    rest = ast.Call(call.func, call.args, [k for k in call.keywords if k is not named[0]])
    who = compiler.expect(named[0].value, str)
    match named[0].value:
        case ast.Constant(str(literal)) if literal != "all":
            if problem := scope.unknown_id(Refers("characters", "character"), literal):
                compiler.fail(problem, "unknown-character", literal)
    compiler.code.mentions.append(("who", name, ""))
    return _for_each(who, bind(compiler, word, rest, "verb"))


def _with_sequel(verb: Evaluate) -> Evaluate:
    def with_sequel(play: Any) -> None:
        if sequel := verb(play):
            sequel()

    return with_sequel


def _for_each(who: Evaluate, verb: Evaluate) -> Evaluate:
    def for_each(play: Any) -> None:
        state = play.state
        actor, wanted = state.actor, who(play)
        sequels = []
        for member in [member for member in state.party if wanted in (member, "all")]:
            # A reaction to what befell one of them may have sent another away.
            if member in state.party:
                state.actor = member
                sequels.append(verb(play))
        if sequel := next(filter(None, sequels), None):
            sequel()
        is_there = actor in state.party or not state.party
        state.actor = actor if is_there else (state.able or state.members)[0].id

    return for_each
