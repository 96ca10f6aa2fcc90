"""Puts a test of its divisors before whatever could divide by zero.

The test matters to the search even where the result does not, and it reads only the divisors, so
`score += 10 // n` does not make every value of `score` a state.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from engine.adventure.model import Adventure
from engine.adventure.schema.forms import Guarded, Passage
from engine.adventure.schema.keys import keys_of
from engine.adventure.steps import Choice, Scene, Step
from engine.authoring.check.bounds import bounds
from engine.authoring.deep.forks import Unsearchable
from engine.core.faults import StoryFault
from engine.script.expressions import Compiler, compile_template
from engine.script.scope import Code, ScriptError
from engine.script.templates import Template

# Mentioned by a line of `do` that only the search runs.
PROBE = ("probe", "", "")


def may_fault(code: Code | None) -> bool:
    return bool(code and _divides(code) and _by_zero(code.tree))


def _divides(code: Code) -> bool:
    return "//" in code.source or "%" in code.source


def _either(*tests: ast.expr | None) -> ast.expr | None:
    found = [test for test in tests if test]
    return ast.BoolOp(ast.Or(), found) if len(found) > 1 else next(iter(found), None)


def _given(condition: ast.expr, holds: bool, test: ast.expr | None) -> ast.expr | None:
    condition = condition if holds else ast.UnaryOp(ast.Not(), condition)
    return test and ast.BoolOp(ast.And(), [condition, test])


def _by_zero(node: ast.AST) -> ast.expr | None:
    """The condition on which it divides by zero, if it ever could."""
    match node:
        case ast.BinOp(left, ast.FloorDiv() | ast.Mod(), right):
            low, high = bounds(right)
            is_zero = ast.Compare(right, [ast.Eq()], [ast.Constant(0)])
            return _either(_by_zero(left), _by_zero(right), is_zero if low <= 0 <= high else None)
        case ast.IfExp(test, body, otherwise):
            yes, no = _given(test, True, _by_zero(body)), _given(test, False, _by_zero(otherwise))
            return _either(_by_zero(test), yes, no)
        case ast.BoolOp(joint, [first, *rest]) if rest:
            later = _by_zero(ast.BoolOp(joint, rest))
            return _either(_by_zero(first), _given(first, isinstance(joint, ast.And), later))
        case ast.Compare(left, [sign, *signs], [middle, *rest]) if rest:
            first, others = ast.Compare(left, [sign], [middle]), ast.Compare(middle, signs, rest)
            return _by_zero(ast.BoolOp(ast.And(), [first, others]))
    return _either(*map(_by_zero, ast.iter_child_nodes(node)))


class Divisors:
    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._scope = adventure.reader.scope

    def watch(self, roots: list[Step]) -> None:
        if any(map(_divides, self._adventure.codes)):
            for root in roots:
                for step in root.family():
                    step.do = (*self._shown(step), *self._script(step.do), *self._check(step))

    def _shown(self, step: Step) -> Iterator[Any]:
        if isinstance(step, Scene):
            yield from self._templates([step.title])
        elif isinstance(step, Choice):
            # They are shown with the question, and nothing has changed since.
            yield from self._text(self._adventure.scenes[str(step.path[1])].prompt)
            yield from self._templates([step.label])
        yield from self._text(step.text)

    def _text(self, text: Iterable[Passage]) -> Iterator[Any]:
        for passage in text:
            yield from self._probes(passage.when)
            if probes := tuple(self._templates([*passage.text, *passage.milder])):
                yield Guarded(path=passage.path, when=passage.when, do=probes)

    def _templates(self, templates: Iterable[Template | None]) -> Iterator[Code]:
        for template in filter(None, templates):
            yield from self._probes(*template.codes)

    def _script(self, script: Iterable[Any]) -> Iterator[Any]:
        for line in script:
            if isinstance(line, Guarded):
                yield from self._probes(line.when)
                line.do = tuple(self._script(line.do))
            else:
                yield from self._probes(line)
                match line.tree:
                    case ast.Expr(ast.Call(ast.Name("say"), [ast.Constant(str(words))])):
                        for probe in self._templates([compile_template(words, self._scope, [])]):
                            probe.sites = line.sites
                            yield probe
            yield line

    def _check(self, step: Step) -> Iterator[Code]:
        for kind, part in ((step.check and step.check.parts) or {}).items():
            values = (getattr(part, key.field) for key in keys_of(kind).values())
            yield from self._probes(*(value for value in values if isinstance(value, Code)))

    def _probes(self, *codes: Code | None) -> Iterator[Code]:
        for code in codes:
            if code and _divides(code) and (test := _by_zero(code.tree)):
                yield self._probe(code, test)

    def _probe(self, code: Code, test: ast.expr) -> Code:
        probe = Code(code.source)
        probe.mentions.append(PROBE)
        probe.tree, probe.sites, probe.kind = test, code.sites, None
        try:
            is_zero, _ = Compiler(probe, self._scope, rolls=True).compile(test)
        except ScriptError:
            raise Unsearchable(f"`{code.source}` has too many divisions to follow") from None
        names_who = any(role == "who" for role, _, _ in code.mentions)

        def run(play: Any) -> None:
            if names_who and len(play.state.party) > 1:
                # The gauges that it reads may be someone else's.
                play.guesses.forget()
            if is_zero(play):
                raise StoryFault(f"`{code.source}` divides by zero", sites=probe.sites)

        probe.run = run
        return probe
