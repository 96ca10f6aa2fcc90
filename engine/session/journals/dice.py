"""Dice drawn in SVG: pips on a d6, and a number in an outline of the right shape on the rest."""

from engine.core.events import Record
from engine.session.records import face_worth

_PIPS = {1: "e", 2: "cg", 3: "ceg", 4: "acgi", 5: "acegi", 6: "acdfgi"}
_SQUARE = '<rect x="2" y="2" width="28" height="28" rx="6"/>'
_OUTLINES = {
    4: "16,1 31.5,30 .5,30",
    8: "16,.5 31.5,16 16,31.5 .5,16",
    10: "16,.5 31,13 31,21 16,31.5 1,21 1,13",
    12: "16,1 31.5,12 25.5,30.5 6.5,30.5 .5,12",
    20: "16,.5 30,8.5 30,23.5 16,31.5 2,23.5 2,8.5",
}
# More than a hand can hold are left to the words beside them.
_MOST = 40


def _pips(face: int) -> str:
    cells = (divmod(ord(cell) - ord("a"), 3) for cell in _PIPS[face])
    dots = (f'<circle cx="{9 + 7 * x}" cy="{9 + 7 * y}" r="2.6"/>' for y, x in cells)
    return f'<g id="pips{face}" fill="currentColor" stroke="none">{"".join(dots)}</g>'


# Each face is drawn once, at the top of the page, and used from there.
FACES = f'<svg class="defs" aria-hidden="true"><defs>{"".join(map(_pips, _PIPS))}</defs></svg>'


def drawn(faces: list[int], sides: int, roll: Record) -> str:
    """`roll` may say which faces are successes and criticals. With `sides` 0, plain tiles."""
    dice = "".join(_die(face, sides, face_worth(face, roll)) for face in faces[:_MOST])
    more = f" +{len(faces) - _MOST} more" if len(faces) > _MOST else ""
    label = f"rolled {' '.join(map(str, faces))}"
    return f'<span class="dice" role="img" aria-label="{label}" title="{label}">{dice}{more}</span>'


def _die(face: int, sides: int, worth: str) -> str:
    outline = f'<polygon points="{_OUTLINES[sides]}"/>' if sides in _OUTLINES else _SQUARE
    if sides == 6 and face in _PIPS:
        shown = f'<use href="#pips{face}"/>'
    else:
        size = min(14, 40 // len(str(face)))
        shown = f'<text x="16" y="{21 if sides == 4 else 16.5}" font-size="{size}">{face}</text>'
    return f'<svg class="die {worth}" viewBox="0 0 32 32">{outline}{shown}</svg>'
