"""SugarCube's markup."""

import re
from functools import partial
from typing import ClassVar

from engine.authoring.twine import tree
from engine.authoring.twine.formats.javascript import expression, statements
from engine.authoring.twine.formats.markup import (
    COMMON,
    CONTINUATION,
    INSIDE,
    Frame,
    Mark,
    Markup,
    Wrap,
    attempt,
    block,
    hides,
    unseen,
)
from engine.authoring.twine.formats.sugarcube_macros import (
    COMMANDS,
    CONTAINERS,
    IMAGE,
    LINKS,
    OPTIONS,
    PARENTS,
    QUOTED,
    SETTER_LINK,
    TICKS,
    Macro,
    built,
    caption,
)
from engine.authoring.twine.tree import (
    BREAK,
    Body,
    Source,
    Term,
    term,
    text_of,
    value,
)

_IN_MACRO = re.compile(rf"{QUOTED}|\[\[{INSIDE}\]\]|>>")
_VARIABLE = (
    r"(?:\$|(?<![\w])_)[a-zA-Z$][\w$]*+"
    r"""(?:\.[a-zA-Z_$][\w$]*+|\[(?:[0-9]++|"[^"\n]*+"|'[^'\n]*+'|[$_][a-zA-Z][\w$]*+)\])*+"""
)
_CODE = re.compile(r"""[$_][a-zA-Z]|["'].*["']$|(?:setup|State)\.|[\w.]++\(.*\)$""")
_STYLE_RULES = r"@@(?:(?:[\w-]++ ?:[^;|\n]++;)|(?:[#.][\w-]++ ?)++;)*+"


class SugarCube(Markup):
    MARKS: ClassVar[dict[str, str]] = {
        "link": SETTER_LINK,
        "image": IMAGE,
        "macro": r"<<(?P<name>/?[a-zA-Z][\w-]*+|[=-])",
        "nothing": rf"{CONTINUATION}|</?(?i:nowiki|html)>",
        **COMMON,
        "comment": r"<!--|/\*|/%",
        "verbatim": r'"""(?P<exact>(?s:.){1,2000}?)"""',
        "code": r"\{\{\{",
        "span": _STYLE_RULES,
        "dollar": r"\$\$",
        "variable": _VARIABLE,
        "heading": r"^!{1,6}+",
        "bullet": r"^[*#]++(?=[ \[<])",
        "margin": r"^>++|^<<<$",
        "row": r"^\|(?=.*\|[fhck]?$)[!>~]?",
        "cell": r"\|(?:[fhck]$|[!>~])?",
        "style": r"//|''|__|==|~~|\^\^",
    }

    TOUCHING = ""

    def on_link(self, mark: Mark) -> None:
        at = self.source(mark[0])
        self.add(*self.link(mark["inside"], at, self.setter(mark["setter"] or "", at)))

    def on_image(self, mark: Mark) -> None:
        at = self.source(mark[0])
        if mark["to"]:
            inside = f"{caption(mark['shown'])}->{mark['to']}"
            self.add(*self.link(inside, at, self.setter(mark["does"] or "", at)))
        else:
            self.leave(mark[0], "pictures are not brought over")

    def setter(self, code: str, at: Source) -> Body:
        return attempt(at, lambda: statements(code, at)) if code else ()

    def target(self, name: str) -> Term:
        if name not in self.context.names and _CODE.match(name):
            code = expression(name)
            return value(name) if code.op == "unreadable" else code
        return value(name)

    def label(self, words: str) -> Body:
        shown = self.target(words)
        if (fixed := text_of(shown)) is None:
            return (tree.Print(self.source(words), shown),)
        return super().label(fixed)

    def emphasis(self, sign: str) -> str:
        return super().emphasis(sign) if sign != "__" else ""

    def unpaired(self, sign: str) -> Wrap | None:
        return None

    def on_code(self, mark: Mark) -> int:
        inside, end = self.until(r"\}\}\}", mark)
        self.say(inside)
        return end

    def on_span(self, mark: Mark) -> None:
        if mark[0] != "@@" or not self.close("@@"):
            names = tuple(re.findall(r"[#.][\w-]+", re.sub(r"[\w-]+ ?:[^;]+;", "", mark[0])))

            def wrap(body: Body) -> Body:
                body = unseen(body) if hides(mark[0]) else body
                return (tree.Region(names, body),) if names else body

            self.open(Frame("@@", wrap))

    def on_dollar(self, mark: Mark) -> None:
        self.say("$")

    def on_margin(self, mark: Mark) -> None:
        self.say(BREAK)

    def on_row(self, mark: Mark) -> None:
        self.open(Frame("heading", block))

    def on_cell(self, mark: Mark) -> None:
        self.say(" " if self.find("heading") else mark[0])

    def on_variable(self, mark: Mark) -> None:
        self.add(
            tree.Print(self.source(mark[0]), term("naked", expression(mark[0]), value(mark[0])))
        )

    def on_macro(self, mark: Mark) -> int | None:
        closing = next((x for x in _IN_MACRO.finditer(self.text, mark.end()) if x[0] == ">>"), None)
        if closing is None:
            self.searched(10 * (len(self.text) - mark.end()))
            return self.never_closed(mark)
        name, end = mark["name"], closing.end()
        at = self.source(self.text[mark.start() : end])
        macro = Macro(name, self.text[mark.end() : closing.start()], at, self)
        if name == "script":
            code, end = self.until("<</script>>|<<endscript>>", closing)
            at = self.source(self.text[mark.start() : end])
            self.add(*self.setter(code, at))
        elif name.startswith("/") or (name.startswith("end") and name[3:] in CONTAINERS):
            self.close(name[1:] if name[0] == "/" else name[3:], strong=True)
        elif name in CONTAINERS:
            self._open(macro)
        elif name in TICKS and self._is_labelled(mark.start()):
            self.close("heading")
            tick = partial(TICKS[name], macro)
            self.open(Frame("heading", lambda body: attempt(at, partial(tick, body), body)))
        elif name in COMMANDS:
            self.add(*attempt(at, lambda: COMMANDS[name](macro)))
        elif not self._divides(macro):
            self.add(tree.Include(at, value(name), tuple(macro.args)))
        return end

    def _is_labelled(self, start: int) -> bool:
        """Whether its line is only buttons and boxes, each followed by plain words for it."""
        before = self.text[max(start - 500, 0) : start].rpartition("\n")[2]
        line = before + self.text[start : start + 500].partition("\n")[0]
        first, *labels = re.split(r"<<(?:radiobutton|checkbox)\b[^<>]*+>>", line)
        is_plain = not re.search(r"<<|\[\[|\\", "".join(labels))
        return is_plain and not re.sub(r"<[^<>]*+>|[\s*#]", "", first)

    def _open(self, macro: Macro) -> None:
        # A link that is never closed has nothing in it, and must not swallow the passage.
        is_link = macro.name in LINKS
        unclosed = (lambda body: (*built(macro, ()), *body)) if is_link else None
        self.open(Frame(macro.name, partial(built, macro), True, unclosed))

    def _divides(self, macro: Macro) -> bool:
        parents = ("listbox", "cycle") if macro.name in OPTIONS else PARENTS.get(macro.name, ())
        if at := max((self.find(parent, strong=True) for parent in parents), default=0):
            self.unwind(at + 1)
            self.add(macro)
        return bool(at)
