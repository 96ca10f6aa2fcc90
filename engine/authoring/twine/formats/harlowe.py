"""Harlowe's markup."""

import re
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from engine.authoring.twine import tree
from engine.authoring.twine.formats import harlowe_terms as terms
from engine.authoring.twine.formats.harlowe_macros import (
    CHANGERS,
    COMMANDS,
    Args,
    Changer,
    on_click,
    printed,
    style,
)
from engine.authoring.twine.formats.markup import (
    COMMON,
    CONTINUATION,
    LINK,
    Context,
    Frame,
    Mark,
    Markup,
    attempt,
    styled,
)
from engine.authoring.twine.story import TwinePassage
from engine.authoring.twine.tree import (
    Body,
    NotConverted,
    Source,
    Term,
    Text,
    term,
    value,
    var,
)

_VARIABLE = r"(?:\$|(?<![\w])_)[^\W0-9_]\w*+"
_IN_MACRO = re.compile(r"""[()]|"(?:\\.|[^"\\])*+"|(?<![\w)"'])'(?:\\.|[^'\\])*+'""", re.DOTALL)
# What may follow a changer, and be changed by it.
_ATTACHED = re.compile(r"\s*+(?:\+\s*+(?=[($_])|(?=\[|\|[\w-]++[>)]\[|\([\w-]++:))")
_BEFORE_HOOK = re.compile(r"(?: ?\+ ?\$\w++)*+(?:\[(?!\[)|\[\[\[| ?\+ ?\([\w-]++:)")
_BACK_TAG = re.compile(r"[<(]([\w-]++)\|")
_LOOKS = re.compile("enchant(in)?|change|animate|scroll|forget.*|seed|metadata|debug|mock.*")
_CLICKS = re.compile("(?:click|mouseover|mouseout)(|replace|append|prepend|rerun|goto|undo)")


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
            return self._attach(style(code), end)
        if change := partial(on_click, click[1]) if click else CHANGERS.get(name):
            return self._attach(partial(self._changed, change, code, at), end)
        if command := COMMANDS.get(name):
            nodes = attempt(at, lambda: command(at, terms.arguments(code)))
        elif terms.is_value(name):
            nodes = attempt(at, lambda: printed(at, terms.expression(written)))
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
