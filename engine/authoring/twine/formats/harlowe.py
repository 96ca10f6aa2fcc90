"""Harlowe's markup and macros."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from engine.authoring.twine import tree
from engine.authoring.twine.formats import harlowe_terms as terms
from engine.authoring.twine.formats.markup import (
    COMMON,
    CONTINUATION,
    LINK,
    STOP,
    Context,
    Frame,
    Mark,
    Markup,
    attempt,
    block,
    cycling,
    given,
    hides,
    picking,
    repeating,
    styled,
    unseen,
)
from engine.authoring.twine.story import TwinePassage
from engine.authoring.twine.tree import (
    BACK,
    RESTART,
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

Args = Sequence[Term]
Changer = Callable[[Body], Body]

_VARIABLE = r"(?:\$|(?<![\w])_)[^\W0-9_]\w*+"
_IN_MACRO = re.compile(r"""[()]|"(?:\\.|[^"\\])*+"|(?<![\w)"'])'(?:\\.|[^'\\])*+'""", re.DOTALL)
# What may follow a changer, and be changed by it.
_ATTACHED = re.compile(r"\s*+(?:\+\s*+(?=[($_])|(?=\[|\|[\w-]++[>)]\[|\([\w-]++:))")
_BEFORE_HOOK = re.compile(r"(?: ?\+ ?\$\w++)*+(?:\[(?!\[)|\[\[\[| ?\+ ?\([\w-]++:)")
_BACK_TAG = re.compile(r"[<(]([\w-]++)\|")
_LOOKS = re.compile("enchant(in)?|change|animate|scroll|forget.*|seed|metadata|debug|mock.*")
_CLICKS = re.compile("(?:click|mouseover|mouseout)(|replace|append|prepend|rerun|goto|undo)")
_MORE = "its text is shown at once, and not when the last link has gone"


def _printed(at: Source, shown: Term) -> Body:
    return (tree.Print(at, shown),)


def _set(at: Source, args: Args) -> Iterable[Node]:
    for each in args:
        if each.op != "=":
            raise NotConverted("it sets nothing")
        yield tree.Set(at, *each.args)


def _link_to(at: Source, args: Args, body: Body = ()) -> Body:
    return (tree.Link(at, _printed(at, given(args, 1)[0]), args[-1], body),)


def _leaving(to: Term, words: str) -> Callable[[Source, Args], Body]:
    return lambda at, args: (tree.Link(at, _printed(at, args[0] if args else value(words)), to),)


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
    return ticked, tree.Link(at, _printed(at, box), None, (flip,), live=True)


def _dialog(at: Source, args: Args) -> Body:
    target, rest = _bound(args)
    if len(rest) > 2 and target != var("_picked"):
        raise NotConverted("a dialog's buttons are not brought over")
    return block(_printed(at, given(rest, 1)[0]))


def _link_show(at: Source, args: Args) -> Body:
    label = _printed(at, given(args, 2)[0])
    return (tree.Link(at, label, None, _changes("show")(at, args[1:]), once=True),)


def _move(at: Source, args: Args) -> Iterable[Node]:
    for each in _set(at, args):
        assert isinstance(each, tree.Set)
        yield from (each, tree.Set(at, each.to, value(None)))


_COMMANDS: dict[str, Callable[[Source, Args], Iterable[Node]]] = {
    "set": _set,
    "put": _set,
    "move": _move,
    "print": lambda at, args: _printed(at, given(args, 1)[0]),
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
    "forceinput": lambda at, args: block(_printed(at, given(args, 1)[-1])),
    "dialog": _dialog,
    "stop": lambda at, args: [STOP],
}
_ALSO = {"reload": "restart", "redirect": "goto", "alert": "dialog", "inputbox": "input"}
_ALSO |= {"forceinputbox": "forceinput"}
_ALSO |= {"seqlink": "cyclinglink", "verbatimprint": "print", "v6mprint": "print"}
_COMMANDS |= {name: _COMMANDS[same] for name, same in _ALSO.items()}


def _test(chained: bool, denied: bool = False) -> Callable[[Source, Args, Body], Body]:
    def make(at: Source, args: Args, body: Body) -> Body:
        test = args[0] if args else value(True)
        return (tree.If(at, term("not", test) if denied else test, body, chained),)

    return make


def _reveal(once: bool) -> Callable[[Source, Args, Body], Body]:
    return lambda at, args, body: (
        tree.Link(at, _printed(at, given(args, 1)[0]), None, body, once),
    )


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


def _click(how: str, at: Source, args: Args, body: Body) -> Body:
    on = given(args, 2 if how == "goto" else 1)[0]
    to = {"goto": args[-1], "undo": BACK}.get(how)
    if how in ("replace", "append", "prepend"):
        body = (tree.Change(at, "replace" if how == "replace" else "append", on, body),)
    return (tree.Link(at, (), to, body, once=how != "rerun", on=on),)


_CHANGERS: dict[str, Callable[[Source, Args, Body], Body]] = {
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


def _style(code: str) -> Changer:
    if hides(code):
        return unseen
    return styled("**" if '"bold"' in code else "*" if '"italic"' in code else "")


class Harlowe(Markup):
    MARKS: ClassVar[dict[str, str]] = {
        "link": LINK,
        "macro": r"\((?P<name>[$_]?[a-zA-Z][\w-]*+):(?!//)",
        "hook": r"(?:\|(?P<tag_name>[\w-]++)(?P<tag_end>[>)]))?\[(?P<endless>=++)?",
        "hook_end": r"\]",
        "collapse": r"\{=*+",
        "collapse_end": r"\}",
        "nothing": CONTINUATION,
        "rule": rf"{COMMON['rule']}|^[ \t]*+(?:=++><=++|==++>|<==++>?|=*+\|[=|]++|=++\|++)[ \t]*+$",
        **{name: pattern for name, pattern in COMMON.items() if name != "rule"},
        "verbatim": r"(?P<ticks>`{1,3}+)(?P<exact>(?s:.){1,2000}?)(?P=ticks)",
        "variable": _VARIABLE,
        "heading": r"(?:^|(?<=\[))[ \t]*+#{1,6}+",
        "bullet": r"^[ \t]*+(?:\*++|(?:0\.)++)[ \t]",
        "style": r"//|''|~~|\^\^|\*{1,3}",
    }
    JAVASCRIPT = False

    def __init__(self, passage: TwinePassage, context: Context, depth: int = 0) -> None:
        super().__init__(passage, context, depth)
        # Those that wait for the hook, link or command that comes next.
        self._changers: list[Changer] = []

    def _take_changers(self) -> Changer:
        changers, self._changers = self._changers, []

        def change(body: Body) -> Body:
            for changer in reversed(changers):
                body = changer(body)
            return body

        return change

    def _attach(self, changer: Changer, end: int) -> int:
        self._changers.append(changer)
        gap = _ATTACHED.match(self.text, end)
        if gap and len(self._changers) < 20:
            return gap.end()
        self.add(*self._take_changers()(()))
        return end

    def on_link(self, mark: Mark) -> None:
        self.add(*self._take_changers()(self.link(mark["inside"], self.source(mark[0]))))

    def target(self, name: str) -> Term:
        is_var = name not in self.context.names and re.fullmatch(_VARIABLE, name)
        return var(name) if is_var else value(name)

    def on_hook(self, mark: Mark) -> None:
        is_bare = not self._changers and mark[0] == "["
        change, name, hidden = self._take_changers(), mark["tag_name"], mark["tag_end"] == ")"

        def wrap(body: Body) -> Body:
            return change((tree.Region((terms.plain_name(name),), body, hidden),) if name else body)

        unclosed = self.unpaired("[") if is_bare else None
        self.open(Frame("[=" if mark["endless"] else "[", wrap, True, unclosed))

    def on_hook_end(self, mark: Mark) -> int | None:
        if not (at := self.find("[", strong=True)):
            self.say("]")
            return None
        if tag := _BACK_TAG.match(self.text, mark.end()):
            self.unwind(at + 1)
            frame, names = self.frames[at], (terms.plain_name(tag[1]),)
            frame.body = [tree.Region(names, tuple(frame.body), tag[0][0] == "(")]
        self.close("[", strong=True)
        return (tag or mark).end()

    def on_collapse(self, mark: Mark) -> None:
        self.open(Frame(mark[0][:2], styled("joined"), unclosed=None))

    def on_collapse_end(self, mark: Mark) -> None:
        self.close("{")

    def on_variable(self, mark: Mark) -> int:
        at, end = self.source(mark[0]), mark.end()
        if self._changers or _BEFORE_HOOK.match(self.text[end : end + 200]):
            # It holds a style, or says whether the hook is shown.
            test = term("attached", var(mark[0]))
            return self._attach(lambda body: (tree.If(at, test, body),), end)
        self.add(tree.Print(at, var(mark[0])))
        return end

    def on_macro(self, mark: Mark) -> int | None:
        name, end = terms.plain_name(mark["name"]), self._end_of(mark)
        written, code = self.text[mark.start() : end], self.text[mark.end() : end - 1]
        at, click = self.source(written), _CLICKS.fullmatch(name)
        if not end:
            self.add(*self._take_changers()(()))
            return self.never_closed(mark)
        if terms.STYLES.fullmatch(name):
            return self._attach(_style(code), end)
        if change := partial(_click, click[1]) if click else _CHANGERS.get(name):
            return self._attach(partial(self._changed, change, code, at), end)
        if command := _COMMANDS.get(name):
            nodes = attempt(at, lambda: command(at, terms.arguments(code)))
        elif terms.is_value(name):
            nodes = attempt(at, lambda: _printed(at, terms.expression(written)))
        elif _LOOKS.fullmatch(name):
            nodes = ()
        elif re.fullmatch(r" [^\"'$(]*\w \w[^\"'$(]*", code):
            # Such as "(note: he lies)".
            nodes = (Text(written),)
        else:
            left = tree.Unconverted(at, f"({mark['name']}:) has no equal in an adventure")
            return self._attach(lambda body: (left, *body), end)
        self.add(*self._take_changers()(nodes))
        return end

    def _changed(self, change: Callable[..., Body], code: str, at: Source, body: Body) -> Body:
        try:
            args: Args = terms.arguments(code)
        except NotConverted:
            args = [Term("unreadable")]
        return attempt(at, lambda: change(at, args, body), body)

    def _end_of(self, mark: Mark) -> int:
        """Just after the macro's closing bracket, or 0 if it has none."""
        depth = 1
        for token in _IN_MACRO.finditer(self.text, mark.end()):
            depth += {"(": 1, ")": -1}.get(token[0], 0)
            if not depth:
                return token.end()
        self.searched(10 * (len(self.text) - mark.end()))
        return 0
