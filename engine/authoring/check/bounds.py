"""The least and the most that an expression can come to, read from how it is written."""

import ast
from math import inf

from engine.core.dice.notation import parse_dice

Bounds = tuple[float, float]
UNBOUNDED: Bounds = (-inf, inf)


def bounds(node: ast.AST) -> Bounds:
    match node:
        case ast.Constant(int(value)):
            return value, value
        case ast.UnaryOp(ast.UAdd(), operand):
            return bounds(operand)
        case ast.UnaryOp(ast.USub(), operand):
            return negated(bounds(operand))
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            ours, theirs = bounds(left), bounds(right)
            theirs = theirs if isinstance(sign, ast.Add) else negated(theirs)
            return ours[0] + theirs[0], ours[1] + theirs[1]
        case ast.BinOp(left, ast.Mult(), right):
            ours, theirs = bounds(left), bounds(right)
            products = [a * b if a and b else 0 for a in ours for b in theirs]
            return min(products), max(products)
        case ast.IfExp(_, body, otherwise):
            ends = (*bounds(body), *bounds(otherwise))
            return min(ends), max(ends)
        case ast.Call(ast.Name("min" | "max" as name), arguments):
            extreme, each = min if name == "min" else max, [bounds(one) for one in arguments]
            return extreme(low for low, _ in each), extreme(high for _, high in each)
        case ast.Call(ast.Name("roll"), [ast.Constant(str(notation))]):
            return parse_dice(notation).bounds()
        case ast.Call(ast.Name("count" | "visited")):
            return 0, inf
    return UNBOUNDED


def negated(ends: Bounds) -> Bounds:
    return -ends[1], -ends[0]


def constant(node: ast.AST) -> int | None:
    """The number that it always is, if there is one."""
    low, high = bounds(node)
    return int(low) if low == high else None
