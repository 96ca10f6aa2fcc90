"""Parses TOML, and explains its syntax errors to someone who has never programmed.

tomli does the parsing. If it fails, bare keys that are not ASCII are quoted and it is tried again.
If that fails too, the cause is guessed from tomli's message, the line, and the text at the error.
"""

import re
import unicodedata
from typing import Any

import tomli

from engine.adventure.source.positions import Positions
from engine.adventure.source.size_limits import check_size
from engine.core import limits
from engine.core.faults import Fault, FileFault, KeyPath
from engine.core.text import composed, is_id

_CURLY = tuple("“”‘’„«»")
STRAIGHTEN = 'curly quotes cannot start or end a string; type straight ones, like "this"'
# Where a curly quote could have been meant to close a string, of one line or of several.
_CLOSERS = re.compile(r"[“”’»](?=[ \t]*(?:[,\]}#]|$))", re.MULTILINE)
_TRIPLES = re.compile(r'(?!""")["“”]{3}')
_MOST_TRIES = 5
_DOUBLE = "write [[{}]] with double brackets, once for each choice"
_OF_ANY_STEP = ("text", "do", "check", "input", "call", "draw", "goto", "return")
# Mistakes that the line shows by itself, and what to say of each.
_BY_LINE = (
    (r"\s*(```|~~~)", "this line is Markdown, copied along with the example; delete it"),
    (r"\{\\rtf", "this is rich text; save the file again as plain text"),
    (r"\s*[\w.-]+\s*:", "a key is followed by '=', not ':'"),
    (r"\s*\[+[\w.-]*\w +\w", "an id cannot have a space in it; use '-' or '_'"),
)


def parse_toml(text: str, file: str) -> dict[str, Any]:
    check_size(text, file)
    try:
        return _loads(text, file)
    except tomli.TOMLDecodeError as error:
        positions, failure = Positions(text), error
    # Ids may be in any script, but TOML wants quotes round those that are not ASCII.
    pieces, at = [], 0
    for start, end in positions.foreign_keys:
        if is_id(text[start:end]):
            pieces += [text[at:start], '"', text[start:end], '"']
            at = end
    if pieces:
        try:
            return _loads("".join(pieces) + text[at:], file)
        except tomli.TOMLDecodeError as error:
            failure = error
    raise FileFault(_explain(failure, positions, file))


def _loads(text: str, file: str) -> dict[str, Any]:
    try:
        document = tomli.loads(text)
        # Reading the file composed its accents, but not those that are written as escapes.
        escapes = "\\u" in text or "\\U" in text
        return _composed_keys(document, (), text, file) if escapes else document
    except tomli.TOMLDecodeError:
        raise
    except RecursionError:
        message = f"lists, tables or keys are nested past the limit of {limits.NESTING}"
    except ValueError:
        message = f"a number is over the limit on integers, {limits.INTEGER:,}"
    raise FileFault(Fault(message, file, 1, 1, "limit"))


def _composed_keys(value: Any, path: KeyPath, text: str, file: str) -> Any:
    if isinstance(value, list):
        return [_composed_keys(inner, (*path, at), text, file) for at, inner in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table = {}
    for written, inner in value.items():
        name = composed(written)
        if name in table:
            message = f"'{name}' is defined twice, with its accent typed in two ways; keep one"
            line, column = Positions(text).find((*path, name), True, "")
            raise FileFault(Fault(message, file, line, column, "duplicate"))
        table[name] = _composed_keys(inner, (*path, name), text, file)
    return table


def _curly_closer(error: tomli.TOMLDecodeError) -> int | None:
    """Where a curly quote leaves a string open. Prose has them too, so each is tried straight."""
    text = error.doc
    start, end = text.rfind("\n", 0, error.pos) + 1, (text + "\n").find("\n", error.pos)
    triples = list(_TRIPLES.finditer(text, 0, end))[-_MOST_TRIES:]
    for curly in [*triples, *list(_CLOSERS.finditer(text, start, end))[-_MOST_TRIES:]]:
        straight = "'" if curly[0] == "’" else '"' * len(curly[0])
        try:
            tomli.loads(text[: curly.start()] + straight + text[curly.end() :])
        except tomli.TOMLDecodeError as later:
            stuck = later.lineno == error.lineno and not later.doc.startswith(_CURLY, later.pos)
            if stuck or later.pos <= curly.start():
                continue
        except (RecursionError, ValueError):
            continue
        return curly.start()
    return None


def _explain(error: tomli.TOMLDecodeError, positions: Positions, file: str) -> Fault:
    line, column = error.lineno, error.colno
    source = error.doc.split("\n")[line - 1]
    for path, first, again in positions.repeats:
        if positions.line_and_column(again)[0] == line:
            name = ".".join(part for part in path if isinstance(part, str))
            where = f"the first is at {file}:{positions.line_and_column(first)[0]}"
            cure = _repeat_cure(path, name, source, positions)
            return Fault(f"'{name}' is defined twice ({where}); {cure}", file, line, 1, "duplicate")
    if not source.startswith(_CURLY, column - 1) and (at := _curly_closer(error)):
        line, column = error.doc.count("\n", 0, at) + 1, at - error.doc.rfind("\n", 0, at)
        return Fault(STRAIGHTEN, file, line, column, "syntax")
    cause = _cause(error.msg, source, source[column - 1 :], error.pos >= len(error.doc))
    return Fault(cause, file, line, column, "syntax")


def _repeat_cure(path: KeyPath, name: str, source: str, positions: Positions) -> str:
    match path:
        case (*_, "choices"):
            return _DOUBLE.format(name)
        case (_,) if source.lstrip().startswith("["):
            return f"delete this heading, and move its lines up under the first [{name}]"
        # A key that is written after a scene's choices lands in the last of them.
        case ("scenes", scene, "choices", int(at), *_, key) if key in _OF_ANY_STEP:
            is_last = (*path[:3], at + 1) not in positions.keys
            if is_last and ("scenes", scene, key) not in positions.keys:
                move = f"move it above the first [[scenes.{scene}.choices]]"
                return f"down here it is the last choice's; if it is meant for the scene, {move}"
    return "rename or remove one"


def _cause(message: str, source: str, rest: str, at_end: bool) -> str:
    reason = message[0].lower() + message[1:]
    if rest[:1] in _CURLY or (not rest and source.rstrip(" ,]}")[-1:] in _CURLY):
        return STRAIGHTEN
    if rest and unicodedata.category(rest[0]) == "Cf":
        return f"there is an invisible character here (U+{ord(rest[0]):04X}); delete it"
    if rest[:1].isspace() and rest[:1] not in " \t":
        return "this is a special space, such as a word processor makes; type a plain one"
    if header := re.match(r"\s*\[+([^\[\]]*\.choices)\]+", source):
        return _DOUBLE.format(header[1].replace('"', ""))
    for pattern, cure in _BY_LINE:
        if re.match(pattern, source):
            return cure
    if "Cannot overwrite" in message or "Cannot declare" in message or "Cannot mutate" in message:
        return f"this is already defined further up; rename or remove one ({reason})"
    if "Expected '='" in message and rest.startswith(("+=", "-=")):
        return 'a change to a var goes in quotes in a step, as in do = ["hour += 1"]'
    if "Expected '='" in message and "=" in rest:
        return "a name cannot have a space in it; join the words with '_'"
    if at_end:
        return f"the file ends too soon; is a closing quote or bracket missing? ({reason})"
    if "Illegal character '\\n'" in message or "Found invalid character '\\n'" in message:
        return 'the string is not closed on this line; close it, or use """three quotes"""'
    if "Unescaped '\\'" in message:
        return "a backslash inside double quotes must be doubled, as in \\\\* for a star"
    if "Invalid value" in message and rest.lower().startswith(("true", "false")):
        return "write true and false in small letters"
    if "Invalid value" in message and rest[:1].isalpha():
        return 'words must be in quotes, like "this"'
    before = source.removesuffix(rest)
    if re.search(r"""[=\[,]\s*'[^']*'$""", before) and rest[:1].isalpha():
        return "an apostrophe or a quote ends a string in single quotes; put it in double ones"
    if "Expected newline" in message and source.count('"') > 2:
        return 'the string has a quote inside it; write \\" for each, or use """three quotes"""'
    if "Unclosed" in message:
        return f"a comma or a closing bracket is missing before this ({reason})"
    return f"this is not valid TOML: {reason}"
