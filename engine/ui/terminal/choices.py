"""Drawing a question: a numbered list, columns when there are many options, or a hand of cards."""

import re

from engine.core.events import Record
from engine.core.text import one_line
from engine.ui.plain import odds_parts
from engine.ui.terminal.palette import ACCENT, EMPHASIS, PICKED, PROSE, QUIET, STRONG
from engine.ui.terminal.styled import Line, cells, clipped, padded, wrapped

# Marks the line to keep in view. prompt_toolkit scrolls to it, and draws nothing for it.
_IN_VIEW = ("[SetCursorPosition]", "")
_CARD_WIDTHS = (17, 26)
_LONG_LIST = 8


def answers_to(question: Record) -> list[Record]:
    """All that the arrow keys can pick."""
    return [*question["options"], *question.get("commands", ())]


def question_lines(
    question: Record, width: int, picked: int | None = None, height: int = 1000
) -> list[Line]:
    """`picked` counts from 0. To fit `height`, notes are cut short on all but the picked option."""
    first, _, more = question["text"].partition("\n")
    above = wrapped([(STRONG, first)], width) if first else []
    for row in more.splitlines():
        words = row.lstrip(" ")
        above += wrapped([(PROSE, words)], width, [(PROSE, " " * min(len(row) - len(words), 8))])
    if detail := question.get("detail"):
        above += wrapped([(QUIET, detail)], width)
    options = question["options"]
    below = _locked(question, width) + _commands(question, width, picked)
    room = height - len(above) - len(below)
    if question["kind"] == "card" and len(_cards(options, width, None)) <= room:
        return above + _cards(options, width, picked) + below
    if question["kind"] == "action":
        # These come round every turn, and would push each round's story off the screen.
        room = min(room, height // 2)
    return above + _options(options, width, picked, room) + below


def _options(options: list[Record], width: int, picked: int | None, room: int) -> list[Line]:
    digits = len(str(len(options)))
    leads = [_lead(f"{at + 1:{digits}}.", at == picked) for at in range(len(options))]
    parts = [(_label(one, at == picked), _notes(one)) for at, one in enumerate(options)]
    rows = [_side_by_side(lead, *part) for lead, part in zip(leads, parts, strict=True)]
    stakes = [_stakes(one, cells(lead), width) for one, lead in zip(options, leads, strict=True)]
    column = max(map(cells, rows), default=0) + 1
    if len(rows) > _LONG_LIST and column * 2 <= width and not any(stakes):
        depth = -(-len(rows) // min(width // column, 3))
        return [[p for row in rows[at::depth] for p in padded(row, column)] for at in range(depth)]
    blocks = [
        [row] if cells(row) <= width else _stacked(lead, label, notes, width)
        for row, lead, (label, notes) in zip(rows, leads, parts, strict=True)
    ]
    if sum(map(len, blocks + stakes)) > room:
        for at, (lead, (label, notes)) in enumerate(zip(leads, parts, strict=True)):
            if at != picked and len(blocks[at]) > 1:
                blocks[at] = _shortened(lead, label, notes, width)
    return [line for block, under in zip(blocks, stakes, strict=True) for line in block + under]


def _stakes(option: Record, indent: int, width: int) -> list[Line]:
    """These are never cut short: the player must know them before choosing."""
    stakes = one_line(option.get("stakes", ""))
    return wrapped([(EMPHASIS, stakes)], width, [(PROSE, " " * indent)]) if stakes else []


def _lead(number: str, is_picked: bool) -> Line:
    mark: Line = [_IN_VIEW, (f"{STRONG} {ACCENT}", "› ")] if is_picked else [(PROSE, "  ")]
    return [*mark, (ACCENT, f"{number} " if number else "")]


def _label(option: Record, is_picked: bool) -> Line:
    return [(PICKED if is_picked else PROSE, one_line(option["text"]))]


def _notes(option: Record) -> Line:
    chance, roll = odds_parts(option)
    rest = "; ".join(filter(None, (roll, option.get("detail"))))
    notes: Line = [(ACCENT, f"{chance} ")] if chance else []
    return [*notes, (QUIET, rest)] if rest else notes


def _side_by_side(lead: Line, label: Line, notes: Line) -> Line:
    beside = [(style, re.sub(r"\s*\n\s*", " ", text)) for style, text in notes]
    return wrapped([*label, (PROSE, "  "), *beside], 10**6, lead)[0]


def _stacked(lead: Line, label: Line, notes: Line, width: int) -> list[Line]:
    under = wrapped(notes, width, [(PROSE, " " * cells(lead))]) if notes else []
    return wrapped(label, width, lead) + under


def _shortened(lead: Line, label: Line, notes: Line, width: int) -> list[Line]:
    """The label and the chance are never cut. The reasons in brackets are the first to go."""
    *lines, last = wrapped(label, width, lead)
    brief = [(style, re.sub(r" \([^()]*\)", "", text)) for style, text in notes]
    room = width - cells(last) - 2
    if notes and room < (cells(notes[:1]) + 1 if notes[0][0] == ACCENT else 12):
        lines.append(last)
        last = [(PROSE, " " * (cells(lead) - 2))]
    if cells(_side_by_side(last, [], brief)) > width:
        brief = [(style, text.partition("; ")[0]) for style, text in brief]
    return [*lines, clipped(_side_by_side(last, [], brief), width)]


def _locked(question: Record, width: int) -> list[Line]:
    lead = [(QUIET, "  " + "-".rjust(len(str(len(question["options"])))) + "  ")]
    lines = []
    for locked in question.get("locked", ()):
        reason = f": {locked['reason']}" if locked["reason"] else ""
        lines += wrapped([(QUIET, f"{locked['text']} (locked{reason})")], width, lead)
    return lines


def _commands(question: Record, width: int, picked: int | None) -> list[Line]:
    lines = []
    for at, command in enumerate(question.get("commands", ()), len(question["options"])):
        style = PICKED if at == picked else QUIET
        pieces = [(ACCENT, command["id"]), (PROSE, "  "), (style, command["text"])]
        lines += wrapped(pieces, width, _lead("", at == picked))
    return lines


def _cards(options: list[Record], width: int, picked: int | None) -> list[Line]:
    narrowest, widest = _CARD_WIDTHS
    across = max(min(len(options), (width - 1) // (narrowest + 1)), 1)
    inside = min((width - 1) // across - 1, widest) - 4
    lines: list[Line] = []
    for start in range(0, len(options), across):
        faces = {
            at: wrapped([(f"{STRONG} {PICKED}" if at == picked else STRONG, card["text"])], inside)
            + wrapped([(PROSE, card.get("detail", ""))], inside)
            for at, card in enumerate(options[start : start + across], start)
        }
        depth = max(map(len, faces.values()))
        cards = [
            _card(at + 1, face + [[]] * (depth - len(face)), inside, at == picked)
            for at, face in faces.items()
        ]
        for row in zip(*cards, strict=True):
            lines.append([(PROSE, " "), *(p for part in row for p in ((PROSE, " "), *part))])
    return lines


def _card(number: int, face: list[Line], inside: int, is_picked: bool) -> list[Line]:
    edge = f"{STRONG} {ACCENT}" if is_picked else QUIET
    top = "─" * (inside - 1 - len(str(number)))
    return [
        [(edge, "╭─"), (ACCENT, f" {number} "), (edge, f"{top}╮")],
        *([(edge, "│ "), *padded(line, inside), (edge, " │")] for line in face),
        [(edge, f"╰{'─' * (inside + 2)}╯")],
    ]
