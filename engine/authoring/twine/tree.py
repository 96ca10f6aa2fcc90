"""What a passage says and does, in terms that belong to no story format."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import frozen

from engine.core import limits

# A story's text has no control characters by now, so two are borrowed: a line break that stays
# where lines are joined, and a seam that becomes a space only if two words would touch.
BREAK, SEAM = "\v", "\x1f"


class NotConverted(Exception):
    """A piece of code has no equal in an adventure. The message says why."""


class Term(NamedTuple):
    """An expression. `logic` has a method for each `op`."""

    op: str
    args: tuple[Any, ...] = ()
    depth: int = 1


def term(op: str, *args: Term) -> Term:
    depth = 1 + max((arg.depth for arg in args), default=0)
    if depth > limits.NESTING:
        raise NotConverted("it is nested too deeply")
    return Term(op, args, depth)


def value(constant: object) -> Term:
    # The type is there since 1 == True, and terms are used as keys.
    return Term("value", (constant, type(constant)))


def var(name: str) -> Term:
    """A name that starts with `_` lasts only as long as the page."""
    return Term("var", (name,))


def unknown(what: str) -> Term:
    return Term("unknown", (what,))


def text_of(given: Term) -> str | None:
    """The string that it is written as, if it is one."""
    return given.args[0] if given.op == "value" and isinstance(given.args[0], str) else None


# Where a link may lead, besides a passage.
BACK, RESTART = Term("back"), Term("restart")
PREVIOUS = Term("previous")


@frozen(eq=False)
class Source:
    """A link or a piece of code, as it was written."""

    text: str
    passage: str
    file: str
    line: int


@frozen(eq=False)
class Node:
    pass


Body = tuple[Node, ...]


@frozen(eq=False)
class Text(Node):
    words: str


@frozen(eq=False)
class Styled(Node):
    """`style` is "*", "**", "joined" (line breaks are spaces), "silent" or "later" (on a timer)."""

    style: str
    body: Body


@frozen(eq=False)
class Region(Node):
    """A part of the page that code can name."""

    names: tuple[str, ...]
    body: Body
    hidden: bool = False


@frozen(eq=False)
class Code(Node):
    at: Source


@frozen(eq=False)
class Print(Code):
    shown: Term


@frozen(eq=False)
class Set(Code):
    target: Term
    to: Term


@frozen(eq=False)
class If(Code):
    test: Term
    body: Body
    # An else or an else-if, which goes on from the last If beside it.
    chained: bool = False


@frozen(eq=False)
class Each(Code):
    """`how` is "item", or "place" if the name counts along the list."""

    name: Term
    among: Term
    body: Body
    how: str = "item"


@frozen(eq=False)
class Link(Code):
    """A click runs the body, and then leads `to` a passage if there is one."""

    label: Body
    to: Term | None = None
    body: Body = ()
    once: bool = False
    # Words or a region elsewhere on the page, which are clicked in place of a label.
    on: Term | None = None
    # Whether the label follows the vars after it has been shown.
    live: bool = False


@frozen(eq=False)
class Goto(Code):
    to: Term
    # One that waits becomes a choice with this label, if the page has other links.
    label: str = "Wait"


@frozen(eq=False)
class Include(Code):
    """Another passage, or a widget with its arguments."""

    name: Term
    args: tuple[Term, ...] | None = None


@frozen(eq=False)
class Change(Code):
    """`how` is "replace", "append", "show" or "rerun". The target is a region, or some words."""

    how: str
    target: Term
    body: Body = ()


@frozen(eq=False)
class Ask(Code):
    """A box to type in, which the player comes to once the page is shown."""

    target: Term
    # What the box holds before the player types.
    default: Term | None = None
    number: bool = False


@frozen(eq=False)
class Unconverted(Code):
    why: str


def all_of(body: Body) -> Iterator[Node]:
    for node in body:
        yield node
        yield from all_of((*getattr(node, "label", ()), *getattr(node, "body", ())))


def region(name: str) -> Term:
    return Term("region", (name,))
