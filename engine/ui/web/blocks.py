"""Records in, blocks out: the few kinds of thing that the page can draw. They hold only text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any

from engine.core.events import Record
from engine.core.text import capital, harmless
from engine.session.exchanges import condensed, face_text
from engine.session.journals.html import sides_of
from engine.session.records import Run, face_worth, kept_lines, runs
from engine.session.saves.history import ending_title

# protocol.js has the shape of each kind.
Block = dict[str, Any]
# A page has more room than a terminal's two lines, though a die takes more of it than a digit.
_ROOM = 170
_MOST_DICE = 40
_LONGEST_HEADING = 44
_OUTCOMES = {"failure": "harm", "tie": "note"}


def blocks(records: Iterable[Record], verbose: bool, tells: Sequence[Record] = ()) -> list[Block]:
    """`tells` are those of the monsters' coming moves, which are marked where they are told."""
    told = list(records) if verbose else condensed(records, _ROOM)
    drawn = []
    for record, following in pairwise([*told, {}]):
        kind = record["event"]
        is_echoed = kind == "answer" and following.get("event") == "narration"
        # A line of the player's own story is shown once, as story.
        if kind == "question" or (is_echoed and record["text"] == following["text"]):
            continue
        if record["text"] or "image" in record:
            usual = _prose if record.get("tone") == "story" else _remark
            drawn.append(
                _DRAWN.get(kind, usual)(record) | ({"tell": True} if record in tells else {})
            )
    return drawn


def table(title: str, rows: Iterable[Sequence[str]]) -> Block:
    return {"kind": "table", "title": title, "rows": [list(map(harmless, row)) for row in rows]}


def heading(text: str) -> Block:
    return table(text, [])


def alert(text: str) -> Block:
    return {"kind": "alert", "text": harmless(text)}


def action(text: str, does: str, **details: object) -> Block:
    """A button, and the request that it makes."""
    return {"text": text, "request": {"do": does, **details}}


def actions(buttons: Iterable[Block], text: str = "", detail: str = "") -> Block:
    return {"kind": "actions", "text": text, "detail": detail, "actions": list(buttons)}


def _titled(kind: str) -> Callable[[Record], Block]:
    return lambda record: {"kind": kind, "text": harmless(record["text"]).removesuffix(".")}


def _aside(label: str) -> Callable[[Record], Block]:
    return lambda record: {"kind": "aside", "label": label, "text": harmless(record["text"])}


def _title(record: Record) -> Block:
    return {"kind": "title", "text": harmless(record["title"]), "warnings": record["warnings"]}


def _prose(record: Record) -> Block:
    if record["event"] != "narration":
        record = {"text": record["text"]}
    if record.get("image"):
        return {"kind": "picture", "picture": record["image"], "text": harmless(record["text"])}
    if record.get("lines"):
        lines = [{"indent": indent, "runs": _runs(words)} for indent, words in kept_lines(record)]
        return {"kind": "lines", "lines": lines}
    return {"kind": "prose", "runs": _runs(runs(record)), "tip": bool(record.get("hint"))}


def _runs(words: list[Run]) -> list[Block]:
    return [{"text": text, "styles": sorted(styles)} for text, styles in words]


def _answer(record: Record) -> Block:
    return {"kind": "answer", "text": harmless(record["text"]), "asked": record.get("asked", "")}


def _clue(record: Record) -> Block:
    name, text = (harmless(str(record.get(key, ""))) for key in ("name", "description"))
    return {"kind": "aside", "label": "Clue", "name": name, "text": text}


def _ending(record: Record) -> Block:
    return {"kind": "ending", "text": ending_title(record), "outcome": capital(record["kind"])}


def _info(record: Record) -> Block:
    title, rows = record.get("title", ""), record.get("rows", [("", record["text"])])
    # A whole sentence makes a poor heading.
    return table("", [("", title), *rows]) if len(title) > _LONGEST_HEADING else table(title, rows)


def _kept(record: Record) -> Block:
    """The record's own words are about a flag of the command line."""
    download = action("Download the character", "download", name=record.get("file", ""))
    return actions([download], detail="Kept in this browser, and offered when a game begins.")


def _mechanics(*parts: Block) -> Block:
    return {"kind": "mechanics", "parts": list(parts)}


def _words(text: str, tone: str = "note") -> Block:
    return {"text": harmless(text), "tone": tone}


def _remark(record: Record) -> Block:
    return _mechanics(_words(record["text"], record.get("tone", "note")))


def _saved(record: Record) -> Block:
    return _mechanics(_words(f"Saved as '{record.get('file')}'.", "boon"))


def _verdict(record: Record) -> Block:
    return _mechanics(_words(record["text"], _OUTCOMES.get(record["outcome"], "boon")))


def _dice(roll: Record) -> Block:
    faces = [{"face": f, "worth": face_worth(f, roll)} for f in roll["faces"][:_MOST_DICE]]
    return {"dice": faces, "sides": roll["sides"], "more": len(roll["faces"]) - len(faces)}


def _roll(roll: Record) -> Block:
    why = f" ({roll['why']})" if roll.get("why") else ""
    result = _words(f" {roll.get('result', '')}")
    return _mechanics(_words(f"{roll['purpose']}{why} "), _dice(roll), result)


def _side_roll(record: Record) -> Block:
    if not {"notation", "faces", "total"} <= record.keys():
        return _remark(record)
    notation = record["notation"]
    roll = {"purpose": notation, "sides": sides_of(notation), "result": f"= {record['total']}"}
    return _roll(roll | {"faces": record["faces"]})


def _exchange(record: Record) -> Block:
    return _mechanics(*_with_dice(iter(record["parts"]), iter(record["rolls"])))


def _with_dice(parts: Iterator[list[str]], rolls: Iterator[Record]) -> Iterator[Block]:
    """The faces between brackets are drawn. Some of the rolls may have been told without theirs."""
    for text, tone in parts:
        if text != "[":
            yield _words(text, tone)
            continue
        shown = [face for face, _ in takewhile(lambda part: part[0] != "]", parts) if face != " "]
        roll = next((r for r in rolls if [face_text(f, r) for f in r["faces"]] == shown), None)
        yield _dice(roll) if roll else _words(f"[{' '.join(shown)}]")


_DRAWN: dict[str, Callable[[Record], Block]] = {
    "game_started": _title,
    "scene_entered": _titled("scene"),
    "round_began": _titled("round"),
    "narration": _prose,
    "answer": _answer,
    "dice_rolled": _roll,
    "side_roll": _side_roll,
    "check_made": _verdict,
    "exchange": _exchange,
    "clue_discovered": _clue,
    "note": _aside("Note"),
    "oracle": _aside("Oracle"),
    "game_ended": _ending,
    "info": _info,
    "character_kept": _kept,
    "saved": _saved,
    "refused": lambda record: alert(record["text"]),
    "fault": lambda record: alert(record["text"]),
}
