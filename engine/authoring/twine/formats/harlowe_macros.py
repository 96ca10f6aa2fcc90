"""What each of Harlowe's macros becomes in a tree."""

from collections.abc import Callable, Iterable, Sequence

from engine.authoring.twine import tree
from engine.authoring.twine.formats import harlowe_terms as terms
from engine.authoring.twine.formats.markup import (
    STOP,
    block,
    cycling,
    given,
    hides,
    picking,
    repeating,
    styled,
    unseen,
)
from engine.authoring.twine.tree import (
    BACK,
    RESTART,
    Body,
    Node,
    NotConverted,
    Source,
    Term,
    term,
    text_of,
    value,
    var,
)

Args = Sequence[Term]
Changer = Callable[[Body], Body]

_MORE = "its text is shown at once, and not when the last link has gone"


def printed(at: Source, shown: Term) -> Body:
    return (tree.Print(at, shown),)


def _set(at: Source, args: Args) -> Iterable[Node]:
    for each in args:
        if each.op != "=":
            raise NotConverted("it sets nothing")
        yield tree.Set(at, *each.args)


def _link_to(at: Source, args: Args, body: Body = ()) -> Body:
    return (tree.Link(at, printed(at, given(args, 1)[0]), args[-1], body),)


def _leaving(to: Term, words: str) -> Callable[[Source, Args], Body]:
    return lambda at, args: (tree.Link(at, printed(at, args[0] if args else value(words)), to),)


def _changes(how: str) -> Callable[..., Body]:
    """The body is shown once, however many targets there are."""
    return lambda at, args, body=(): tuple(
        tree.Change(at, how, target, () if n else body) for n, target in enumerate(args)
    )


def _bound(args: Args) -> tuple[Term, Args]:
    if args and args[0].op == "bound":
        return args[0].args[0], args[1:]
    return var("_picked"), args


def _dropdown(at: Source, args: Args) -> Body:
    target, options = _bound(args)
    return picking(at, target, [(each, each) for each in options if text_of(each) != ""])


def _checkbox(at: Source, args: Args) -> Body:
    target, rest = _bound(args)
    box = term("+", given(rest, 1)[0], term("if", target, value(" (yes)"), value(" (no)")))
    flip = tree.Set(at, target, term("not", target))
    ticked = tree.Set(at, target, term("==", target, value(True)))
    return ticked, tree.Link(at, printed(at, box), None, (flip,), live=True)


def _dialog(at: Source, args: Args) -> Body:
    target, rest = _bound(args)
    if len(rest) > 2 and target != var("_picked"):
        raise NotConverted("a dialog's buttons are not brought over")
    return block(printed(at, given(rest, 1)[0]))


def _link_show(at: Source, args: Args) -> Body:
    label = printed(at, given(args, 2)[0])
    return (tree.Link(at, label, None, _changes("show")(at, args[1:]), once=True),)


def _move(at: Source, args: Args) -> Iterable[Node]:
    for each in _set(at, args):
        assert isinstance(each, tree.Set)
        yield from (each, tree.Set(at, each.to, value(None)))


COMMANDS: dict[str, Callable[[Source, Args], Iterable[Node]]] = {
    "set": _set,
    "put": _set,
    "move": _move,
    "print": lambda at, args: printed(at, given(args, 1)[0]),
    "display": lambda at, args: [tree.Include(at, given(args, 1)[0])],
    "goto": lambda at, args: [tree.Goto(at, given(args, 1)[0])],
    "undo": lambda at, args: [tree.Goto(at, BACK)],
    "restart": lambda at, args: [tree.Goto(at, RESTART)],
    "linkgoto": _link_to,
    "linkundo": _leaving(BACK, "Undo"),
    "linkshow": _link_show,
    "iconrestart": _leaving(RESTART, "Restart"),
    "show": _changes("show"),
    "hide": _changes("replace"),
    "rerun": _changes("rerun"),
    "cyclinglink": lambda at, args: cycling(at, *_bound(args)),
    "dropdown": _dropdown,
    "checkbox": _checkbox,
    "input": lambda at, args: [tree.Ask(at, _bound(args)[0])],
    "forceinput": lambda at, args: block(printed(at, given(args, 1)[-1])),
    "dialog": _dialog,
    "stop": lambda at, args: [STOP],
}
_ALSO = {"reload": "restart", "redirect": "goto", "alert": "dialog", "inputbox": "input"}
_ALSO |= {"forceinputbox": "forceinput"}
_ALSO |= {"seqlink": "cyclinglink", "verbatimprint": "print", "v6mprint": "print"}
COMMANDS |= {name: COMMANDS[same] for name, same in _ALSO.items()}


def _test(chained: bool, denied: bool = False) -> Callable[[Source, Args, Body], Body]:
    def make(at: Source, args: Args, body: Body) -> Body:
        test = args[0] if args else value(True)
        return (tree.If(at, term("not", test) if denied else test, body, chained),)

    return make


def _reveal(once: bool) -> Callable[[Source, Args, Body], Body]:
    return lambda at, args, body: (tree.Link(at, printed(at, given(args, 1)[0]), None, body, once),)


def _rerun(at: Source, args: Args, body: Body) -> Body:
    name = f"rerun {id(at)}"
    again = tree.Change(at, "replace", tree.region(name), body)
    return (*_reveal(once=False)(at, args, (again,)), tree.Region((name,), ()))


def _for(at: Source, args: Args, body: Body) -> Body:
    name = given(args, 1)[0]
    if name.op == "where":
        name, body = name.args[0], (tree.If(at, name.args[1], body),)
    return (tree.Each(at, name, term("list", *args[1:]), body),)


def _event(at: Source, args: Args, body: Body) -> Body:
    """One that waits only for the clock is timed text."""
    if "'time'" not in repr(args) or "'var'" in repr(args):
        raise NotConverted("nothing here waits for a condition to come true")
    return styled("later")(body)


def on_click(how: str, at: Source, args: Args, body: Body) -> Body:
    on = given(args, 2 if how == "goto" else 1)[0]
    to = {"goto": args[-1], "undo": BACK}.get(how)
    if how in ("replace", "append", "prepend"):
        body = (tree.Change(at, "replace" if how == "replace" else "append", on, body),)
    return (tree.Link(at, (), to, body, once=how != "rerun", on=on),)


CHANGERS: dict[str, Callable[[Source, Args, Body], Body]] = {
    "if": _test(chained=False),
    "unless": _test(chained=False, denied=True),
    "elseif": _test(chained=True),
    "else": _test(chained=True),
    **dict.fromkeys(("link", "linkreplace", "linkreveal", "linkappend"), _reveal(once=True)),
    "linkrepeat": _reveal(once=False),
    "linkrerun": _rerun,
    "linkrevealgoto": _link_to,
    "replace": _changes("replace"),
    "append": _changes("append"),
    "prepend": _changes("append"),
    "for": _for,
    "loop": _for,
    "event": _event,
    "more": lambda at, args, body: (tree.Unconverted(at, _MORE), *styled("later")(body)),
    "live": lambda at, args, body: repeating(at, body),
    "after": lambda at, args, body: styled("later")(body),
    "collapse": lambda at, args, body: styled("joined")(body),
    "verbatim": lambda at, args, body: body,
    "hidden": lambda at, args, body: _hidden(body),
    "hook": lambda at, args, body: (tree.Region((_hook_name(args),), body),),
}


def _hook_name(args: Args) -> str:
    return terms.plain_name(text_of(given(args, 1)[0]) or "")


def _hidden(body: Body) -> Body:
    match body:
        case (tree.Region(names, inner),):
            return (tree.Region(names, inner, hidden=True),)
    return ()


def style(code: str) -> Changer:
    if hides(code):
        return unseen
    return styled("**" if '"bold"' in code else "*" if '"italic"' in code else "")
