"""Chapbook and Snowman, which are both Markdown with JavaScript."""

import re
from collections.abc import Iterable
from typing import ClassVar

from engine.authoring.twine import tree
from engine.authoring.twine.formats.javascript import expression, statements
from engine.authoring.twine.formats.markup import (
    Frame,
    Mark,
    Markup,
    attempt,
    cycling,
    picking,
    styled,
)
from engine.authoring.twine.tree import (
    BREAK,
    PREVIOUS,
    RESTART,
    Body,
    Node,
    NotConverted,
    Source,
    Term,
    term,
    text_of,
    value,
)

# Chapbook's vars section: assignments at the top of a passage, down to a line of two hyphens.
VARS = re.compile(r"\s*+(?:[\w$.]++(?: *+\(.*\))? *+:.*+\n\s*+)++--[ \t]*+(?:\n|$)")
_VAR = re.compile(r"([\w$.]++)(?: *+\((.*?)\))? *+:(.*)")
_MARKDOWN = {
    **Markup.MARKS,
    "escape": r"\\[\\*_{}\[\]#`]",
    "picture": r"!\[[^\[\]\n]*+\]\([^()\n]*+\)",
    "address": r"\[(?P<caption>[^\[\]\n]++)\]\([^()\s]*+\)",
    "nothing": r"^>++",
    "style": r"\*{1,3}|_{1,2}|~~",
}
_UNSEEN = re.compile(r"css|notes?(?: to myself)?|todo|fixme|n\.b\.", re.IGNORECASE)
_LOOKS = re.compile(r"cont(?:inued?|'d)?|append|align \w+|after .*", re.IGNORECASE)


class _Markdown(Markup):
    def on_escape(self, mark: Mark) -> None:
        self.say(mark[0][1])

    def on_picture(self, mark: Mark) -> None:
        self.leave(mark[0], "pictures are not brought over")

    def on_address(self, mark: Mark) -> None:
        self.say(mark["caption"])
        self.leave(mark[0], "it leads to a web page")

    def emphasis(self, sign: str) -> str:
        return "**" if sign == "__" else super().emphasis(sign)


class Snowman(_Markdown):
    MARKS: ClassVar[dict[str, str]] = {"code": r"<%[=-]?", **_MARKDOWN, "comment": r"<!--|/\*"}

    def on_code(self, mark: Mark) -> int:
        code, end = self.until("%>", mark)
        at = self.source(self.text[mark.start() : end])
        branch = re.fullmatch(r"(\})?\s*+(else\b)?\s*+(?:if\s*+\((.*)\)\s*+)?(\{)?", code.strip())
        if mark[0] != "<%":
            self.add(tree.Print(at, expression(code)))
        elif branch and (branch[1] or branch[4]):
            if branch[1]:
                self.close("if", strong=True)
            if branch[4]:
                test = expression(branch[3] or "true")
                self.open(
                    Frame("if", lambda body: [tree.If(at, test, body, bool(branch[2]))], True)
                )
        else:
            self.add(*attempt(at, lambda: statements(code, at)))
        return end


class Chapbook(_Markdown):
    MARKS: ClassVar[dict[str, str]] = {
        "modifier": r"^\[[^\[\]\n]++\][ \t]*+$",
        "insert": r"\{(?P<insert_name>[a-zA-Z_$][\w$. ]*+)(?P<rest>[:,][^{}\n]*+)?\}",
        **_MARKDOWN,
    }

    def read(self, at: int = 0) -> Body:
        section = None if at else VARS.match(self.text[:20_000])
        for number, line in enumerate(section[0].split("\n") if section else ()):
            if (found := _VAR.fullmatch(line.strip())) and not found[1].startswith("config."):
                name, test, new = (expression(x or "true", bare=True) for x in found.groups())
                where = Source(found[0], self.passage.name, self.passage.file, self.line + number)
                self.add(tree.If(where, test, (tree.Set(where, name, new),)))
        return super().read(section.end() if section else at)

    def on_modifier(self, mark: Mark) -> None:
        self.close("modifier", strong=True)
        at, names = self.source(mark[0]), mark[0].strip()[1:-1].split(";")

        def wrap(body: Body) -> Body:
            for name in names[:10]:
                body = _modified(name.strip(), at, body)
            return body

        self.say("" if "append" in map(str.strip, names) else BREAK)
        self.open(Frame("modifier", wrap, strong=True))

    def on_insert(self, mark: Mark) -> None:
        name, rest, at = mark["insert_name"].strip(), mark["rest"] or "", self.source(mark[0])
        if " " not in name and not rest:
            self.add(tree.Print(at, term("naked", expression(name, bare=True), value(mark[0]))))
        elif rest or name.endswith((" link", " input", " sound")):
            fields = expression(f"{{it{rest if rest[:1] == ':' else ': null' + rest}}}", bare=True)
            keys = dict(zip(map(text_of, fields.args[::2]), fields.args[1::2], strict=False))
            self.add(*attempt(at, lambda: _inserted(name, keys, at)))
        else:
            self.say(mark[0])


def _modified(name: str, at: Source, body: Body) -> Body:
    word, _, code = name.partition(" ")
    if word in ("if", "unless"):
        test = expression(code, bare=True)
        return (tree.If(at, test if word == "if" else Term("not", (test,), test.depth), body),)
    if name == "else":
        return (tree.If(at, value(True), body, chained=True),)
    if name.lower() == "javascript":
        return (tree.Unconverted(at, "it is JavaScript"),)
    if _UNSEEN.fullmatch(name):
        return ()
    if _LOOKS.fullmatch(name):
        return styled("later")(body) if word == "after" else body
    return (tree.Unconverted(at, "this modifier has no equal in an adventure"), *body)


def _inserted(name: str, keys: dict[str | None, Term], at: Source) -> Iterable[Node]:
    def link(words: Term, to: Term) -> Body:
        return (tree.Link(at, (tree.Print(at, keys.get("label", words)),), to),)

    first, choices = keys.get("it", value(None)), keys.get("choices", term("list"))
    target = expression(text_of(first) or "_picked", bare=True)
    match name.removesuffix(" for").removesuffix(" named"):
        case "back link":
            return link(value("Back"), PREVIOUS)
        case "restart link":
            return link(value("Restart"), RESTART)
        case "link to":
            return link(first, first)
        case "embed passage":
            return [tree.Include(at, first)]
        case "reveal link" if "text" in keys or "passage" in keys:
            shown = (
                tree.Print(at, keys["text"])
                if "text" in keys
                else tree.Include(at, keys["passage"])
            )
            return [tree.Link(at, (tree.Print(at, first),), None, (shown,), once=True)]
        case "text input":
            return [tree.Ask(at, target)]
        case "cycling link" if choices.op == "list":
            return cycling(at, target, choices.args)
        case "dropdown menu" if choices.op == "list":
            return picking(at, target, [(each, each) for each in choices.args])
    raise NotConverted("this insert has no equal in an adventure")
