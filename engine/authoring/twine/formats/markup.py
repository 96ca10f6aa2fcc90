"""What all story formats share: the scanner, links, styles and HTML.

A format lists its marks as patterns, each named for the method that reads it. A mark adds a node,
or opens or closes a frame on a stack, so nothing is read twice and faulty nesting is survived.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import ClassVar

from attrs import Factory, define

from engine.authoring.twine import tree
from engine.authoring.twine.archive import attributes_in, decoded
from engine.authoring.twine.story import Notes, TwinePassage
from engine.authoring.twine.tree import BREAK, SEAM, Body, Node, NotConverted, Source, Term, Text
from engine.core import limits
from engine.core.text import harmless, one_line

Mark = re.Match[str]
Wrap = Callable[[Body], Iterable[Node]]

# A hook's own bracket may come just before a link's, and a passage's name may have brackets.
INSIDE = r"(?:[^\[\]]|\[(?!\[)[^\[\]\n]*+\])*+"
LINK = rf"\[\[(?!\[)(?P<inside>{INSIDE})\]\]"
COMMON = {
    "comment": r"<!--",
    "script": r"<(?i:script|style|svg|audio|video|select|textarea)\b",
    "tag": r"""</?[a-zA-Z][\w-]*+(?:\s(?:[^<>"']|"[^"]{0,2000}+"|'[^']{0,2000}+'|["'])*+)?/?>""",
    "words": r"https?://[^\s<>\[\]()\"']++",
    "entity": r"&#?\w{1,30};",
    "rule": r"^[ \t]*+(?:-{3,}+|\*{3,}+|_{3,}+)[ \t]*+$",
    "newline": r"\n",
}
_TAG = re.compile(COMMON["tag"])
CONTINUATION = r"\\[ \t]*+(?:\n(?:[ \t]*+\\)?|\Z)|\n[ \t]*+\\"
STOP = Text(SEAM)
_EMPHASIS = {"//": "*", "*": "*", "_": "*", "''": "**", "**": "**", "***": "**"}
_EMPHASIS |= {"i": "*", "em": "*", "cite": "*", "b": "**", "strong": "**"}
_EMPHASIS |= {f"h{level}": "**" for level in range(1, 7)}
_BLOCKS = re.compile(
    "h[1-6r]|br|p|div|li|[uod]l|d[td]|tr|table|blockquote|center|pre|section|article|header|footer"
    "|nav|main|aside|figure|figcaption|details|summary|form|fieldset|legend|marquee"
)
_INLINE = re.compile(
    "a|abbr|b|big|body|button|cite|code|del|em|font|head|html|i|ins|kbd|label|link|mark|meta|nobr|q"
    "|s|samp|small|source|span|strike|strong|su[bp]|t(?:[dht]|body|head|foot)|u|var|wbr|tw-.*"
)
_MEDIA = {"img", "audio", "video", "iframe", "input", "textarea", "select", "canvas", "embed"}
_NO_MEDIA = "pictures, sounds and forms are not brought over"
_VOID = {"br", "hr", "wbr", "link", "meta", "source", *_MEDIA}
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]{0,20}://|mailto:|www\.", re.IGNORECASE)


@define
class Frame:
    key: str
    wrap: Wrap
    # Code is strong: a style or a tag cannot close across it.
    strong: bool = False
    # What to make of the body if the frame is never closed.
    unclosed: Wrap | None = None
    body: list[Node] = Factory(list)


@define
class Context:
    """What every passage of a story is read with."""

    notes: Notes
    names: Mapping[str, object]
    widgets: dict[str, Body] = Factory(dict)


class Markup:
    """A story with no code, or of a format that is not known."""

    MARKS: ClassVar[dict[str, str]] = {
        "link": LINK,
        **COMMON,
        "verbatim": r"`(?P<exact>[^`\n]++)`",
        "heading": r"^[ \t]*+#{1,6} ",
        "bullet": r"^[ \t]*+[-*+] ",
        "style": r"//|''|\*{1,3}",
    }
    # Whether its code is JavaScript, in which an unset var is not 0 and a goto stops nothing.
    JAVASCRIPT: ClassVar[bool] = True
    # Markdown's marks, which must touch the words that they enclose. A `_` cannot be inside one.
    TOUCHING: ClassVar[str] = "*_"

    def __init__(self, passage: TwinePassage, context: Context, depth: int = 0) -> None:
        self.passage, self.context, self.text = passage, context, passage.text
        self.line, self._depth = passage.line, depth
        self.frames = [Frame("", lambda body: body, strong=True)]
        # How far a list has counted at each depth, and the line of its last item.
        self._numbers: dict[str, int] = {}
        self._item_line = 0

    def read(self, at: int = 0) -> Body:
        marks, counted = _pattern(tuple(self.MARKS.items())), 0
        while mark := marks.search(self.text, at):
            self.context.notes.count(1)
            self.line += self.text.count("\n", counted, mark.start())
            counted = mark.start()
            self.say(self.text[at : mark.start()])
            at = getattr(self, f"on_{mark.lastgroup}")(mark) or mark.end()
        self.say(self.text[at:])
        self.unwind(1)
        return tuple(self.frames[0].body)

    def inner(self, text: str) -> Body:
        """Markup within a piece of code, such as a link's label."""
        if self._depth > 5:
            return ()
        # It does not start a line, so it is no heading or bullet.
        passage = TwinePassage(self.passage.name, [], f" {text}", self.line, self.passage.file)
        return type(self)(passage, self.context, self._depth + 1).read(1)

    def source(self, text: str) -> Source:
        return Source(text, self.passage.name, self.passage.file, self.line)

    def add(self, *nodes: Node) -> None:
        self.frames[-1].body += nodes

    def say(self, words: str) -> None:
        if words:
            self.frames[-1].body.append(Text(words))

    def leave(self, text: str, why: str) -> None:
        self.add(tree.Unconverted(self.source(text), why))

    def open(self, frame: Frame) -> None:
        if len(self.frames) < limits.STORY_NESTING:
            self.frames.append(frame)
        elif frame.strong:
            raise self.context.notes.too_deep(self.source(""))
        else:
            self.add(*(frame.unclosed or frame.wrap)(()))

    def find(self, key: str, strong: bool = False) -> int:
        """The place on the stack of the frame that this would close, or 0."""
        for at in range(len(self.frames) - 1, 0, -1):
            if self.frames[at].key == key:
                return at
            if self.frames[at].strong and not strong:
                break
        return 0

    def close(self, key: str, strong: bool = False) -> bool:
        if at := self.find(key, strong):
            self.unwind(at + 1)
            frame = self.frames.pop()
            self.add(*frame.wrap(tuple(frame.body)))
        return bool(at)

    def unwind(self, depth: int) -> None:
        while len(self.frames) > depth:
            frame = self.frames.pop()
            self.add(*(frame.unclosed or frame.wrap)(tuple(frame.body)))

    def until(self, closer: str, mark: Mark) -> tuple[str, int]:
        """What stands between a mark and its closer, and where the closer ends."""
        closing = re.compile(closer, re.IGNORECASE).search(self.text, mark.end())
        if closing:
            return self.text[mark.end() : closing.start()], closing.end()
        self.searched(len(self.text) - mark.end())
        return "", self.never_closed(mark)

    def never_closed(self, mark: Mark) -> int:
        """It is taken to stop at the next link or line. Gives that place."""
        end = mark.end() + len(re.split(r"\[|\n|<<", self.text[mark.end() : mark.end() + 400])[0])
        self.leave(self.text[mark.start() : end], "it is never closed")
        return end

    def searched(self, letters: int) -> None:
        """Looking again and again for what is not there would take quadratic time."""
        self.context.notes.count(letters // 100)

    def on_words(self, mark: Mark) -> None:
        self.say(mark[0])

    def on_nothing(self, mark: Mark) -> None:
        self.say(SEAM)

    def on_verbatim(self, mark: Mark) -> None:
        self.say(mark["exact"])

    def on_entity(self, mark: Mark) -> None:
        self.say(harmless(decoded(mark[0])))

    def on_rule(self, mark: Mark) -> None:
        self.say(BREAK)

    def on_bullet(self, mark: Mark) -> None:
        sign = mark[0].strip()
        earlier = self._numbers if self.line == self._item_line + 1 else {}
        self._numbers = {x: n for x, n in earlier.items() if len(x) < len(sign)}
        self._numbers[sign], self._item_line = earlier.get(sign, 0) + 1, self.line
        self.say(f"{BREAK}{self._numbers[sign]}. " if sign[-1] in ".#" else f"{BREAK}• ")

    def on_newline(self, mark: Mark) -> None:
        self.close("heading")
        self.say("\n")

    def on_heading(self, mark: Mark) -> None:
        self.open(Frame("heading", lambda body: block(styled("**")(body))))

    def on_comment(self, mark: Mark) -> int:
        self.say(SEAM)
        return self.until({"<!--": "-->", "/*": r"\*/", "/%": "%/"}[mark[0]], mark)[1]

    def on_script(self, mark: Mark) -> int:
        name = mark[0][1:].lower()
        if (
            name in _MEDIA
            and not self.is_tag(name)
            and (tag := _TAG.match(self.text, mark.start()))
        ):
            self.leave(tag[0], _NO_MEDIA)
            return tag.end()
        _, end = self.until(rf"</{name}\s*>", mark)
        if self.is_tag(name) and name != "style":
            why = "it is JavaScript" if name == "script" else _NO_MEDIA
            self.leave(self.text[mark.start() : end], why)
        return end

    def on_style(self, mark: Mark) -> None:
        sign, start, end = mark[0], mark.start(), mark.end()
        before, after = self.text[max(start - 1, 0) : start], self.text[end : end + 1]
        loose = sign[0] not in self.TOUCHING
        inside = sign[0] == "_" and not loose
        if (loose or before.strip()) and not (inside and after.isalnum()) and self.close(sign):
            return
        if (loose or after.strip()) and not (inside and before.isalnum()):
            self.open(Frame(sign, styled(self.emphasis(sign)), unclosed=self.unpaired(sign)))
        else:
            self.say(sign)

    def emphasis(self, sign: str) -> str:
        return _EMPHASIS.get(sign, "")

    def unpaired(self, sign: str) -> Wrap | None:
        return lambda body: (Text(sign), *body)

    def on_tag(self, mark: Mark) -> None:
        written = mark[0]
        name = re.split(r"[\s/>]", written.lstrip("</"))[0].lower()
        is_block = bool(_BLOCKS.fullmatch(name))
        if not (is_block or name in _MEDIA or _INLINE.fullmatch(name) or self.is_tag(name)):
            return self.say(written)
        if written.startswith("</"):
            self.close(f"<{name}>")
        self.say(BREAK if is_block else SEAM * (name in ("td", "th", "button", "label")))
        if written.startswith("</"):
            return None
        keys, at = attributes_in(written[len(name) + 1 :]), self.source(written)
        names = [f"#{keys['id']}"] if "id" in keys else []
        names += [f".{each}" for each in keys.get("class", "").split()]
        to = self.target(keys["data-passage"]) if "data-passage" in keys else None
        setter = self.setter(keys["data-setter"], at) if "data-setter" in keys else ()
        if name in _MEDIA and not to:
            self.leave(written, _NO_MEDIA)
        elif any(key.startswith("on") for key in keys) or "javascript:" in keys.get("href", ""):
            self.leave(written, "it is JavaScript")

        def wrap(body: Body) -> Body:
            body = styled(_EMPHASIS.get(name, ""))(body)
            body = unseen(body) if "hidden" in keys or hides(keys.get("style", "")) else body
            if to:
                label = (Text(keys.get("alt") or keys.get("title", "")),) if name in _VOID else body
                body = (tree.Link(at, label, to, setter),)
            return (tree.Region(tuple(names), body),) if names else body

        if name in _VOID or written.endswith("/>"):
            return self.add(*wrap(()))
        return self.open(Frame(f"<{name}>", wrap))

    def is_tag(self, name: str) -> bool:
        """Whether a word in angle brackets is a tag of the author's own, and not prose."""
        self.searched(len(self.text) // 50)
        return f"</{name}" in self.text.lower()

    def on_link(self, mark: Mark) -> None:
        self.add(*self.link(mark["inside"], self.source(mark[0])))

    def link(self, inside: str, at: Source, body: Body = ()) -> Body:
        words, name = self.parted(inside)
        if not name:
            return self.label(words)
        if name not in self.context.names and _ADDRESS.match(name):
            return (*self.label(words), tree.Unconverted(at, "it leads to a web page"))
        return (tree.Link(at, self.label(words), self.target(name), body),)

    def parted(self, inside: str) -> tuple[str, str]:
        """A link's words and its target. The words may hold arrows too."""
        if "->" in inside:
            words, _, name = inside.rpartition("->")
        elif "<-" in inside:
            name, _, words = inside.partition("<-")
        elif "|" in inside and inside.strip() not in self.context.names:
            words, _, name = inside.rpartition("|")
        else:
            words = name = inside
        return one_line(words) or one_line(name), one_line(name)

    def label(self, words: str) -> Body:
        return self.inner(words)

    def target(self, name: str) -> Term:
        return tree.value(name)

    def setter(self, code: str, at: Source) -> Body:
        return (tree.Unconverted(at, "its code is not of this story format"),)


@cache
def _pattern(patterns: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    marks = (f"(?P<{name}>{pattern})" for name, pattern in patterns)
    return re.compile("|".join(marks), re.MULTILINE)


def styled(style: str) -> Callable[[Body], Body]:
    return lambda body: (tree.Styled(style, body),) if style else body


def hides(css: str) -> bool:
    return bool(re.search(r"display\s*:\s*none|visibility\s*:\s*hidden", css, re.IGNORECASE))


def unseen(body: Body) -> Body:
    """Hidden links stay, since a script that shows them later may be the only way on."""
    has_links = any(isinstance(node, tree.Link) for node in tree.all_of(body))
    return body if has_links else styled("silent")(body)


def block(body: Body) -> Body:
    return (Text(BREAK), *body, Text(BREAK))


def repeating(at: Source, body: Body) -> Body:
    """What a timer shows again and again, until it is stopped."""
    is_once = any(isinstance(node, tree.Goto) or node is STOP for node in body)
    changes = any(isinstance(node, tree.Set | tree.If) for node in body)
    note = [tree.Unconverted(at, "a timer goes off only once here")] * (changes and not is_once)
    return (*note, *styled("later")(body))


def attempt(at: Source, make: Callable[[], Iterable[Node]], body: Body = ()) -> Body:
    """What `make` gives, or else a mark where it stood, and the words that it held."""
    try:
        return tuple(make())
    except NotConverted as error:
        return (tree.Unconverted(at, str(error)), *body)


def given(args: Sequence[Term], least: int) -> Sequence[Term]:
    if len(args) < least:
        raise NotConverted("something is missing from it")
    return args


def cycling(at: Source, target: Term, options: Sequence[Term]) -> Body:
    """A link that shows a var, and moves it on to the next of the options."""
    first = following = given(options, 1)[0]
    for one, after in reversed(list(pairwise(options))):
        following = tree.term("if", tree.term("==", target, one), after, following)
    step = tree.Set(at, target, following)
    return tree.Set(at, target, first), tree.Link(
        at, (tree.Print(at, target),), None, (step,), live=True
    )


def picking(at: Source, target: Term, options: Sequence[tuple[Term, Term]]) -> Body:
    """A list to pick from, of labels and values. Each is a link, but for the one that is picked."""
    nodes: list[Node] = []
    for label, option in options:
        chosen = tree.Set(at, target, option), Text(BREAK), tree.Print(at, label)
        nodes += [tree.Link(at, (tree.Print(at, label),), None, chosen), Text(" ")]
    return (*(tree.Set(at, target, option) for _, option in options[:1]), *nodes)
