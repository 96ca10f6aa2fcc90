"""Writes each derived name out in full, so that the compiler and the deep check never meet one."""

import ast
from collections.abc import Callable
from typing import TypeVar

from engine.core import limits
from engine.script.scope import Code, Scope, ScriptError
from engine.script.syntax import too_deep

N = TypeVar("N", bound=ast.AST)


class Faulty(ast.expr):
    """Stands for a derived name whose own fault is reported where it is defined."""


def expanded(tree: N, code: Code, scope: Scope, compile_: Callable[[str, Scope], Code]) -> N:
    if not scope.derived:
        return tree

    class Expander(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.Call:
            function = node.func
            node.func = ast.Constant(0)
            self.generic_visit(node)
            node.func = function
            return node

        def visit_Attribute(self, node: ast.Attribute) -> ast.Attribute:
            return node

        def visit_Name(self, node: ast.Name) -> ast.AST:
            if node.id not in scope.derived or not isinstance(node.ctx, ast.Load):
                return node
            code.mentions.append(("derived", node.id, ""))
            meaning = _meaning(node.id, scope, compile_)
            if meaning.errors or meaning.kind is None:
                return Faulty()
            code.written_out += sum(1 for _ in ast.walk(meaning.tree))
            if code.written_out > limits.EXPRESSION_LENGTH:
                message = "with its derived names written out, the expression is over the limit"
                raise ScriptError(f"{message} of {limits.EXPRESSION_LENGTH:,} terms", "limit")
            return meaning.tree

    try:
        return Expander().visit(tree)  # type: ignore[no-any-return]
    except RecursionError:
        raise too_deep() from None


def _meaning(name: str, scope: Scope, compile_: Callable[[str, Scope], Code]) -> Code:
    if name in scope.deriving:
        circle = " -> ".join([*scope.deriving[scope.deriving.index(name) :], name])
        raise ScriptError(f"derived names cannot be defined by each other: {circle}", "cycle", name)
    if len(scope.deriving) >= limits.NESTING:
        raise too_deep()
    outer = scope.deriving, scope.hearing
    scope.deriving, scope.hearing = (*scope.deriving, name), None
    try:
        return compile_(scope.derived[name], scope)
    finally:
        scope.deriving, scope.hearing = outer
