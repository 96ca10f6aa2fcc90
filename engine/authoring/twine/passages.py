"""Sorting a passage into prose, links and code.

The scanner searches for the next of its story format's marks, which `syntax` joins into one pattern
of named groups. What lies between marks is prose. Each mark says what the player sees in its place
and where the scan goes on, so a macro or a comment is passed over whole, and reported.
"""

import re

from engine.authoring.twine.prose import LINKED, literal, paragraphs
from engine.authoring.twine.story import Notes, TwinePassage
from engine.authoring.twine.syntax import LINK, VARS, Link, end_of, leads_outside, marks, read_link
from engine.core.text import one_line

_STARS = {"i": "*", "em": "*", "b": "**", "strong": "**"}
_BREAKS = ("br", "p", "div", "li", "hr", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_HOOK_NAME = re.compile(r"<\w++\|")
# Chapbook's modifiers for blocks that it never shows: code, and an author's own reminders.
_SILENT_BLOCKS = re.compile(r"\[(?:javascript|css|notes?|note to myself|todo|fixme|n\.b\.)\]", re.I)
_NEXT_MODIFIER = re.compile(r"^\[[^\[\]\n]++\][ \t]*+$|\Z", re.MULTILINE)


class ScannedPassage:
    def __init__(self, passage: TwinePassage, format: str, names: set[str], notes: Notes) -> None:
        self.links: list[Link] = []
        # What an adventure has no place for, as it was written. It is kept in comments.
        self.left_out: list[str] = []
        self._passage, self._names, self._notes = passage, names, notes
        self._line, self._counted = passage.line, 0
        # For each bracket that is open, whether it is a hook's rather than the prose's own.
        self._brackets: list[bool] = []
        self._code_ended = -1
        self._unclosed: set[str | None] = set()
        notes.count(passage.text.count("\n"))
        self.paragraphs = paragraphs(self._prose(format), format)

    def _prose(self, format: str) -> str:
        text, pieces, at = self._passage.text, [], 0
        if format == "chapbook" and (section := VARS.match(text[:5000])):
            at = section.end()
            self._report(section[0].strip().removesuffix("--"))
        while mark := marks(format).search(text, at):
            self._notes.count(1)
            self._line += text.count("\n", self._counted, mark.start())
            self._counted = mark.start()
            shown, end = self._sort(mark)
            pieces += [text[at : mark.start()], shown]
            at = end
        return "".join(pieces) + text[at:]

    def _sort(self, mark: re.Match[str]) -> tuple[str, int]:
        """What the player sees of a mark, and where the prose goes on."""
        written, end = mark[0], mark.end()
        match mark.lastgroup:
            case "linked":
                return self._link(mark), end
            case "verbatim":
                return literal(written[1:-1] if written[0] == "`" else written[3:-3]), end
            case "bracket":
                return self._bracket(mark)
            case "tag":
                return self._tag(written), end
            case "comment" | "enclosed" | "macro":
                return self._enclosed(mark)
            case "variable" | "named" if not mark.string.startswith("[", end):
                # It stands for words, so it stays where the author will see it.
                self._report(written, "stays as text")
                return literal(written), end
            case "modifier" if _SILENT_BLOCKS.match(written):
                following = _NEXT_MODIFIER.search(mark.string, end)
                end = following.start() if following else end
        self._report(mark.string[mark.start() : end])
        self._code_ended = end
        return "", end

    def _link(self, mark: re.Match[str]) -> str:
        link = read_link(mark["link"], self._line, self._names)
        if mark["setter"]:
            self._report(mark[0], "is a choice, but its code is not converted")
        if link.target in self._names or not leads_outside(link.target):
            self.links.append(link)
            return LINKED.format(link.text)
        self._report(mark[0], "leads to no passage, so only its text is kept")
        return link.text

    def _bracket(self, mark: re.Match[str]) -> tuple[str, int]:
        if mark[0] == "[":
            between = mark.string[self._code_ended : mark.start()][:3]
            self._brackets.append(self._code_ended >= 0 and between in ("", " "))
            self._code_ended = -1
            return ("" if self._brackets[-1] else "["), mark.end()
        is_hook = bool(self._brackets) and self._brackets.pop()
        named = _HOOK_NAME.match(mark.string, mark.end())
        if named:
            self._report(named[0])
        return ("" if is_hook else "]"), (named or mark).end()

    def _tag(self, written: str) -> str:
        name = re.split(r"[\s/>]", written.lstrip("</"))[0].lower()
        if "=" in written:
            self._report(written)
        return "\n\n" if name in _BREAKS else _STARS.get(name, "")

    def _enclosed(self, mark: re.Match[str]) -> tuple[str, int]:
        # Looking again for a closer that is not there would take quadratic time.
        kind = "macro" if mark.lastgroup == "macro" else mark[0].lower()
        end = None if kind in self._unclosed else end_of(mark)
        if end is None:
            self._unclosed.add(kind)
            self._report(mark[0], "is never closed, so it stays as text")
            return literal(mark[0]), mark.end()
        written = mark.string[mark.start() : end]
        if mark.lastgroup == "comment":
            self.left_out.append(written)
            return "", end
        self._report(written)
        self._code_ended = end if kind == "macro" else -1
        for inside in re.finditer(LINK, written):
            link = read_link(inside["link"], self._line, self._names)
            self.links += [link] if link.target in self._names else []
            self._notes.count(1)
        return "", end

    def _report(self, code: str, outcome: str = "is not converted") -> None:
        self.left_out.append(code)
        short = one_line(code[:400])
        short = f"{short[:100]}…" if len(short) > 100 else short
        message = f"passage '{self._passage.name[:100]}': {short} {outcome}"
        self._notes.warn(message, self._line, "macro")
