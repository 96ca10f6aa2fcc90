"""What each of SugarCube's macros becomes in a tree."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import frozen

from engine.authoring.twine import tree
from engine.authoring.twine.formats.grammars import unquoted
from engine.authoring.twine.formats.javascript import expression, statements, terms
from engine.authoring.twine.formats.markup import (
    INSIDE,
    STOP,
    Markup,
    attempt,
    cycling,
    given,
    picking,
    repeating,
    styled,
)
from engine.authoring.twine.tree import (
    BACK,
    BREAK,
    PREVIOUS,
    SEAM,
    Body,
    Node,
    NotConverted,
    Source,
    Term,
    Text,
    term,
    text_of,
    value,
    var,
)

QUOTED = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`[^`]*+`"""
SETTER_LINK = rf"\[\[(?!\[)(?P<inside>{INSIDE})(?:\]\[(?P<setter>{INSIDE}))?\]\]"
IMAGE = (
    rf"\[[<>]?(?i:img)\[(?P<shown>{INSIDE})(?:\]\[(?P<to>{INSIDE}))?(?:\]\[(?P<does>{INSIDE}))?\]\]"
)
_ARGUMENT = re.compile(rf"(?P<link>{SETTER_LINK})|(?P<image>{IMAGE})|(?P<quoted>{QUOTED})|\S++")
_WAY = re.compile(r"(\S+)\s+range\s+(.*)", re.DOTALL)


@frozen(eq=False)
class Macro(Node):
    """A tag, such as `<<link "Go">>`. One like `<<else>>` stays in its parent's body at first."""

    name: str
    code: str
    at: Source
    reader: Markup

    @property
    def args(self) -> list[Term]:
        """A link in brackets counts as two: its words, and then its target."""
        args = []
        for found in _ARGUMENT.finditer(self.code):
            if found["link"]:
                words, name = self.reader.parted(found["inside"])
                args += [self.reader.target(words), self.reader.target(name)]
            elif found["image"]:
                args += [value(caption(found["shown"]))]
                args += [self.reader.target(found["to"])] if found["to"] else []
            elif found["quoted"] and found[0][0] != "`":
                args.append(value(unquoted(found[0])))
            elif re.match(r"[`$_]|-?[0-9.]+$|(true|false|null)$|(setup|settings)\.", found[0]):
                args.append(expression(found[0].strip("`")))
            else:
                args.append(value(found[0]))
        return args

    @property
    def receiver(self) -> Term:
        """The var that an input names, in quotes."""
        return expression(text_of(given(self.args, 1)[0]) or "")

    def printed(self, shown: Term) -> Body:
        return (tree.Print(self.at, shown),)


Parts = list[tuple[Macro, Body]]


def caption(image: str) -> str:
    """Its title. A link with no words takes the name of its passage."""
    return image.rpartition("|")[0]


def _if(parts: Parts) -> Iterator[Node]:
    for n, (macro, body) in enumerate(parts):
        code = macro.code.strip().removeprefix("if ") if macro.name == "else" else macro.code
        yield tree.If(macro.at, expression(code) if code else value(True), body, chained=n > 0)


def _switch(parts: Parts) -> Iterator[Node]:
    (first, _), *cases = parts
    subject = expression(first.code)
    if subject.op not in ("var", "get"):
        # It may roll, so it is worked out once.
        yield tree.Set(first.at, kept := var(f"_{subject.op}"), subject)
        subject = kept
    for n, (macro, body) in enumerate(cases):
        test = term("is_in", subject, term("list", *macro.args))
        yield tree.If(macro.at, test if macro.name == "case" else value(True), body, chained=n > 0)


def _for(parts: Parts) -> Body:
    macro, body = parts[0]
    if way := _WAY.fullmatch(re.sub(r"^\s*_\w+\s*,", "", macro.code).strip()):
        return (tree.Each(macro.at, expression(way[1]), expression(way[2]), body),)
    match terms(macro.code):
        case (
            Term("=", (name, first)),
            Term("<" | "<=" as sign, (tested, last)),
            Term("=", (stepped, Term("+", (_, step)))),
        ) if name == tested == stepped and step == value(1):
            if (first, sign, last.op, last.args[1:]) == (value(0), "<", "get", (value("length"),)):
                return (tree.Each(macro.at, name, last.args[0], body, "place"),)
            last = term("-", last, value(1)) if sign == "<" else last
            return (tree.Each(macro.at, name, term("count_up", first, last), body),)
    raise NotConverted("only a loop over a list, or one that counts up, is understood")


def _link(parts: Parts) -> Body:
    macro, body = parts[0]
    label, *to = given(macro.args, 1)
    return (
        tree.Link(macro.at, macro.printed(label), next(iter(to), None), styled("silent")(body)),
    )


def _reveal(parts: Parts) -> Body:
    macro, body = parts[0]
    return (tree.Link(macro.at, macro.printed(given(macro.args, 1)[0]), None, body, once=True),)


def _change(how: str, macro: Macro, body: Body = ()) -> Body:
    selector = (text_of(given(macro.args, 1)[0]) or "").strip()
    # The last id or class is what tells the element apart.
    name = re.search(r"[#.][\w-]+$|$", selector[-200:])
    return (tree.Change(macro.at, how, tree.region(name[0] if name else ""), body),)


def _options(parts: Parts) -> list[tuple[Term, Term]]:
    if any(macro.name == "optionsfrom" for macro, _ in parts):
        raise NotConverted("its options are worked out in play")
    listed = ([x for x in macro.args if x != value("selected")] for macro, _ in parts[1:])
    return [(given(args, 1)[0], args[-1]) for args in listed]


def _widget(parts: Parts) -> Body:
    macro, body = parts[0]
    macro.reader.context.widgets[text_of(given(macro.args, 1)[0]) or ""] = body
    return ()


def _redoable(parts: Parts) -> Body:
    return (tree.Region(("<<do>>",), parts[0][1]),)


def _styled(style: str) -> Callable[[Parts], Body]:
    return lambda parts: styled(style)(tuple(x for _, body in parts for x in (*body, Text(SEAM))))


LINKS = ("link", "button", "click")
CONTAINERS: dict[str, Callable[[Parts], Iterable[Node]]] = {
    "if": _if,
    "switch": _switch,
    "for": _for,
    **dict.fromkeys(LINKS, _link),
    **dict.fromkeys(("linkreplace", "linkappend", "linkprepend"), _reveal),
    "replace": lambda parts: _change("replace", *parts[0]),
    **dict.fromkeys(("append", "prepend"), lambda parts: _change("append", *parts[0])),
    **dict.fromkeys(("timed", "done"), _styled("later")),
    "repeat": lambda parts: repeating(parts[0][0].at, parts[0][1]),
    **dict.fromkeys(("silently", "silent"), _styled("silent")),
    **dict.fromkeys(("type", "capture"), _styled("")),
    "nobr": _styled("joined"),
    "do": _redoable,
    "widget": _widget,
    "listbox": lambda parts: picking(parts[0][0].at, parts[0][0].receiver, _options(parts)),
    "cycle": lambda parts: cycling(
        parts[0][0].at, parts[0][0].receiver, [option for _, option in _options(parts)]
    ),
}
PARENTS = {"else": ("if",), "elseif": ("if",), "case": ("switch",), "default": ("switch",)}
PARENTS |= {"next": ("timed",)}
OPTIONS = ("option", "optionsfrom")


def _history(to: Term, words: str, macro: Macro) -> Body:
    label, *named = macro.args or [value(words)]
    return (tree.Link(macro.at, macro.printed(label), named[0] if named else to),)


def _box(number: bool, macro: Macro) -> Iterator[Node]:
    _, default, *rest = given(macro.args, 2)
    yield tree.Set(macro.at, macro.receiver, term("number", default) if number else default)
    yield tree.Ask(macro.at, macro.receiver, default, number)
    for to in [each for each in rest if each != value("autofocus")][:1]:
        yield tree.Styled("later", (tree.Goto(macro.at, to, "Go on"),))


def _or_else(label: Body, otherwise: Body) -> Body:
    return label if any(not isinstance(x, Text) or x.words.strip() for x in label) else otherwise


def _radio(macro: Macro, label: Body = ()) -> Body:
    option = given(macro.args, 2)[1]
    label = _or_else(label, macro.printed(option))
    pick = tree.Set(macro.at, macro.receiver, option)
    link = tree.Link(macro.at, label, None, (pick, Text(BREAK), *label))
    return (pick, link) if value("checked") in macro.args else (link,)


def _checkbox(macro: Macro, label: Body = ()) -> Body:
    _, off, on, *rest = given(macro.args, 3)
    target, name = macro.receiver, (text_of(macro.args[0]) or "").lstrip("$_")
    is_on = term("==", target, on)
    state = macro.printed(term("if", is_on, value(" (yes)"), value(" (no)")))
    flip = tree.Set(macro.at, target, term("if", is_on, off, on))
    start = tree.Set(macro.at, target, on if value("checked") in rest else off)
    label = *_or_else(label, (Text(name),)), *state
    return start, tree.Link(macro.at, label, None, (flip,), live=True)


def _single_use(macro: Macro, inside: str, flag: str) -> Node:
    at, used = macro.at, var(f"${flag}")
    link = macro.reader.link(inside, at, (tree.Set(at, used, value(True)),))
    return tree.If(at, term("not", used), (*link, Text(BREAK)))


def _named_links(macro: Macro) -> list[str]:
    found = _ARGUMENT.finditer(macro.code)
    return [x["inside"] or (unquoted(x[0]) if x["quoted"] else x[0]) for x in found]


def _actions(macro: Macro) -> Iterator[Node]:
    """Each is gone from every list once it has been taken."""
    for inside in _named_links(macro):
        yield _single_use(macro, inside, f"took {macro.reader.parted(inside)[1]}")


def _choice(macro: Macro) -> Body:
    """Taking one closes all those of its passage. Its words come after its target."""
    given(macro.args, 1)
    inside = "->".join(reversed(_named_links(macro)[:2]))
    return (_single_use(macro, inside, f"chose in {macro.at.passage}"),)


TICKS = {"radiobutton": _radio, "checkbox": _checkbox}


def _print(macro: Macro) -> Body:
    shown = expression(macro.code)
    if shown.op == "=":
        return *statements(macro.code, macro.at), *macro.printed(shown.args[0])
    return macro.printed(shown)


def _include(macro: Macro) -> Body:
    args = given(macro.args, 1)
    return (tree.Include(macro.at, args[macro.code.lstrip().startswith("[[") and len(args) > 1]),)


COMMANDS: dict[str, Callable[[Macro], Iterable[Node]]] = {
    **dict.fromkeys(("set", "run", "remember"), lambda macro: statements(macro.code, macro.at)),
    **dict.fromkeys(("print", "=", "-"), _print),
    "unset": lambda macro: [tree.Set(macro.at, x, value(None)) for x in terms(macro.code)],
    "goto": lambda macro: [tree.Goto(macro.at, given(macro.args, 1)[-1])],
    **dict.fromkeys(("include", "display"), _include),
    "back": partial(_history, BACK, "Back"),
    "return": partial(_history, PREVIOUS, "Return"),
    **dict.fromkeys(("textbox", "textarea"), partial(_box, False)),
    "numberbox": partial(_box, True),
    **TICKS,
    "actions": _actions,
    "choice": _choice,
    "remove": partial(_change, "replace"),
    "redo": lambda macro: [tree.Change(macro.at, "rerun", tree.region("<<do>>"))],
    **dict.fromkeys(("addclass", "removeclass", "toggleclass"), lambda macro: ()),
    "stop": lambda macro: [STOP],
}


def built(first: Macro, body: Body) -> Body:
    parts: list[tuple[Macro, list[Node]]] = [(first, [])]
    for node in body:
        if isinstance(node, Macro):
            parts.append((node, []))
        else:
            parts[-1][1].append(node)
    whole = [(macro, tuple(nodes)) for macro, nodes in parts]
    words = tuple(node for _, nodes in parts for node in nodes)
    return attempt(first.at, lambda: CONTAINERS[first.name](whole), words)
