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
# With fewer rows than this for the options, the whole question scrolls instead.
_LEAST_ROOM = 6


def answers_to(question: Record) -> list[Record]:
    """All that the arrow keys can pick."""
    return [*question["options"], *question.get("commands", ())]


def question_lines(
    question: Record, width: int, picked: int | None = None, height: int = 1000
) -> list[Line]:
    """`picked` counts from 0. To fit `height`, notes are cut short on all but the picked option.

    Labels and stakes never are. If there are still too many options, they scroll, each one whole.
    """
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
    # Actions come round every turn, and would push each round's story off the screen.
    aim = min(room, height // 2) if question["kind"] == "action" else room
    return above + _scrolled(_options(options, width, picked, aim, room), room) + below


def _options(
    options: list[Record], width: int, picked: int | None, aim: int, room: int
) -> list[list[Line]]:
    """The lines of each option, or of each row of them in columns.

    The odds are shortened to keep within `aim`, but an option's own detail only for want of `room`.
    """
    digits = len(str(len(options)))
    leads = [_lead(f"{at + 1:{digits}}.", at == picked) for at in range(len(options))]
    parts = [(_label(one, at == picked), _notes(one)) for at, one in enumerate(options)]
    rows = [_side_by_side(lead, *part) for lead, part in zip(leads, parts, strict=True)]
    stakes = [_stakes(one, cells(lead), width) for one, lead in zip(options, leads, strict=True)]
    column = max(map(cells, rows), default=0) + 1
    if len(rows) > _LONG_LIST and column * 2 <= width and not any(stakes):
        depth = -(-len(rows) // min(width // column, 3))
        across = (rows[at::depth] for at in range(depth))
        return [[[piece for row in each for piece in padded(row, column)]] for each in across]
    blocks = [_whole(lead, *part, width) for lead, part in zip(leads, parts, strict=True)]
    for most, keeps_details in ((aim, True), (room, False)):
        if sum(map(len, blocks + stakes)) <= most:
            continue
        for at, (option, lead, (label, notes)) in enumerate(
            zip(options, leads, parts, strict=True)
        ):
            if at == picked or len(blocks[at]) == 1:
                continue
            if keeps_details and option.get("detail"):
                # What the chance is of, as in "to do damage; Guns, 5 dice", stays with it.
                first, is_aim, _ = option.get("roll", "").partition("; ")
                brief = _notes(option | {"roll": first if is_aim else ""})
                blocks[at] = _whole(lead, label, brief, width)
            else:
                blocks[at] = _shortened(lead, label, notes, width)
    return [block + under for block, under in zip(blocks, stakes, strict=True)]


def _scrolled(blocks: list[list[Line]], room: int) -> list[Line]:
    """As many whole blocks as fit, with the picked one among them, and word of the rest."""
    start, stop = 0, len(blocks)
    if sum(map(len, blocks)) > room >= _LEAST_ROOM:
        start = next((at for at, block in enumerate(blocks) if _IN_VIEW in block[0]), 0)
        stop, spare = start + 1, room - 1 - len(blocks[start])
        while start and len(blocks[start - 1]) <= spare:
            start -= 1
            spare -= len(blocks[start])
        while stop < len(blocks) and len(blocks[stop]) <= spare:
            spare -= len(blocks[stop])
            stop += 1
    lines = [line for block in blocks[start:stop] for line in block]
    more = "↓ more" if stop < len(blocks) else "↑ more" if start else ""
    return [*lines, [(QUIET, f"  {more}")]] if more else lines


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


def _whole(lead: Line, label: Line, notes: Line, width: int) -> list[Line]:
    if cells(row := _side_by_side(lead, label, notes)) <= width:
        return [row]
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
