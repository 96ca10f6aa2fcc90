"""A journal that reads as a story, and the escaping by which anybody's words stay words."""

import re
import string

from engine.core.events import Record
from engine.session.journals.entries import LINE_BREAKS, PROSE, facts, flat, passages
from engine.session.records import Run, kept_lines, runs
from engine.session.saves.history import History

# CommonMark's and GitHub's marks, and Obsidian's: $maths$, ==highlights==, %%comments%%, ^ids.
_ANYWHERE = re.compile(r"[\\`*_\[\]<>#|~$^]|&(?=[\w#])|=(?==)|(?<==)=|%(?=%)|(?<=%)%")
_STARTS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")
_BOUNDARY = " " + string.punctuation.replace("*", "")


def write(history: History) -> str:
    heading = "\n".join(f"- {name}: {escaped(fact)}" for name, fact in facts(history).items())
    blocks = [f"# {escaped(history.title)}", heading, "---"]
    for is_prose, entries in passages(history, {*PROSE, "oracle"}):
        if is_prose:
            blocks += map(_prose, entries)
        else:
            blocks.append("\n".join(f"- {escaped(entry['text'])}" for entry in entries))
    return "\n\n".join(blocks) + "\n"


def _prose(entry: Record) -> str:
    text = escaped(entry["text"])
    match entry["event"]:
        case "scene_entered":
            return f"## {text}"
        case "answer":
            chance = f" ({entry['chance']})" if entry["chance"] else ""
            stakes = f"  \n*Stakes:* {escaped(entry['stakes'])}" if entry["stakes"] else ""
            return f"{escaped(entry['asked'])} **{text}**{chance}{stakes}".lstrip()
        case "note" | "oracle" as kind:
            return f"> **{kind.title()}:** {text}"
        case "game_ended":
            return f"---\n\n**{text}**"
    return paragraph(entry)


def escaped(text: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\\2", _inline(flat(text)))


def _inline(text: str) -> str:
    return _ANYWHERE.sub(r"\\\g<0>", LINE_BREAKS.sub(" ", text))


def paragraph(narration: Record) -> str:
    if narration.get("lines"):
        lines = [_kept(indent, pieces) for indent, pieces in kept_lines(narration)]
        lines = ["*Tip:*", *lines] if narration.get("hint") else lines
        # Two spaces at the end of a line keep its break.
        return "  \n".join(f"> {line}" if narration.get("hint") else line for line in lines)
    written = _marked(runs(narration))
    return f"> *Tip:* {written}" if narration.get("hint") else written


def _kept(indent: int, pieces: list[Run]) -> str:
    """Markdown would close up plain spaces, or take an indent for code."""
    return "&nbsp;" * indent + re.sub(" (?= )", "&nbsp;", _marked(pieces)) or "&nbsp;"


def _marked(pieces: list[Run]) -> str:
    written = ""
    for at, (text, styles) in enumerate(pieces):
        stars = "*" * (("emphasis" in styles) + 2 * ("strong" in styles))
        words = text.strip()
        before, _, after = text.partition(words) if words else (text, "", "")
        written += _inline(before)
        following = (after or (pieces[at + 1][0] if at + 1 < len(pieces) else " "))[:1]
        # Where Markdown would show the stars themselves, the words go unmarked.
        if not (words and _can_mark(written[-1:], words[0]) and _can_mark(following, words[-1])):
            stars = ""
        written += f"{stars}{_inline(words)}{stars}{_inline(after)}"
        # An entity must not be put together from the ends of two pieces.
        if written.endswith("&"):
            written = f"{written[:-1]}\\&"
    return _STARTS_A_BLOCK.sub(r"\1\\\2", written.strip())


def _can_mark(outside: str, inside: str) -> bool:
    return outside != "*" and (inside.isalnum() or outside in _BOUNDARY)
