"""Parses TOML, and explains its syntax errors to someone who has never programmed."""

import re
from typing import Any

import tomli

from engine.adventure.bulk import vet_bulk
from engine.adventure.positions import Positions
from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.text import is_id

_CURLY = "“”‘’„«»"


def parse_toml(text: str, file: str) -> dict[str, Any]:
    vet_bulk(text, file)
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
        return tomli.loads(text)
    except tomli.TOMLDecodeError:
        raise
    except RecursionError:
        message = f"lists, tables or keys are nested past the limit of {limits.NESTING}"
    except ValueError:
        message = f"a number is over the limit on integers, {limits.INTEGER:,}"
    raise FileFault(Fault(message, file, 1, 1, "limit"))


def _explain(error: tomli.TOMLDecodeError, positions: Positions, file: str) -> Fault:
    line, column = error.lineno, error.colno
    source = error.doc.split("\n")[line - 1]
    for path, first, again in positions.repeats:
        if positions.line_and_column(again)[0] == line:
            name = ".".join(part for part in path if isinstance(part, str))
            earlier = positions.line_and_column(first)[0]
            where = f"the first is at {file}:{earlier}"
            cure = "rename or remove one"
            if path[-1] == "choices":
                cure = f"write [[{name}]] with double brackets, once for each choice"
            return Fault(f"'{name}' is defined twice ({where}); {cure}", file, line, 1, "duplicate")
    cause = _cause(error.msg, source, source[column - 1 :], error.pos >= len(error.doc))
    return Fault(cause, file, line, column, "syntax")


def _cause(message: str, source: str, rest: str, at_end: bool) -> str:
    reason = message[0].lower() + message[1:]
    if rest[:1] in tuple(_CURLY) or (not rest and source.rstrip(" ,]}")[-1:] in tuple(_CURLY)):
        return 'curly quotes cannot start or end a string; type straight ones, like "this"'
    if rest[:1].isspace() and rest[:1] not in " \t":
        return "this is a special space, such as a word processor makes; type a plain one"
    if header := re.match(r"\s*\[+([^\[\]]*\.choices)\]+", source):
        return f"write [[{header[1]}]] with double brackets, once for each choice ({reason})"
    if "Cannot overwrite" in message or "Cannot declare" in message or "Cannot mutate" in message:
        return f"this is already defined further up; rename or remove one ({reason})"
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
    if "Expected newline" in message and source.count('"') > 2:
        return 'the string has a quote inside it; write \\" for each, or use """three quotes"""'
    if "Unclosed" in message:
        return f"a comma or a closing bracket is missing before this ({reason})"
    return f"this is not valid TOML: {reason}"
