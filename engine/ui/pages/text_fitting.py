"""Fitting words in a box. SVG does not wrap, and the reader's font can only be guessed."""

import unicodedata


def width(text: str) -> float:
    """In ems, on the wide side for a sans-serif face."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    if letter in " ijlftI.,:;'’!|-":
        return 0.38
    return 0.78 if letter.isupper() or not letter.isascii() else 0.64


def fitted(text: str, ems: float, most_lines: int) -> list[str]:
    """Breaks at spaces or hyphens where it can. What is left over becomes an ellipsis."""
    lines: list[str] = []
    while text:
        if (end := _how_many_fit(text, ems)) == len(text):
            return [*lines, text]
        if len(lines) == most_lines - 1:
            return [*lines, text[: _how_many_fit(text, ems - 1)].rstrip() + "…"]
        end = max(text.rfind(" ", 0, end + 1), text.rfind("-", 0, end)) + 1 or end
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return lines


def fitted_list(parts: list[str], ems: float) -> str:
    """The parts on one line. If they do not all fit, the longest is cut."""
    room = ems - width(" · ".join(parts))
    longest = max(parts, key=len, default="")
    cut = "".join(fitted(longest, width(longest) + room, 1)) if room < 0 else longest
    return " · ".join(cut if part is longest else part for part in parts)


def _how_many_fit(text: str, ems: float) -> int:
    for at, letter in enumerate(text):
        if (ems := ems - _letter_width(letter)) < 0:
            return at
    return len(text)
