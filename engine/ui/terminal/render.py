"""Records and a width in, styled lines out. It knows tones, and no rule system."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from engine.core.events import Record
from engine.core.text import capital, one_line
from engine.session.answers import PARAGRAPH_BREAK
from engine.session.exchanges import face_text
from engine.session.records import Run, face_worth, kept_lines, runs
from engine.session.saves.history import ending_title
from engine.story.contract.events import the_end
from engine.ui.terminal.choices import question_lines
from engine.ui.terminal.palette import ACCENT, BOON, CRITICAL, EMPHASIS, HARM, PROSE, QUIET, STRONG
from engine.ui.terminal.styled import Line, cells, padded, wrapped

_INDENT: Line = [(PROSE, "  ")]
_TONES = {"harm": HARM, "boon": BOON}
_MARKUP = {"emphasis": EMPHASIS, "strong": STRONG}
_FACES = {"critical": CRITICAL, "miss": QUIET, "threat": f"{STRONG} {HARM}"}
_OUTCOMES = {"critical": CRITICAL, "success": BOON, "failure": HARM}
_PARTS = {**_TONES, **_FACES, "success": STRONG, "plain": STRONG}
_ENDINGS = {"victory": BOON, "defeat": HARM}


def render(records: Iterable[Record], width: int) -> list[Line]:
    """Each paragraph is set apart by an empty line, and runs of mechanics are kept together."""
    lines: list[Line] = []
    in_run = False
    for record, following in pairwise([*records, {}]):
        # The player's own story is shown once, as story.
        if record["event"] == "answer" and following.get("event") == "narration":
            is_story = record["text"].partition(PARAGRAPH_BREAK)[0] == following["text"]
            record = record | {"text": ""} if is_story else record
        draw = _DRAWN.get(record["event"])
        is_mechanics = draw in (_dice, _verdict, _exchange) or (
            not draw and record.get("tone") != "story"
        )
        block = (draw or (_mechanics if is_mechanics else _narration))(record, width)
        if block:
            lines += block if not lines or (in_run and is_mechanics) else [[], *block]
            in_run = is_mechanics
    return lines


def heading(title: str, width: int, style: str = STRONG) -> list[Line]:
    lines = wrapped([(style, title)], width)
    if (room := width - cells(lines[-1]) - 1) > 0:
        lines[-1].append((QUIET, " " + "─" * room))
    return lines


def _title(record: Record, width: int) -> list[Line]:
    lines = heading(record["title"].upper(), width, f"{STRONG} {ACCENT}")
    if record["warnings"]:
        warnings = f"{', '.join(record['warnings'])}."
        lines += wrapped([(STRONG, "Content warnings: "), (PROSE, warnings)], width)
    return lines + wrapped([(QUIET, f"Seed {record['seed']}")], width)


def _scene(record: Record, width: int) -> list[Line]:
    return heading(record["text"], width) if record["text"] else []


def _narration(record: Record, width: int) -> list[Line]:
    if not record["text"]:
        return []
    is_tip = record.get("hint")
    room, ink = (width - 4, QUIET) if is_tip else (width, PROSE)
    label: Line = [(ACCENT, "Tip: ")] if is_tip else []
    if record.get("lines"):
        lines = wrapped(label, room) if label else []
        for indent, words in kept_lines(record):
            lines += _kept(indent, _styled(words, ink), room)
    else:
        lines = wrapped(label + _styled(runs(record), ink), room)
    return [[(ACCENT, "  │ "), *line] for line in lines] if is_tip else lines


def _styled(words: list[Run], ink: str) -> Line:
    return [(" ".join([ink, *map(_MARKUP.__getitem__, sorted(m))]).strip(), t) for t, m in words]


def _kept(indent: int, pieces: Line, width: int) -> list[Line]:
    """One of the author's own lines. Only one that is too long has its indent cut, or is broken."""
    if indent + cells(pieces) <= width:
        return wrapped(pieces, width, [(PROSE, " " * indent)])
    return _indented(pieces, width, [(PROSE, " " * min(indent, width // 3))])


def _answer(record: Record, width: int) -> list[Line]:
    text, mark = record["text"], [(f"{STRONG} {ACCENT}", "› ")]
    asked = wrapped([(STRONG, str(record["asked"]))], width) if "asked" in record else []
    return asked + wrapped([(ACCENT, text)], width, mark) if text else asked


def _mechanics(record: Record, width: int) -> list[Line]:
    style = _TONES.get(record.get("tone", ""), QUIET)
    return _indented([(style, record["text"])], width) if record["text"] else []


def _indented(pieces: Line, width: int, indent: Line = _INDENT) -> list[Line]:
    """What runs over is indented further, so that each event can be told from the next."""
    first, *rest = wrapped(pieces, width - 2, indent)
    return [first, *([*_INDENT, *line] for line in rest)]


def _dice(record: Record, width: int) -> list[Line]:
    pieces: Line = [(QUIET, f"{record['purpose']} ")]
    for face in record["faces"]:
        style = _FACES.get(face_worth(face, record), STRONG)
        pieces.append((style, f"[{face_text(face, record)}]"))
    if result := record.get("result"):
        pieces.append((QUIET, f" {result}"))
    if why := record.get("why"):
        pieces.append((QUIET, f" ({why})"))
    return _indented(pieces, width)


def _exchange(record: Record, width: int) -> list[Line]:
    return _indented([(_PARTS.get(kind, QUIET), words) for words, kind in record["parts"]], width)


def _verdict(record: Record, width: int) -> list[Line]:
    return _indented([(_OUTCOMES.get(record["outcome"], PROSE), record["text"])], width)


def _clue(record: Record, width: int) -> list[Line]:
    name, stop, description = record["text"].partition(". ")
    return _indented([(BOON, name + stop), (PROSE, description)], width)


def _note(record: Record, width: int) -> list[Line]:
    return wrapped([(EMPHASIS, record["text"])], width, [(QUIET, "  Note: ")])


def _refusal(record: Record, width: int) -> list[Line]:
    return wrapped([(HARM, record["text"])], width)


def _ending(record: Record, width: int) -> list[Line]:
    style = f"{STRONG} {_ENDINGS.get(record['kind'], ACCENT)}"
    return heading(f"{the_end(ending_title(record))} ({capital(record['kind'])})", width, style)


def _info(record: Record, width: int) -> list[Line]:
    """A table where the headings are short enough, and otherwise a list."""
    if "rows" not in record:
        return wrapped([(PROSE, record["text"])], width)
    lines = wrapped([(STRONG, record["title"])], width) if record.get("title") else []
    rows = [([(ACCENT, one_line(name))], text) for name, text in record["rows"]]
    column = max((cells(name) for name, text in rows if text), default=0) + 2
    for name, text in rows:
        if not cells(name):
            lines += wrapped([(PROSE, text)], width, _INDENT)
        elif "\n" in text:
            lines += wrapped(name, width, _INDENT)
            for entry in text.splitlines():
                lines += wrapped([(PROSE, entry)], width, [(QUIET, "    - ")])
        elif text and column <= width // 3:
            lines += wrapped([(PROSE, text)], width, [*_INDENT, *padded(name, column)])
        else:
            lines += _indented([*name, (PROSE, text and f": {text}")], width)
    return lines


_DRAWN: dict[str, Callable[[Record, int], list[Line]]] = {
    "game_started": _title,
    "scene_entered": _scene,
    "narration": _narration,
    "answer": _answer,
    "dice_rolled": _dice,
    "check_made": _verdict,
    "exchange": _exchange,
    "clue_discovered": _clue,
    "note": _note,
    "refused": _refusal,
    "game_ended": _ending,
    "info": _info,
    "question": question_lines,
}
