"""Telling the mechanics briefly: each exchange as one record, for any front end to draw.

An exchange is a roll, the rolls made against it, and what came of them. Each event says in its
`brief` how it takes part, so nothing here knows a rule system. An event with no `brief` is passed
on whole, and so is never lost.
"""

import re
from collections.abc import Iterable, Iterator

from engine.core.events import AGAINST, DETAIL, Record
from engine.core.text import capital, lowered
from engine.session.records import face_worth

# Some words, with an event's tone or a face's worth.
Part = tuple[str, str]

# About two lines of 80 columns.
ROOM = 140
# What is given up, in this order, until an exchange fits. Its consequences never are.
_WHOLE, _NO_DETAILS, _NO_RIVAL_FACES, _FIRST_FACES_ONLY = _CUTS = range(4)
_PLAIN = "note"


def condensed(records: Iterable[Record], room: int = ROOM) -> list[Record]:
    """The records, with each exchange as an `exchange`: its `text`, and the same in `parts`.

    Its `rolls` are the events that the faces came from. `room` is the characters to aim for.
    """
    shown: list[Record] = []
    exchange: list[Record] = []
    for record in records:
        is_mute = not record["text"] and record.get("tone", "story") != "story"
        if _brief(record).get("words") == "" or (is_mute and exchange):
            continue
        if exchange and _goes_on(exchange, record):
            exchange.append(record)
            continue
        shown += _told(exchange, room)
        exchange = []
        opens = _is_roll(record) or ("about" in _brief(record) and not is_mute)
        (exchange if opens else shown).append(record)
    return shown + _told(exchange, room)


def _brief(record: Record) -> dict[str, str]:
    return dict(record.get("brief", ()))


def _is_roll(record: Record) -> bool:
    return bool(record["event"] == "dice_rolled")


def _label(roll: Record) -> str:
    return _brief(roll).get("words") or str(roll["purpose"])


def _goes_on(exchange: list[Record], record: Record) -> bool:
    brief, first = _brief(record), exchange[0]
    if brief.get("link") == DETAIL:
        return True
    if _opposes(record):
        return _is_roll(exchange[-1])
    if _is_roll(record):
        # The same roll again, as in a volley.
        return _is_roll(first) and _label(first) == _label(record)
    if "brief" not in record or "\n" in record["text"]:
        return False
    if "about" not in brief:
        return any(map(_is_roll, exchange))
    # Once something has come of it, what happens to somebody else is a new matter.
    named = {_brief(each).get("about") for each in exchange}
    is_settled = any("about" in _brief(each) and not _is_roll(each) for each in exchange)
    return brief["about"] in named or not is_settled


def _told(exchange: list[Record], room: int) -> list[Record]:
    """A sentence by itself is left as it is."""
    if len(exchange) < 2 and not any(map(_is_roll, exchange)):
        return exchange
    for cut in _CUTS:
        parts = [[words, kind] for words, kind in _parts(exchange, cut) if words]
        text = "".join(words for words, _ in parts)
        if len(text) <= room:
            break
    rolls = list(filter(_is_roll, exchange))
    return [{"event": "exchange", "text": text, "parts": parts, "rolls": rolls, "tone": "roll"}]


def _parts(exchange: list[Record], cut: int) -> Iterator[Part]:
    first, *rest = exchange
    kept = [first, *(r for r in rest if cut < _NO_DETAILS or _brief(r).get("link") != DETAIL)]
    subject, labels = "", set[str]()
    for at, record in enumerate(kept):
        about = _brief(record).get("about", "")
        known = about if about == subject else ""
        gap = " " if at else ""
        if not _is_roll(record):
            yield gap + _sentence(record, known), _tone(record)
            subject = about or subject
            continue
        is_rival = at > 0 and _opposes(record)
        is_repeat = _label(record) in labels and _brief(record).get("link") != DETAIL
        label = "" if is_repeat else _without(known, _label(record))
        if is_rival and at > 1 and _opposes(kept[at - 1]):
            is_bare = is_repeat or cut >= _NO_RIVAL_FACES
            gap, label = ("+", "") if is_bare else (", ", lowered(label))
        elif is_rival:
            gap, label = " vs ", lowered(label)
        else:
            label = capital(label)
        yield gap + (f"{label} " if label else ""), _PLAIN
        has_faces = not at or cut < (_NO_RIVAL_FACES if is_rival else _FIRST_FACES_ONLY)
        # A threat is said to be one, and a roll with nothing after it needs its whole result.
        score = _score(record, is_whole=not at and bool(record.get("hostile") or not rest))
        if has_faces or not score:
            yield from _faces(record)
        yield (f" {score}" if has_faces and score else score), _PLAIN
        if not is_rival and (facing := _brief(record).get("facing")):
            yield f" vs {facing}", _PLAIN
        if not (at + 1 < len(kept) and _opposes(kept[at + 1])):
            yield ".", _PLAIN
        labels.add(_label(record))
        # Where the name was left out, the reader has not been turned to anybody new.
        subject = about if about and about.casefold() in label.casefold() else subject


def _opposes(record: Record) -> bool:
    return _is_roll(record) and _brief(record).get("link") == AGAINST


def _without(name: str, text: str) -> str:
    """The text without the name that it starts with, as it has just been said."""
    return re.sub(rf"^{re.escape(name)}('s)? (?=\S)", "", text) if name else text


def _sentence(record: Record, known: str) -> str:
    brief = _brief(record)
    if "words" not in brief:
        return capital(_without(known, record["text"])) if known else str(record["text"])
    return (
        brief["words"] if known or "about" not in brief else f"{brief['about']}: {brief['words']}"
    )


def _tone(record: Record) -> str:
    if record["event"] == "check_made":
        return {"failure": "harm", "tie": _PLAIN}.get(record["outcome"], "boon")
    return str(record.get("tone", _PLAIN))


def _faces(roll: Record) -> Iterator[Part]:
    for at, face in enumerate(roll["faces"]):
        yield " " if at else "[", _PLAIN
        yield face_text(face, roll), face_worth(face, roll)
    yield "]" if roll["faces"] else "", _PLAIN


def face_text(face: int, roll: Record) -> str:
    return f"{face}!" if face >= roll.get("critical_on", face + 1) else str(face)


def _score(roll: Record, is_whole: bool) -> str:
    """The result, or its bare number where that has only a word beside it."""
    result = str(roll.get("result", ""))
    bare = re.fullmatch(r"(?:\w+ )?(-?\d+)(?: \w+)?", result)
    return bare[1] if bare and not is_whole else result
